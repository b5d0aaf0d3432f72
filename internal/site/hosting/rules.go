package hosting

import (
	"fmt"
	"path"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/output/asset"
)

// policy is the Content-Security-Policy that every page passes.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; connect-src 'self'; " +
	"manifest-src 'self'; worker-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// headers returns the _headers file. Hosts join the values of rules that
// overlap, so Cache-Control is set once for each top-level name and not for "/*".
func headers(topLevel []string, baseURL string) []byte {
	base := BasePath(baseURL)
	var out strings.Builder
	fmt.Fprintf(&out, "%s*\n  Content-Security-Policy: %s\n  X-Content-Type-Options: nosniff\n  Referrer-Policy: strict-origin-when-cross-origin\n", base, policy)
	for _, name := range append([]string{""}, topLevel...) {
		caching := "public, max-age=0, must-revalidate"
		if name == asset.Dir {
			caching = "public, max-age=31536000, immutable"
		}
		if strings.HasSuffix(name, "/") {
			name += "*"
		}
		fmt.Fprintf(&out, "%s%s\n  Cache-Control: %s\n", base, strings.ReplaceAll(name, " ", "%20"), caching)
	}
	return []byte(out.String())
}

// redirects returns the _redirects file: /latest/, then each version with a leading v, newest first.
func redirects(projects []*model.Project, baseURL string) []byte {
	base := strings.TrimSuffix(BasePath(baseURL), "/")
	var out strings.Builder
	for _, project := range projects {
		// There is a page at latest/, which Netlify prefers to a rule with no "!". Cloudflare skips a rule that has one.
		for _, status := range []string{"302!", "302"} {
			fmt.Fprintf(&out, "%s%s %s%s %s\n", base, route.Latest(project), base, project.Latest().URL, status)
		}
	}
	for _, project := range projects {
		for _, release := range project.Releases {
			if release.Version.Numbered() {
				fmt.Fprintf(&out, "%s%sv%s/ %s%s 301\n", base, route.Project(project), path.Base(release.URL), base, release.URL)
			}
		}
	}
	return []byte(out.String())
}
