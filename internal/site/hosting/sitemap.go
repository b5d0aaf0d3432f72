package hosting

import (
	"bytes"
	"fmt"
	"html"
	"net/url"
	"slices"
	"strings"

	"relnotes/internal/output/asset"
)

// sitemapLimit is how many addresses the sitemap protocol allows in one file.
const sitemapLimit = 50_000

// crawlers returns robots.txt and, if the site's address is known, the sitemap of
// pages. With too many for one file, sitemap.xml is an index of several.
func crawlers(pages []string, baseURL string) asset.Files {
	const robots = "User-agent: *\nAllow: /\n"
	if !strings.Contains(baseURL, "://") {
		return asset.Files{"robots.txt": []byte(robots)}
	}
	files := asset.Files{"robots.txt": []byte(robots + "Sitemap: " + baseURL + "sitemap.xml\n")}
	if len(pages) <= sitemapLimit {
		files["sitemap.xml"] = sitemap("urlset", "url", baseURL, pages)
		return files
	}
	var parts []string
	for share := range slices.Chunk(pages, sitemapLimit) {
		name := fmt.Sprintf("sitemap-%d.xml", len(parts)+1)
		files[name] = sitemap("urlset", "url", baseURL, share)
		parts = append(parts, name)
	}
	files["sitemap.xml"] = sitemap("sitemapindex", "sitemap", baseURL, parts)
	return files
}

func sitemap(list, item, baseURL string, paths []string) []byte {
	var out bytes.Buffer
	out.WriteString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	fmt.Fprintf(&out, "<%s xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n", list)
	for _, path := range paths {
		address := baseURL + (&url.URL{Path: path}).EscapedPath()
		fmt.Fprintf(&out, "<%s><loc>%s</loc></%s>\n", item, html.EscapeString(address), item)
	}
	fmt.Fprintf(&out, "</%s>\n", list)
	return out.Bytes()
}
