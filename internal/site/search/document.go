package search

import (
	"cmp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// document is one possible hit: a change, a Go symbol, a stretch of prose or a dependency row.
type document struct {
	project    *model.Project
	notes      []*model.Note
	dependency *model.Dependency
	texts      []string // every wording
	places     []place  // oldest first
}

// place is where a document stands in the site.
type place struct {
	release *model.Release // nil for the project's own page
	anchor  string
	page    int
	text    int // index into texts
}

func (d *document) add(release *model.Release, anchor string, page int, text string) {
	i := slices.Index(d.texts, text)
	if i < 0 {
		i, d.texts = len(d.texts), append(d.texts, text)
	}
	if p := (place{release, anchor, page, i}); len(d.places) == 0 || d.places[len(d.places)-1] != p {
		d.places = append(d.places, p)
	}
}

func (d *document) newest() int {
	if release := d.places[len(d.places)-1].release; release != nil {
		return release.Order
	}
	return -1
}

// documentsOf returns a project's documents, oldest first, so that the higher number wins a tie.
func documentsOf(project *model.Project) []*document {
	var documents []*document
	known := make(map[any]*document, len(project.Changes))
	find := func(key any) *document {
		d := known[key]
		if d == nil {
			d = &document{project: project}
			known[key], documents = d, append(documents, d)
		}
		return d
	}
	addProse := func(release *model.Release, section *model.Section, prose *model.Prose) {
		if section.Role != model.Downloads && len(prose.Plain) > len("Full Changelog") {
			text, page := strings.TrimPrefix(section.Title+": "+prose.Plain, ": "), prose.Page
			if section.Role == model.Dependencies {
				page = release.Pages - 1
			}
			find(text).add(release, section.ID, page, text)
		}
	}
	for _, section := range project.Intro {
		for _, item := range section.Items {
			addProse(nil, section, item.Prose)
		}
	}
	for _, release := range slices.Backward(project.Releases) {
		for _, row := range release.Dependencies {
			row.URL = ""
			d := find(row)
			d.dependency = &row
			d.add(release, route.DependenciesAnchor, release.Pages-1, row.Module+": "+cmp.Or(row.From, "added")+" → "+cmp.Or(row.To, "removed"))
		}
		for _, section := range slices.Backward(release.Sections) {
			for _, item := range slices.Backward(section.Items) { // among equals, the first on the page wins
				if item.Prose != nil {
					addProse(release, section, item.Prose)
				} else {
					find(hitKey(item.Note)).addNote(item.Note)
				}
			}
		}
	}
	byNewest := make([][]*document, 1+len(project.Releases))
	for _, d := range documents {
		byNewest[1+d.newest()] = append(byNewest[1+d.newest()], d)
	}
	return slices.Concat(byNewest...)
}

// hitKey makes one hit of a change, and one of a Go symbol with all its ports.
func hitKey(note *model.Note) any {
	if s := note.Symbol; s != nil && (s.Event == model.SymbolAdded || s.Event == model.SymbolPorted) {
		return s.History
	}
	return note.Change
}

func (d *document) addNote(note *model.Note) {
	text := note.Plain
	if note.Symbol != nil && len(d.texts) > 0 {
		text = d.texts[0]
	}
	d.notes = append(d.notes, note)
	d.add(note.Release, note.ID, note.Page, text)
}
