package pages

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"relnotes/internal/markdown"
	"relnotes/internal/model"
	"relnotes/internal/route"
)

// section is a heading with finished HTML under it.
type section struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Link  string `json:"link,omitempty"` // a web address
	URL   string `json:"url,omitempty"`  // a page of the site
	Note  string `json:"note,omitempty"`
	Level string `json:"level"` // "2" to "4", or empty for a caption
	HTML  string `json:"html"`
}

// choice is one value to filter by, with the number of notes that have it.
type choice struct {
	Value string `json:"value"`
	Title string `json:"title"`
	Count string `json:"count"`
}

// releasePages returns a release's page, or several if it is too large for one.
func (b *builder) releasePages(release *model.Release) []*Page {
	title := b.project.Name + " " + release.Version.String()
	pages := make([]*Page, release.Pages)
	for number := range pages {
		page := newPage(route.Paged(release.URL, number), "release", pagedTitle(title, number), summary(title, release.Notes))
		here := slices.DeleteFunc(slices.Clone(release.Notes), func(note *model.Note) bool { return note.Page != number })
		page.with(params{
			"version": release.Version.String(), "released": release.Date, "codename": release.Title,
			"yanked": release.Yanked, "prerelease": release.Version.Prerelease(), "unversioned": release.Version.IsUnversioned(),
			"total": count(len(release.Notes), "note"), "kinds": kindChoices(here), "groups": groupChoices(here),
			"sections": b.sections(page, release, number), "outline": outline(release, number),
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

func summary(title string, notes []*model.Note) string {
	parts := []string{}
	for _, kind := range kindChoices(notes) {
		parts = append(parts, strings.ToLower(kind.Title)+" "+kind.Count)
	}
	if len(parts) == 0 {
		return "Release notes of " + title + "."
	}
	return "Release notes of " + title + ": " + strings.Join(parts, ", ") + "."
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

func kindChoices(notes []*model.Note) []choice {
	counts := map[model.Kind]int{}
	for _, note := range notes {
		counts[note.Kind]++
	}
	choices := []choice{}
	for _, kind := range model.Kinds {
		if counts[kind] > 0 {
			choices = append(choices, choice{string(kind), kind.Label(), grouped(counts[kind])})
		}
	}
	return choices
}

func groupChoices(notes []*model.Note) []choice {
	counts, names := map[string]int{}, map[string]string{}
	for _, note := range notes {
		for _, group := range note.Groups {
			counts[group.Slug]++
			names[group.Slug] = group.Name
		}
	}
	choices := []choice{}
	for _, slug := range slices.Sorted(maps.Keys(counts)) {
		choices = append(choices, choice{slug, names[slug], grouped(counts[slug])})
	}
	return choices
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

func isFolded(s *model.Section) bool {
	return s.Role == model.Downloads || s.Role == model.Dependencies
}

// sections returns the sections on one page. One that began on an earlier page repeats its heading.
func (b *builder) sections(page *Page, release *model.Release, number int) []section {
	sections := []section{}
	level := 1
	for _, s := range release.Sections {
		if isFolded(s) || s.Page > number {
			continue
		}
		pieces := b.items(s.Items, func(page int) bool { return page == number })
		if s.Page < number && len(pieces) == 0 {
			continue
		}
		entry := section{ID: s.ID, Title: s.Title, Link: s.Link, HTML: page.html(pieces...)}
		if s.Role != model.Caption && s.Title != "" {
			level = min(level+1, s.Depth+2, 4) // no level is skipped
			entry.Level = strconv.Itoa(level)
		}
		if s.Page < number {
			entry.Note = "continued"
		}
		sections = append(sections, entry)
	}
	return sections
}

// outline lists the outer headings, and the next level too where that stays short.
func outline(release *model.Release, number int) []params {
	const longest = 200
	type entry struct {
		section *model.Section
		notes   int
	}
	var outer, all []*entry
	for _, s := range release.Sections {
		if isFolded(s) || s.Role == model.Caption || s.Title == "" {
			continue
		}
		if s.Depth <= 1 && !strings.HasPrefix(s.Title, "(") {
			all = append(all, &entry{section: s})
		}
		if s.Depth == 0 || len(outer) == 0 {
			outer = append(outer, &entry{section: s})
		}
		for _, item := range s.Items {
			if item.Note != nil && len(all) > 0 {
				all[len(all)-1].notes++
				outer[len(outer)-1].notes++
			}
		}
	}
	if len(all) > longest {
		all = outer
	}
	links := make([]params, len(all))
	for i, e := range all {
		links[i] = params{"title": e.section.Title, "id": e.section.ID, "inner": e.section.Depth > 0}
		if e.section.Page != number {
			links[i]["url"] = route.Paged(release.URL, e.section.Page)[1:]
		}
		if e.notes > 0 {
			links[i]["count"] = grouped(e.notes)
		}
	}
	return links
}

// folded returns the dependencies and downloads of a release, as far as it has any.
func (b *builder) folded(page *Page, release *model.Release) []section {
	var folded []section
	for _, block := range []struct {
		role      model.Role
		id, title string
	}{{model.Dependencies, route.DependenciesAnchor, "Dependencies"}, {model.Downloads, route.DownloadsAnchor, "Downloads"}} {
		entry := section{ID: block.id, Title: block.title}
		var pieces []string
		present := false
		if block.role == model.Dependencies && len(release.Dependencies) > 0 {
			pieces, entry.Note = []string{dependencyTable(release.Dependencies)}, count(len(release.Dependencies), "change")
		}
		for _, s := range release.Sections {
			if present = present || s.Role == block.role; s.Role == block.role && len(s.Items) > 0 {
				pieces = append(append(pieces, `<p class="caption">`, markdown.Escape(s.Title), "</p>"), b.items(s.Items, anyPage)...)
			}
		}
		if present && len(pieces) == 0 {
			pieces, entry.Note = []string{"<p>Nothing has changed.</p>"}, "none"
		}
		if len(pieces) > 0 {
			entry.HTML = page.html(pieces...)
			folded = append(folded, entry)
		}
	}
	return folded
}

func dependencyTable(rows []model.Dependency) string {
	var h html
	h.raw(`<table class="dependencies"><tr><th>Module</th><th>From</th><th>To</th></tr>`)
	for _, row := range rows {
		h.raw("<tr><td>")
		h.link(row.Module, row.URL)
		h.raw("</td><td>", cmp.Or(markdown.Escape(row.From), "<em>added</em>"), "</td><td>", cmp.Or(markdown.Escape(row.To), "<em>removed</em>"), "</td></tr>")
	}
	h.raw("</table>")
	return h.String()
}
