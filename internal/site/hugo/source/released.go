package source

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"relnotes/internal/output/asset"
	"relnotes/internal/site/labels"
)

// The first release of relnotes gave layouts finished HTML and English counts, under names that page data no longer
// has. A theme may hold copies of those layouts. Each is pointed at releasedPartial, which adds the old names.
const releasedPartial = "layouts/_partials/released.html"

// releasedParams returns the template expression that stands in for the params of a page.
func releasedParams(page string) string {
	return `(partialCached "released.html" (` + cmp.Or(page, ".") + `) ` + page + `.RelPermalink)`
}

var (
	// releasedName matches a name that only the released layouts' data had.
	releasedName = regexp.MustCompile(`\.(?:sections|totals?|kinds|outline|folded|pages|chart|lines|cards|intro|` +
		`cves|actions|noun|tabs)\b|(?:\$p|\.Params)\.(?:groups|security|history)\b`)
	// pageParams matches a page's params, and not the site's.
	pageParams = regexp.MustCompile(`([\s({])(\$|\$?\.page)?\.Params\b`)
)

// partialsOfParams are the partials whose context is the page's params.
var partialsOfParams = map[string]bool{
	"chart.html": true, "filters.html": true, "outline.html": true, "pager.html": true,
}

// adaptReleased points a theme's own layouts at the old names if they use any, and reports whether any does.
// It adds no line, so that an error still names the right one.
func adaptReleased(files asset.Files, own map[string]bool) bool {
	adapted := false
	for name, content := range files {
		isOwnLayout := own[name] && isPageLayout(name)
		if !isOwnLayout || !releasedName.Match(content) {
			continue
		}
		adapted = true
		text := pageParams.ReplaceAllStringFunc(string(content), func(found string) string {
			match := pageParams.FindStringSubmatch(found)
			return match[1] + releasedParams(match[2])
		})
		if partialsOfParams[strings.TrimPrefix(name, "layouts/_partials/")] {
			text = "{{ $ = " + releasedParams("page") + " }}{{ with $ }}" + text + "{{ end }}"
		}
		files[name] = []byte(text)
	}
	if !adapted {
		delete(files, releasedPartial)
	}
	return adapted
}

// isPageLayout leaves out shortcodes and render hooks, whose params are not a page's.
func isPageLayout(name string) bool {
	dir := path.Dir(name)
	return (dir == "layouts" || dir == "layouts/_partials") && name != releasedPartial
}

// addTabTitles gives each tab its label as a title, which is where the released layouts look for it.
func addTabTitles(projects []map[string]any, words *labels.Set) {
	for _, project := range projects {
		for _, entry := range project["tabs"].([]any) {
			tab := entry.(map[string]any)
			tab["title"] = words.T(tab["label"].(string), nil)
		}
	}
}
