package config

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// Tabs lists what hide may name.
var Tabs = []string{"groups", "security", "timeline", "upgrade"}

// tabSynonyms holds the names under which the groups' tab stands in URLs.
var tabSynonyms = map[string]string{"sig": "groups", "component": "groups", "package": "groups"}

func (c *Config) validateLanguage() *fault {
	if c.Language == "" {
		return nil
	}
	tag, err := language.Parse(strings.TrimSpace(c.Language))
	if err != nil {
		return invalid("language", c.Language, `a language tag such as "de" or "pt-BR"`)
	}
	c.Language = tag.String()
	return nil
}

func (c *Config) validateTabs() *fault {
	for i, written := range c.Hide {
		tab := strings.ToLower(strings.TrimSpace(written))
		if synonym, ok := tabSynonyms[tab]; ok {
			tab = synonym
		}
		if !slices.Contains(Tabs, tab) {
			return &fault{"hide", written, `hide names "` + written + `", but the tabs are ` + strings.Join(Tabs, ", ")}
		}
		c.Hide[i] = tab
	}
	return nil
}

// hostName leaves out every sign that has a meaning in a Content-Security-Policy, into which these go.
var hostName = regexp.MustCompile(`^[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?(?::\d+)?$`)

func (c *Config) validateOtherHosts() *fault {
	for i, written := range c.EmbedOrigins {
		origin := strings.ToLower(strings.TrimRight(strings.TrimSpace(written), "/"))
		u, err := url.Parse(origin)
		if err != nil || !isWeb(origin) || !hostName.MatchString(u.Host) || origin != u.Scheme+"://"+u.Host {
			return invalid("embed_origins", written, `an origin with no path, such as "https://docs.example.org"`)
		}
		c.EmbedOrigins[i] = origin
	}
	for i, written := range c.ImageHosts {
		host := strings.ToLower(strings.TrimRight(strings.TrimSpace(written), "/"))
		host = strings.TrimPrefix(host, "https://")
		if !hostName.MatchString(host) {
			return invalid("image_hosts", written, `a host's name, such as "images.example.org"`)
		}
		c.ImageHosts[i] = host
	}
	return nil
}
