package pages

import (
	"cmp"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// releasePages returns a release's page, or several if it is too large for one.
func (b *builder) releasePages(release *model.Release) []*Page {
	title := b.project.Name + " " + release.Version.String()
	description := tallyOf(release.Notes).summary(title)
	pages := make([]*Page, release.Pages)
	for number := range pages {
		page := newPage(route.Paged(release.URL, number), "release", pagedTitle(title, number), description)
		here := onPage(release.Notes, number, func(note *model.Note) int { return note.Page })
		page.with(params{
			"version": release.Version.String(), "released": release.Date, "codename": release.Title,
			"yanked": release.Yanked, "prerelease": release.Version.Prerelease(), "unversioned": release.Version.IsUnversioned(),
			"total": count(len(release.Notes), "note"), "long": len(here) > longPage, "kinds": tallyOf(here).choices(), "groups": page.html(b.groupMenu(here)),
			"sections": page.html(b.sections(release, number)), "outline": page.html(outline(release, number)),
			"pages": pager(release.URL, release.Pages, number), "json": release.URL[1:] + "index.json",
			"source": link{Title: release.Source.File.Name, URL: release.Source.File.URL},
		})
		b.addNeighbours(page, release)
		if number == 0 {
			page.Params["security"] = highlights(release.Notes, (*model.Note).IsSecurity)
			page.Params["actions"] = highlights(release.Notes, func(note *model.Note) bool { return note.ActionRequired })
		}
		if number == release.Pages-1 {
			page.Params["folded"] = b.folded(page, release)
		}
		pages[number] = page
	}
	return pages
}

func (b *builder) addNeighbours(page *Page, release *model.Release) {
	releases := b.project.Releases
	i := len(releases) - 1 - release.Order
	if i > 0 {
		page.Params["newer"] = linkTo(releases[i-1].Version.String(), releases[i-1].URL)
	}
	if i+1 < len(releases) {
		page.Params["older"] = linkTo(releases[i+1].Version.String(), releases[i+1].URL)
	}
	from := release.Parent
	for from != nil && from.Version.Prerelease() && !release.Version.Prerelease() {
		from = from.Parent
	}
	if from != nil {
		page.Params["from"] = from.Version.String()
	}
}

// highlights returns links to the notes that a release opens with, each change once.
func highlights(notes []*model.Note, wanted func(*model.Note) bool) params {
	const most = 100
	var links []link
	seen := map[*model.Change]bool{}
	for _, note := range notes {
		if !wanted(note) || seen[note.Change] {
			continue
		}
		if seen[note.Change] = true; len(links) < most {
			entry := linkTo(excerpt(note), note.URL)
			if note.Advisory != nil {
				entry.Note = note.Advisory.Severity
			}
			links = append(links, entry)
		}
	}
	if len(links) == 0 {
		return nil
	}
	return params{"count": grouped(len(seen)), "links": links}
}

func excerpt(note *model.Note) string {
	const most = 150
	if note.Advisory != nil {
		return note.Advisory.Title
	}
	runes := []rune(note.Plain[:min(len(note.Plain), 4*most+4)])
	if len(runes) <= most {
		return cmp.Or(note.Plain, note.ID)
	}
	text := string(runes[:most])
	return text[:max(strings.LastIndexByte(text, ' '), len(string(runes[:most/2])))] + "…"
}
