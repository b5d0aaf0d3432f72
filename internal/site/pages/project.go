package pages

import (
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

func releaseEntry(release *model.Release) params {
	entry := params{"title": release.Version.String(), "url": release.URL[1:], "notes": count(len(release.Notes), "note")}
	for name, set := range map[string]bool{
		"prerelease": release.Version.Prerelease(), "yanked": release.Yanked,
		"security": slices.ContainsFunc(release.Notes, (*model.Note).IsSecurity),
		"action":   slices.ContainsFunc(release.Notes, func(note *model.Note) bool { return note.ActionRequired }),
	} {
		if set {
			entry[name] = true
		}
	}
	if release.Date != "" {
		entry["released"] = release.Date
	}
	return entry
}

func totals(project *model.Project) string {
	notes := 0
	for _, release := range project.Releases {
		notes += len(release.Notes)
	}
	return count(len(project.Releases), "release") + ", " + count(notes, "note")
}

func (b *builder) projectPage() *Page {
	project := b.project
	page := newPage(route.Project(project), "project", project.Name, "All releases of "+project.Name+": "+totals(project)+".")
	var lines []params
	var byLine, byRelease []column
	for _, l := range linesOf(project) {
		entry := params{"title": l.name, "id": "line-" + route.Segment(l.name), "changes": count(len(oncePerChange(l.notes())), "change")}
		var releases []params
		for _, release := range l.releases {
			releases = append(releases, releaseEntry(release))
			byRelease = append(byRelease, column{release.Version.String(), release.URL, release.Notes})
		}
		entry["releases"] = releases
		lines, byLine = append(lines, entry), append(byLine, column{l.name, l.first().URL, l.notes()})
	}
	var intro []block
	for _, s := range project.Intro {
		if len(s.Items) > 0 || s.Depth > 0 {
			intro = append(intro, block{Title: s.Title, HTML: page.html(b.items(s.Items))})
		}
	}
	page.with(params{
		"totals": totals(project), "latest": linkTo(project.Latest().Version.String(), project.Latest().URL),
		"lines": lines, "intro": intro, "chart": page.history(byRelease, byLine), "feed": route.Project(project)[1:] + "index.xml",
	})
	return page
}

// latestPage forwards to the latest release on hosts that read no _redirects.
func (b *builder) latestPage() *Page {
	latest := b.project.Latest()
	page := newPage(route.Latest(b.project), "forward", b.project.Name+" "+latest.Version.String(), "The latest release of "+b.project.Name+".")
	return page.with(params{"target": latest.URL[1:], "unlisted": true})
}

func (b *builder) timelinePage() *Page {
	return newPage(route.Timeline(b.project), "timeline", b.project.Name+" timeline", "Follow a flag, feature gate or metric through the releases of "+b.project.Name+".")
}
