package pages

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"relnotes/internal/markdown"
	"relnotes/internal/model"
	"relnotes/internal/route"
)

// block is a title with finished HTML under it, which a layout places.
type block struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Note  string `json:"note"`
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
			"sections": page.html(b.sections(release, number)...), "outline": page.html(outline(release, number)...),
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
	var choices []choice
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

// folded returns the dependencies and downloads of a release, as far as it has any.
func (b *builder) folded(page *Page, release *model.Release) []block {
	var folded []block
	for _, fold := range []struct {
		role      model.Role
		id, title string
	}{{model.Dependencies, route.DependenciesAnchor, "Dependencies"}, {model.Downloads, route.DownloadsAnchor, "Downloads"}} {
		entry := block{ID: fold.id, Title: fold.title}
		var pieces []string
		present := false
		if fold.role == model.Dependencies && len(release.Dependencies) > 0 {
			pieces, entry.Note = []string{dependencyTable(release.Dependencies)}, count(len(release.Dependencies), "change")
		}
		for _, s := range release.Sections {
			if present = present || s.Role == fold.role; s.Role == fold.role && len(s.Items) > 0 {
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
	h := html{new(bytes.Buffer)}
	h.raw(`<table class="dependencies"><tr><th>Module</th><th>From</th><th>To</th></tr>`)
	for _, row := range rows {
		h.raw("<tr><td>")
		h.link(row.Module, row.URL)
		h.raw("</td><td>", cmp.Or(markdown.Escape(row.From), "<em>added</em>"), "</td><td>", cmp.Or(markdown.Escape(row.To), "<em>removed</em>"), "</td></tr>")
	}
	h.raw("</table>")
	return h.String()
}
