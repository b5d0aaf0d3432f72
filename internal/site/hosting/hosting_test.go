package hosting

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

func expectText(t *testing.T, got []byte, want string) {
	t.Helper()
	if string(got) != strings.TrimPrefix(want, "\n") {
		t.Errorf("got\n%s\nwant%s", got, want)
	}
}

func TestHeaders(t *testing.T) {
	site := Site{
		BaseURL: "https://example.org/notes/", EmbedOrigins: []string{"https://docs.example.org"},
		ImageHosts: []string{"images.example.org"},
	}
	expectText(t, headers([]string{"assets/", "seedbox/", "sw.js"}, site), `
/notes/*
  Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; `+
		`img-src 'self' data: https://images.example.org; media-src 'self' https://images.example.org; `+
		`font-src 'self'; connect-src 'self'; manifest-src 'self'; worker-src 'self'; form-action 'self'; `+
		`base-uri 'none'; frame-ancestors https://docs.example.org
  X-Content-Type-Options: nosniff
  Referrer-Policy: strict-origin-when-cross-origin
/notes/*.json
  Access-Control-Allow-Origin: https://docs.example.org
/notes/assets/*
  Cache-Control: public, max-age=31536000, immutable
/notes/
  Cache-Control: public, max-age=0, must-revalidate
/notes/seedbox/*
  Cache-Control: public, max-age=0, must-revalidate
/notes/sw.js
  Cache-Control: public, max-age=0, must-revalidate
`)
	closed := string(headers(nil, Site{}))
	if !strings.Contains(closed, "frame-ancestors 'none'") || strings.Contains(closed, "Access-Control") {
		t.Errorf("with no origins named:\n%s", closed)
	}
}

func TestRedirects(t *testing.T) {
	project := &model.Project{ID: "seedbox"}
	for _, text := range []string{"Unreleased", "2.0.0-rc.1", "1.0.0"} {
		v, _ := version.Parse(text, version.Semantic)
		url := "/seedbox/" + strings.ToLower(text) + "/"
		project.Releases = append(project.Releases, &model.Release{Version: v, URL: url})
	}
	expectText(t, redirects([]*model.Project{project}, "https://example.org/notes/"), `
/notes/seedbox/latest/ /notes/seedbox/1.0.0/ 302!
/notes/seedbox/latest/ /notes/seedbox/1.0.0/ 302
/notes/seedbox/v2.0.0-rc.1/ /notes/seedbox/2.0.0-rc.1/ 301
/notes/seedbox/v1.0.0/ /notes/seedbox/1.0.0/ 301
`)
}

func TestSitemap(t *testing.T) {
	files := crawlers([]string{"", "a&b/ü/"}, "https://example.org/")
	expectText(t, files["robots.txt"], "\nUser-agent: *\nAllow: /\nSitemap: https://example.org/sitemap.xml\n")
	expectText(t, files["sitemap.xml"], `
<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>https://example.org/</loc></url>
<url><loc>https://example.org/a&amp;b/%C3%BC/</loc></url>
</urlset>
`)
	if got := crawlers([]string{""}, "/notes/").Paths(); !slices.Equal(got, []string{"robots.txt"}) {
		t.Errorf("with no known address there is %q", got)
	}
}

func TestALongSitemapIsSplit(t *testing.T) {
	var pages []string
	for i := range 50_001 {
		pages = append(pages, fmt.Sprintf("p/%d/", i))
	}
	files := crawlers(pages, "https://example.org/")
	expectText(t, files["sitemap.xml"], `
<?xml version="1.0" encoding="UTF-8"?>
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<sitemap><loc>https://example.org/sitemap-1.xml</loc></sitemap>
<sitemap><loc>https://example.org/sitemap-2.xml</loc></sitemap>
</sitemapindex>
`)
	for name, want := range map[string]int{"sitemap-1.xml": 50_000, "sitemap-2.xml": 1} {
		if got := strings.Count(string(files[name]), "<url>"); got != want {
			t.Errorf("%s has %d addresses, want %d", name, got, want)
		}
	}
}
