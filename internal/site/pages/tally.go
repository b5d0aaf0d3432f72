package pages

import (
	"cmp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// KindCount is how many notes have a kind.
type KindCount struct {
	Kind  model.Kind `json:"kind"`
	Count int        `json:"count"`
}

// GroupCount is how many notes a group has.
type GroupCount struct {
	Slug  string `json:"slug"`
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// tally counts notes by kind, in the order of model.Kinds.
type tally [len(model.Kinds)]int

func (t *tally) counts() []KindCount {
	counts := []KindCount{}
	for i, count := range t {
		if count > 0 {
			counts = append(counts, KindCount{model.Kinds[i], count})
		}
	}
	return counts
}

// shares counts each note once, under the kind that it is listed under.
func shares(notes []*model.Note) []KindCount {
	var t tally
	for _, note := range notes {
		t[shelfOf(note).Index()]++
	}
	return t.counts()
}

// kindCounts counts what each kind's filter shows. A bug fix that names an advisory is under security too.
func kindCounts(notes []*model.Note) []KindCount {
	var t tally
	for _, note := range notes {
		t[note.Kind.Index()]++
		if shelfOf(note) != note.Kind {
			t[shelfOf(note).Index()]++
		}
	}
	return t.counts()
}

func groupCounts(notes []*model.Note) []GroupCount {
	counts := []GroupCount{}
	places := map[string]int{}
	for _, note := range notes {
		for _, group := range note.Groups {
			place, known := places[group.Slug]
			if !known {
				place = len(counts)
				places[group.Slug] = place
				counts = append(counts, GroupCount{Slug: group.Slug, Name: group.Name})
			}
			counts[place].Count++
		}
	}
	slices.SortFunc(counts, func(a, b GroupCount) int { return cmp.Compare(a.Slug, b.Slug) })
	return counts
}

// Filters is what the notes of a release or a group can be narrowed by. Its counts cover all the pages of it.
type Filters struct {
	// KindCounts and GroupCounts are empty where there is nothing to choose from.
	KindCounts  []KindCount  `json:"kind_counts,omitempty"`
	GroupCounts []GroupCount `json:"group_counts,omitempty"`
	// KindsInferred is set when only its wording tells some note's kind.
	KindsInferred bool `json:"kinds_inferred,omitempty"`
	// Facets lets a split page count the notes that it does not hold. It is empty on a whole one.
	Facets []Facet `json:"facets,omitempty"`
}

// Facet is how many notes of one page and section a filter cannot tell apart.
type Facet struct {
	Page int `json:"page"`
	// Section is the id of the part that they are in.
	Section string `json:"section"`
	// Kinds and Groups are separated by spaces.
	Kinds  string `json:"kinds"`
	Groups string `json:"groups"`
	Count  int    `json:"count"`
}

func filtersOf(notes []*model.Note, byGroup bool) Filters {
	isInferred := func(note *model.Note) bool { return note.KindInferred }
	filters := Filters{KindsInferred: slices.ContainsFunc(notes, isInferred)}
	kinds := kindCounts(notes)
	if slices.ContainsFunc(kinds, func(kind KindCount) bool { return kind.Count < len(notes) }) {
		filters.KindCounts = kinds
	}
	if !byGroup {
		return filters
	}
	groups := groupCounts(notes)
	if slices.ContainsFunc(groups, func(group GroupCount) bool { return group.Count < len(notes) }) {
		filters.GroupCounts = groups
	}
	return filters
}

// facetsOf returns the facets of the bodies of all the pages of something.
func facetsOf(bodies []Body) []Facet {
	if len(bodies) == 1 {
		return nil
	}
	var facets []Facet
	places := map[Facet]int{}
	for page, body := range bodies {
		notes := body.Notes
		for _, part := range body.Parts {
			for _, note := range notes[:part.Count] {
				groups := strings.Join(note.Groups, " ")
				facet := Facet{Page: page + 1, Section: part.ID, Kinds: kindsOf(note), Groups: groups}
				place, known := places[facet]
				if !known {
					place = len(facets)
					places[facet] = place
					facets = append(facets, facet)
				}
				facets[place].Count++
			}
			notes = notes[part.Count:]
		}
	}
	return facets
}

func kindsOf(note *Note) string {
	if note.Security && note.Kind != model.Security {
		return string(note.Kind + " " + model.Security)
	}
	return string(note.Kind)
}
