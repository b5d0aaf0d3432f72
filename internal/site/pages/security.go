package pages

import (
	"slices"
	"strings"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

func (b *builder) securityPage() *Page {
	project := b.project
	page := newPage(route.Security(project), "security", project.Name+" security", "The CVEs that the changelog of "+project.Name+" names, and the versions that fix them.")
	releases := map[string]*model.Release{}
	for _, release := range project.Releases {
		releases[release.Version.Key()] = release
	}
	entries := []params{}
	for _, cve := range analysis.CVEs(project) {
		var fixes []link
		for _, fix := range cve.Fixes {
			entry := link{Title: fix.Version.String()}
			if fix.Note != nil {
				entry.URL = fix.Note.URL[1:]
			} else if release := releases[fix.Version.Key()]; release != nil {
				entry.URL = release.URL[1:]
			}
			fixes = append(fixes, entry)
		}
		var affected []string
		for _, span := range cve.Affected {
			affected = append(affected, span.Text)
		}
		entries = append(entries, params{
			"id": strings.ToLower(cve.ID), "name": cve.ID, "title": strings.TrimPrefix(excerpt(cve.Note), cve.ID+": "), "url": cve.Note.URL[1:],
			"severity": cve.Severity, "advisory": cve.Note.Advisory != nil, "fixes": fixes,
			"affected": slices.Compact(affected), "ranges": strings.TrimSpace(string(encode(append([]model.Affected{}, cve.Affected...)))),
		})
	}
	others := oncePerChange(slices.DeleteFunc(slices.Collect(project.Notes()), func(note *model.Note) bool { return note.Kind != model.Security || len(note.CVEs) > 0 }))
	page.with(params{"cves": entries, "total": count(len(entries), "CVE"), "example": project.Latest().Version.String(),
		"sections": page.html(b.byRelease(others[:min(len(others), 500)], 3)), "feed": route.Security(project)[1:] + "index.xml"})
	return page
}
