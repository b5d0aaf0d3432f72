package source

import (
	"cmp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"relnotes/internal/site/pages"
	"relnotes/internal/site/theme"
)

// languageKey returns the site's language as Hugo names it.
func languageKey(t *theme.Theme) string { return strings.ToLower(t.Labels.Language) }

func links(t *theme.Theme) []map[string]any {
	list := []map[string]any{}
	for _, link := range t.Settings.Links {
		list = append(list, map[string]any{"name": link.Name, "url": link.URL, "header": link.Header})
	}
	return list
}

// config returns hugo.toml. Hugo's own base URL stays "/": every link is relative, and the site's address is only
// used for canonical URLs.
func config(menus []pages.Menu, t *theme.Theme) ([]byte, error) {
	projects := make([]map[string]any, len(menus))
	places := map[string]int{}
	for i := range menus {
		projects[i] = new(Values).Of(&menus[i])
		places[menus[i].ID] = i
	}
	return toml.Marshal(map[string]any{
		"baseURL": "/", "title": t.Title, "defaultContentLanguage": languageKey(t),
		"disableHugoGeneratorInject": true,
		"disableKinds":               []string{"taxonomy", "term", "rss", "sitemap", "robotsTXT", "404"},
		// Hugo's own taxonomies would take /tags/ and /categories/ from projects of those names.
		"taxonomies": map[string]string{},
		// A release may be dated ahead of the clock.
		"buildFuture": true,
		// The site's policy blocks inline styles.
		"markup": map[string]any{"highlight": map[string]any{"noClasses": false}},
		"params": map[string]any{
			"description": cmp.Or(t.Settings.Description, t.Labels.T("site_description", nil)),
			"tagline":     t.Settings.Description, "language": t.Labels.Language, "address": t.Address(),
			"logo": t.Logo, "links": links(t), "assets": t.Assets,
			"projects": projects, "places": places,
		},
	})
}
