package remote

import (
	"net/url"
	"regexp"
	"strings"
)

// sitePage matches a page of a site that relnotes built, with the way to the site's root and the page's project.
var sitePage = regexp.MustCompile(
	`(?s)^\s*<!(?i:doctype) html>\s*<html[^>]* data-root="?([./]+).*?<body[^>]* data-project(?:="?([\w.-]*))?`)

// IndexOfPage returns the address of the JSON about the project, or else the site, that a page is a part of.
func IndexOfPage(address *url.URL, page []byte) (*url.URL, bool) {
	match := sitePage.FindSubmatch(page)
	if match == nil {
		return nil, false
	}
	if !strings.HasSuffix(address.Path, ".html") {
		address = address.JoinPath("/") // the host has redirected there
	}
	folder := string(match[1])
	if len(match[2]) > 0 {
		folder += string(match[2]) + "/"
	}
	return address.ResolveReference(&url.URL{Path: folder + "index.json"}), true
}
