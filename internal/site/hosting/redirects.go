package hosting

import (
	"fmt"
	"path"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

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
		for _, moved := range route.RenamedGroups(project) {
			fmt.Fprintf(&out, "%s%s %s%s 301\n", base, moved[0], base, moved[1])
		}
		for _, release := range project.Releases {
			if release.Version.Numbered() {
				fmt.Fprintf(&out, "%s%sv%s/ %s%s 301\n", base, route.Project(project), path.Base(release.URL), base, release.URL)
			}
		}
	}
	return []byte(out.String())
}
