package pages

import (
	"maps"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
)

// tally counts notes by kind, in the order of model.Kinds.
type tally [len(model.Kinds)]int

func tallyOf(notes []*model.Note) (t tally) {
	for _, note := range notes {
		t[note.Kind.Index()]++
	}
	return t
}

// all yields each kind that has notes, with their number.
func (t *tally) all(yield func(model.Kind, int) bool) {
	for i, notes := range t {
		if notes > 0 && !yield(model.Kinds[i], notes) {
			return
		}
	}
}

// choice is one value to filter by, with the number of notes that have it.
type choice struct {
	Value string `json:"value"`
	Title string `json:"title"`
	Count string `json:"count"`
}

func (t tally) choices() []choice {
	choices := []choice{}
	for kind, notes := range t.all {
		choices = append(choices, choice{string(kind), kind.Label(), grouped(notes)})
	}
	return choices
}

// summary returns the description of a page that lists the notes.
func (t tally) summary(title string) string {
	text, separator := "Release notes of "+title, ": "
	for kind, notes := range t.all {
		text, separator = text+separator+strings.ToLower(kind.Label())+" "+grouped(notes), ", "
	}
	return text + "."
}

// groupMenu returns a menu of the notes' groups, with how many each has. It
// includes its <select>, as the minifier would drop a marker inside one.
func (b *builder) groupMenu(notes []*model.Note) fragment {
	type option struct {
		name  string
		notes int
	}
	bySlug := map[string]*option{}
	for _, note := range notes {
		for _, group := range note.Groups {
			o := bySlug[group.Slug]
			if o == nil {
				o = &option{}
				bySlug[group.Slug] = o
			}
			o.name, o.notes = group.Name, o.notes+1
		}
	}
	if len(bySlug) == 0 {
		return nil
	}
	return func(h html) {
		h.raw(`<select class="needs-js" aria-label="Filter by `, b.noun(), `"><option value>Every `, b.noun(), "</option>")
		for _, slug := range slices.Sorted(maps.Keys(bySlug)) {
			h.raw(`<option value="`, markdown.Escape(slug), `">`, markdown.Escape(bySlug[slug].name), " (", grouped(bySlug[slug].notes), ")</option>")
		}
		h.raw("</select>")
	}
}

// oncePerChange keeps the first note of each change.
func oncePerChange(notes []*model.Note) []*model.Note {
	seen := map[*model.Change]bool{}
	return slices.DeleteFunc(slices.Clone(notes), func(note *model.Note) bool {
		if len(note.Change.Notes) == 1 {
			return false
		}
		repeated := seen[note.Change]
		seen[note.Change] = true
		return repeated
	})
}
