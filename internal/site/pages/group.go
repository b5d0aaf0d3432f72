package pages

import (
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/route"
)

func (b *builder) groupPages() []*Page {
	project := b.project
	if len(project.Groups) == 0 {
		return nil
	}
	names := groupNames[route.GroupNoun(project)]
	index := newPage(route.Groups(project), "groups", project.Name+" "+names.all, "The release notes of "+project.Name+" by "+names.one+".")
	var entries []params
	for _, group := range project.Groups {
		entries = append(entries, params{
			"title": group.Name, "url": group.URL[1:], "changes": count(len(oncePerChange(group.Notes)), "change"),
			"latest": group.Notes[0].Release.Version.String(),
		})
	}
	index.Params["groups"] = entries
	pagesOf := b.componentPages
	switch project.Style.Traits().Grouping {
	case model.BySIG:
		pagesOf = b.sigPages
	case model.ByPackage:
		pagesOf = b.packagePages
	}
	return append([]*Page{index}, slices.Concat(parallel.Map(project.Groups, pagesOf)...)...)
}

// byLine returns the runs of notes that are of one release line.
func byLine(notes []*model.Note) []column {
	var lines []column
	for release, own := range model.ByRelease(notes) {
		if name := release.Version.Line(); len(lines) == 0 || lines[len(lines)-1].label != name {
			lines = append(lines, column{label: name, url: own[0].URL})
		}
		lines[len(lines)-1].notes = append(lines[len(lines)-1].notes, own...)
	}
	return lines
}

func releaseColumns(notes []*model.Note) []column {
	var columns []column
	for release, own := range model.ByRelease(notes) {
		columns = append(columns, column{release.Version.String(), own[0].URL, own})
	}
	return columns
}

// withoutRepeats drops the pre-release notes that a final release among notes repeats.
func withoutRepeats(notes []*model.Note) []*model.Note {
	final := make(map[[2]string]bool, len(notes)/2)
	key := func(note *model.Note) [2]string { return [2]string{note.Release.Version.Line(), note.ID} }
	for _, note := range notes {
		if !note.Release.Version.Prerelease() {
			final[key(note)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(notes), func(note *model.Note) bool { return note.Release.Version.Prerelease() && final[key(note)] })
}

// listing returns the pages that list some notes of a group, by release.
func (b *builder) listing(group *model.Group, url, title string, notes []*model.Note) []*Page {
	var split route.Pager
	starts := []int{0}
	for i, note := range notes {
		if split.Place(len(b.notes[note.Number])+150) == len(starts) {
			starts = append(starts, i)
		}
	}
	description := tallyOf(notes).summary(b.project.Name + ", " + title)
	pages := make([]*Page, len(starts))
	starts = append(starts, len(notes))
	for number := range pages {
		here := notes[starts[number]:starts[number+1]]
		page := newPage(route.Paged(url, number), "group", pagedTitle(title, number), description)
		pages[number] = page.with(params{
			"total": count(len(notes), "note"), "long": len(here) > longPage, "pages": pager(url, len(pages), number), "feed": group.URL[1:] + "index.xml",
			"sections": page.html(b.byRelease(here, 2)), "outline": page.html(outlineByRelease(here)), "kinds": tallyOf(here).choices(),
		})
	}
	return pages
}

func (b *builder) componentPages(group *model.Group) []*Page {
	pages := b.listing(group, group.URL, group.Name, group.Notes)
	pages[0].Params["chart"] = pages[0].history(releaseColumns(group.Notes), byLine(group.Notes))
	return pages
}

// sigPages returns a SIG's overview and its page for each release line.
func (b *builder) sigPages(group *model.Group) []*Page {
	const recent = 30
	title := "SIG " + group.Name
	notes := withoutRepeats(group.Notes)
	lines := byLine(notes)
	var pages []*Page
	var links []link
	for i, l := range lines {
		lines[i].url = group.URL + route.Segment(l.label) + "/"
		links = append(links, link{l.label, lines[i].url[1:], grouped(len(oncePerChange(l.notes)))})
		own := b.listing(group, lines[i].url, title+" in "+l.label, l.notes)
		own[0].Params["chart"] = own[0].chart(releaseColumns(l.notes), "release")
		for _, page := range own {
			page.Params["parent"] = linkTo(title, group.URL)
		}
		pages = append(pages, own...)
	}
	overview := b.listing(group, group.URL, title, notes[:min(len(notes), recent)])
	overview[0].with(params{
		"chart": overview[0].chart(lines, "release line"), "lines": links, "recent": len(notes) > recent, "kinds": nil,
		"total": count(len(oncePerChange(notes)), "change"),
	})
	overview[0].Description = tallyOf(notes).summary(b.project.Name + ", " + title)
	return append(overview, pages...)
}

// packagePages lists each symbol once, under the release that added it. That note tells the rest of its history.
func (b *builder) packagePages(group *model.Group) []*Page {
	notes := slices.DeleteFunc(slices.Clone(group.Notes), func(note *model.Note) bool { return note.Symbol != nil && (*note.Symbol.History)[0] != note })
	pages := b.listing(group, group.URL, group.Name, notes)
	for _, page := range pages {
		page.Params["total"], page.Params["kinds"] = count(len(notes), "symbol"), nil
	}
	pages[0].Params["chart"] = pages[0].chart(releaseColumns(group.Notes), "release")
	return pages
}
