// Package hosting writes what hosts, crawlers and browsers read beside the
// pages: headers, redirects, the sitemap, the web app manifest and the lists
// of files to keep offline.
package hosting

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/output/asset"
	"relnotes/internal/site/frontend"
	"relnotes/internal/site/offline"
)

// CloudflareFileLimit is how many files Cloudflare Pages takes for one site on its free plan.
const CloudflareFileLimit = 20_000

// BasePath returns the path that a site with a base URL is served under.
func BasePath(baseURL string) string {
	if u, err := url.Parse(baseURL); err == nil && u.Path != "" {
		return u.EscapedPath()
	}
	return "/"
}

// Site is what hosting needs to know of a site beside its files.
type Site struct {
	Projects               []*model.Project
	BaseURL, Title, Accent string
	// EmbedOrigins may frame the site and fetch its JSON. ImageHosts may supply its images and videos.
	EmbedOrigins, ImageHosts []string
	// Unlisted holds the paths of the pages that crawlers have no use for.
	Unlisted map[string]bool
}

// Add adds the hosting files to a site's others. One that the user's theme supplies is left as it is.
func Add(files *asset.Ledger, site Site) error {
	paths, entries := files.Entries()
	var listed []string
	for _, name := range paths {
		if strings.HasSuffix(name, ".html") && !site.Unlisted[name] {
			listed = append(listed, route.Served(name))
		}
	}
	own := crawlers(listed, site.BaseURL)
	own["manifest.webmanifest"] = manifest(site.Title, site.Accent)
	own["_redirects"] = redirects(site.Projects, site.BaseURL)
	maps.Copy(own, offline.Lists(entries, paths, site.Projects))
	names := topLevel(append(append(own.Paths(), "sw.js"), paths...))
	own["_headers"] = headers(names, site)
	var err error
	own["sw.js"], err = frontend.Worker(names)
	files.PutAll(own)
	return err
}

// topLevel returns the names at the root of a site; folders end in a slash.
func topLevel(paths []string) []string {
	names := map[string]bool{}
	for _, name := range paths {
		if !strings.HasPrefix(name, "_") {
			names[strings.SplitAfterN(name, "/", 2)[0]] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func manifest(title, accent string) []byte {
	icon := func(size string) map[string]string {
		return map[string]string{"src": "icons/" + size + ".png", "sizes": size + "x" + size, "type": "image/png"}
	}
	return encode(map[string]any{
		"name": title, "short_name": title, "start_url": "./", "scope": "./", "display": "standalone",
		"theme_color": accent, "background_color": "#ffffff", "icons": []any{icon("192"), icon("512")},
	})
}

func encode(value map[string]any) []byte {
	data, _ := json.Marshal(value) // strings and numbers always encode
	return data
}

// AddRules adds only _headers and _redirects, for a preview of a site that does not have all its files yet.
func AddRules(files *asset.Ledger, site Site) {
	paths, _ := files.Entries()
	for _, project := range site.Projects {
		paths = append(paths, route.Project(project)[1:])
	}
	files.Put("_headers", headers(topLevel(paths), site))
	files.Put("_redirects", redirects(site.Projects, site.BaseURL))
}
