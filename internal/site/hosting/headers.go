package hosting

import (
	"fmt"
	"slices"
	"strings"

	"relnotes/internal/output/asset"
)

const (
	cacheForEver   = "public, max-age=31536000, immutable"
	cacheAndVerify = "public, max-age=0, must-revalidate"
)

// policy returns the Content-Security-Policy that every page passes.
func policy(site Site) string {
	var imageHosts strings.Builder
	for _, host := range site.ImageHosts {
		imageHosts.WriteString(" https://" + host)
	}
	framers := "'none'"
	if len(site.EmbedOrigins) > 0 {
		framers = strings.Join(site.EmbedOrigins, " ")
	}
	return strings.Join([]string{
		"default-src 'none'", "script-src 'self'", "style-src 'self'",
		"img-src 'self' data:" + imageHosts.String(), "media-src 'self'" + imageHosts.String(),
		"font-src 'self'", "connect-src 'self'", "manifest-src 'self'", "worker-src 'self'",
		"form-action 'self'", "base-uri 'none'", "frame-ancestors " + framers,
	}, "; ")
}

// allowedOrigin returns who may fetch the site's JSON. The header takes one origin, and a static
// host cannot choose it by request, so for several it is anyone. Browsers then send no cookies.
func allowedOrigin(origins []string) string {
	if len(origins) == 1 {
		return origins[0]
	}
	return "*"
}

// headers returns the _headers file. Hosts join the values of rules that overlap, so Cache-Control is set once for
// each top-level name and not for "/*". Those rules only repeat the hosts' defaults, and come last because
// Cloudflare reads no more than 100.
func headers(topLevel []string, site Site) []byte {
	var out strings.Builder
	rule := func(pattern string, lines ...string) {
		fmt.Fprintf(&out, "%s%s\n", BasePath(site.BaseURL), strings.ReplaceAll(pattern, " ", "%20"))
		for _, line := range lines {
			fmt.Fprintf(&out, "  %s\n", line)
		}
	}
	rule("*", "Content-Security-Policy: "+policy(site), "X-Content-Type-Options: nosniff",
		"Referrer-Policy: strict-origin-when-cross-origin")
	if len(site.EmbedOrigins) > 0 {
		rule("*.json", "Access-Control-Allow-Origin: "+allowedOrigin(site.EmbedOrigins))
	}
	rule(asset.Dir+"*", "Cache-Control: "+cacheForEver)
	for _, name := range slices.Concat([]string{""}, topLevel) {
		switch {
		case name == asset.Dir:
		case strings.HasSuffix(name, "/"):
			rule(name+"*", "Cache-Control: "+cacheAndVerify)
		default:
			rule(name, "Cache-Control: "+cacheAndVerify)
		}
	}
	return []byte(out.String())
}
