package search

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"relnotes/internal/model"
	"relnotes/internal/route"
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
		if known[key] == nil {
			known[key] = &document{project: project}
			documents = append(documents, known[key])
		}
		return known[key]
	}
	addProse := func(release *model.Release, section *model.Section, prose *model.Prose) {
		if text := strings.TrimPrefix(section.Title+": "+prose.Plain, ": "); section.Role != model.Downloads && len(prose.Plain) > len("Full Changelog") {
			page := prose.Page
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
	slices.SortStableFunc(documents, func(a, b *document) int { return a.newest() - b.newest() })
	return documents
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

// facts is what the notes of a document add up to.
type facts struct {
	refs, kinds, groups, authors, marks []string
}

func (d *document) facts() facts {
	var f facts
	add := func(list *[]string, value string) {
		if !slices.Contains(*list, value) {
			*list = append(*list, value)
		}
	}
	if d.dependency != nil {
		add(&f.kinds, string(model.DependencyChange))
	}
	for _, note := range d.notes {
		if note.Kind != model.Other {
			add(&f.kinds, string(note.Kind))
		}
		for _, ref := range note.Refs {
			add(&f.refs, ref)
		}
		for _, group := range note.Groups {
			add(&f.groups, group.Slug)
		}
		for _, author := range note.Authors {
			add(&f.authors, strings.Join(strings.Fields(author.Label), "-"))
		}
		if note.ActionRequired {
			add(&f.marks, "action-required")
		}
		if note.IsSecurity() {
			add(&f.marks, "security")
		}
	}
	if len(f.kinds) == 0 && len(d.notes) > 0 {
		add(&f.kinds, string(model.Other))
	}
	return f
}

// line returns the document as the browser reads it: fields between tabs, lists between spaces.
func (d *document) line(f facts) string {
	places := make([]string, len(d.places))
	for i, p := range d.places {
		fields := [4]string{"", p.anchor}
		if p.release != nil {
			fields[0] = p.release.Version.String()
		}
		if len(f.refs) > 0 && p.anchor == f.refs[0] {
			fields[1] = ""
		}
		for j, number := range []int{p.page, p.text} {
			if number > 0 {
				fields[2+j] = strconv.Itoa(number)
			}
		}
		places[i] = strings.TrimRight(strings.Join(fields[:], ","), ",")
	}
	fields := []string{d.project.ID}
	for _, list := range [][]string{f.kinds, f.marks, f.refs, places, f.groups, f.authors} {
		fields = append(fields, strings.Join(list, " "))
	}
	return narrow(strings.Join(append(fields, d.texts...), "\t"))
}

// narrow writes wide characters as %uXXXX. One such character would make the
// browser keep its whole shard at two bytes a character.
func narrow(text string) string {
	text = strings.ReplaceAll(text, "%u", "%u0025u")
	if utf8.RuneCountInString(text) == len(text) {
		return text
	}
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		if unit > 0xff {
			fmt.Fprintf(&out, "%%u%04x", unit)
		} else {
			out.WriteRune(rune(unit))
		}
	}
	return out.String()
}
