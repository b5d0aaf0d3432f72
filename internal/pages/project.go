package pages

import (
	"maps"
	"slices"
	"strings"

	"relnotes/internal/analysis"
	"relnotes/internal/model"
	"relnotes/internal/route"
)

// groupNames gives what to call a project's groups, by their noun in URLs.
var groupNames = map[string]struct{ one, all string }{"sig": {"SIG", "SIGs"}, "package": {"package", "Packages"}, "component": {"component", "Components"}}

// Navigation returns what the header of every page knows of each project. It
// holds nothing that a new release changes, or every page would change with it.
func Navigation(projects []*model.Project) []map[string]any {
	tab := func(layout, title, url string) params { return params{"tab": layout, "title": title, "url": url[1:]} }
	entries := make([]map[string]any, len(projects))
	for i, project := range projects {
		tabs := []params{tab("project", "Releases", route.Project(project)), tab("upgrade", "Upgrade", route.Upgrade(project)), tab("security", "Security", route.Security(project))}
		if len(project.Groups) > 0 {
			tabs = append(tabs, tab("groups", groupNames[route.GroupNoun(project)].all, route.Groups(project)))
		}
		entries[i] = params{"id": project.ID, "name": project.Name, "repository": project.Repository, "tabs": tabs}
	}
	return entries
}

// line is a release line.
type line struct {
	name     string
	releases []*model.Release // newest first
}

func linesOf(project *model.Project) []line {
	var lines []line
	for _, release := range project.Releases {
		if name := release.Version.Line(); len(lines) == 0 || lines[len(lines)-1].name != name {
			lines = append(lines, line{name: name})
		}
		last := &lines[len(lines)-1]
		last.releases = append(last.releases, release)
	}
	return lines
}

// newest returns the line's newest final release, if it has one, else its newest.
func (l line) newest() *model.Release {
	return l.releases[max(0, slices.IndexFunc(l.releases, func(r *model.Release) bool { return !r.Version.Prerelease() }))]
}

// first returns the line's first final release, if it has one, else its newest.
func (l line) first() *model.Release {
	for _, release := range slices.Backward(l.releases) {
		if !release.Version.Prerelease() {
			return release
		}
	}
	return l.releases[0]
}

func (l line) notes() []*model.Note {
	var notes []*model.Note
	for _, release := range l.releases {
		notes = append(notes, release.Notes...)
	}
	return notes
}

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

func home(projects []*model.Project) *Page {
	const shown = 4
	var cards []params
	var names []string
	for _, project := range projects {
		var newest []*model.Release
		for _, l := range linesOf(project) {
			if project.History == model.Branches {
				newest = append(newest, l.newest())
			} else {
				newest = append(newest, l.releases...)
			}
		}
		var entries []params
		for _, release := range newest[:min(len(newest), shown)] {
			entries = append(entries, releaseEntry(release))
		}
		card := params{"id": project.ID, "totals": totals(project), "releases": entries}
		maps.Copy(card, suggestedRange(project))
		cards, names = append(cards, card), append(names, project.Name)
	}
	page := newPage("/", "home", "", "Browse, search and compare the release notes of "+strings.Join(names, ", ")+".")
	page.Params["cards"] = cards
	return page
}

// suggestedRange returns the upgrade from the line before the latest release, if there is one.
func suggestedRange(project *model.Project) params {
	to := project.Latest()
	from := to.Parent
	for candidate := from; candidate != nil; candidate = candidate.Parent {
		if !candidate.Version.Prerelease() && candidate.Version.Line() != to.Version.Line() {
			from = candidate
			break
		}
	}
	if from == nil {
		return nil
	}
	return params{"from": from.Version.String(), "to": to.Version.String()}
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
			intro = append(intro, block{Title: s.Title, HTML: page.html(b.items(s.Items, anyPage)...)})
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
	page := newPage(route.Project(b.project)+"latest/", "forward", b.project.Name+" "+latest.Version.String(), "The latest release of "+b.project.Name+".")
	return page.with(params{"target": latest.URL[1:], "unlisted": true})
}

func (b *builder) timelinePage() *Page {
	return newPage(route.Timeline(b.project), "timeline", b.project.Name+" timeline", "Follow a flag, feature gate or metric through the releases of "+b.project.Name+".")
}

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
		"sections": page.html(b.byRelease(others[:min(len(others), 500)], 3)...), "feed": route.Security(project)[1:] + "index.xml"})
	return page
}
