package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/meaning"
)

// fault is a value that is well-formed TOML but cannot be used.
type fault struct {
	key, value, message string
}

func invalid(key, value, want string) *fault {
	return &fault{key, value, fmt.Sprintf("%s is %q but must be %s", key, value, want)}
}

// lineIn finds the last line that sets the key to the value; for a repeat, that is the one at fault.
func (f *fault) lineIn(text string) int {
	found, ofKey := 0, 0
	for i, line := range strings.Split(text, "\n") {
		if strings.HasPrefix(strings.ToLower(strings.TrimSpace(line)), f.key) {
			ofKey = i + 1
			if strings.Contains(line, f.value) {
				found = i + 1
			}
		}
	}
	return cmp.Or(found, ofKey) // a list's value may be on a later line
}

var colour = regexp.MustCompile(`^#(?:[0-9a-fA-F]{3}){1,2}$`)

// ParseBaseURL checks a base URL, which may also be only a path, and makes it end in a slash.
func ParseBaseURL(text string) (string, error) {
	if text == "" {
		return "", nil
	}
	u, err := url.Parse(text)
	pathOnly := strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "//")
	if err != nil || !pathOnly && !isWeb(text) || u.RawQuery != "" || u.Fragment != "" || u.User != nil {
		return "", errors.New("a URL such as https://example.org/notes/")
	}
	return strings.TrimRight(u.String(), "/") + "/", nil
}

func isWeb(text string) bool {
	u, err := url.Parse(text)
	return err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Host != ""
}

func (c *Config) validate() *fault {
	base, err := ParseBaseURL(c.BaseURL)
	if err != nil {
		return invalid("base_url", c.BaseURL, err.Error())
	}
	c.BaseURL = base
	bad := cmp.Or(c.validateLanguage(), c.validateTabs(), c.validateOtherHosts())
	if bad != nil {
		return bad
	}
	if c.Accent != "" && !colour.MatchString(c.Accent) {
		return invalid("accent", c.Accent, "a colour such as #2563eb")
	}
	if c.GitHubAPI != "" && !isWeb(c.GitHubAPI) {
		return invalid("github_api", c.GitHubAPI, "a URL such as https://github.example.com/api/v3")
	}
	for _, path := range []*string{&c.Logo, &c.Theme} {
		if *path != "" && !filepath.IsAbs(*path) {
			*path = filepath.Join(c.Dir(), strings.ReplaceAll(*path, `\`, "/"))
		}
	}
	for i := range c.Links {
		link := &c.Links[i]
		link.URL = signIn.ReplaceAllString(link.URL, "$1")
		if link.Name == "" {
			return &fault{"url", link.URL, "this link has no name"}
		}
		if !isWeb(link.URL) && !strings.HasPrefix(link.URL, "mailto:") && !strings.HasPrefix(link.URL, "/") {
			return invalid("url", link.URL, "an https:// or mailto: address, or a path in the site such as /about/")
		}
	}
	seen := map[string]bool{}
	for i := range c.Projects {
		project := &c.Projects[i]
		bad := project.validate()
		if bad != nil {
			return bad
		}
		if seen[project.ID] {
			return &fault{"id", "", fmt.Sprintf("two projects have the id %q", project.ID)}
		}
		seen[project.ID] = true
	}
	return nil
}

var (
	// signIn matches an address up to the end of its user and password.
	signIn = regexp.MustCompile(`^(\w+://)[^/?#]*@`)
	// beforeHost is signIn for a repository, whose path has no "@". So its password may hold any character.
	beforeHost = regexp.MustCompile(`^(\w+://)?.*@`)
)

// publicRepository returns a repository's address without what an address for cloning it may hold besides.
func publicRepository(address string) string {
	address = beforeHost.ReplaceAllString(strings.TrimSpace(address), "$1")
	address = address[:strings.IndexAny(address+"?", "?#")]
	return strings.TrimSuffix(strings.TrimRight(address, "/"), ".git")
}

func (p *Project) validate() *fault {
	written := *p
	p.ID = strings.ToLower(strings.TrimSpace(p.ID))
	p.History = strings.ToLower(strings.TrimSpace(p.History))
	p.DateOrder = strings.ToLower(strings.TrimSpace(p.DateOrder))
	p.Dates, p.Package = strings.TrimSpace(p.Dates), strings.TrimSpace(p.Package)
	if strings.EqualFold(p.Dates, DatesFromGit) || strings.EqualFold(p.Dates, NoDates) {
		p.Dates = strings.ToLower(p.Dates)
	}
	p.Repository, p.DocsURL = publicRepository(p.Repository), signIn.ReplaceAllString(p.DocsURL, "$1")
	if p.ID == "" {
		return &fault{"[[project]]", "", `this project has no id; add one, such as id = "my-project"`}
	}
	if err := CheckID(p.ID); err != nil {
		return &fault{"id", written.ID, err.Error()}
	}
	switch {
	case len(p.Sources) == 0 || slices.Contains(p.Sources, ""):
		message := fmt.Sprintf(`project %q needs sources, such as sources = ["CHANGELOG.md"]`, p.ID)
		return &fault{"id", written.ID, message}
	case slices.Contains(p.Lifecycle, ""):
		return invalid("lifecycle", "", "a file or a remote source")
	case slices.Contains(p.Advisories, ""):
		return invalid("advisories", "", "a file, a folder or a remote source")
	case p.DocsURL != "" && !isWeb(p.DocsURL):
		return invalid("docs_url", p.DocsURL, "a URL such as https://docs.example.org/")
	case p.Repository != "" && !isWeb(p.Repository):
		return invalid("repository", p.Repository, "a URL such as https://github.com/owner/name")
	case !slices.Contains([]string{"", "branches", "linear"}, p.History):
		return invalid("history", written.History, `"branches" or "linear"`)
	case !slices.Contains([]string{"", "dmy", "mdy"}, p.DateOrder):
		return invalid("date_order", written.DateOrder, `"dmy" or "mdy"`)
	}
	for _, heading := range slices.Sorted(maps.Keys(p.Headings)) {
		if !meaning.ValidOwnHeading(p.Headings[heading]) {
			return invalid("headings", p.Headings[heading], `"breaking", "chore" or a kind, such as "feature" or "bug"`)
		}
	}
	return nil
}
