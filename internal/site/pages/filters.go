package pages

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// Filters is what the notes of a release or a group can be narrowed by. Its counts cover all the pages of it.
// A filter is named as in an address: "kind=bug", "group=node", "label=area/kubelet", "has=kep", "prereleases=no".
type Filters struct {
	// The lists are empty where there is nothing to choose from.
	KindCounts  []KindCount `json:"kind_counts,omitempty"`
	GroupCounts []Option    `json:"group_counts,omitempty"`
	LabelCounts []Option    `json:"label_counts,omitempty"`
	// HasCounts counts the notes that have a "kep", and those that have "docs".
	HasCounts []Option `json:"has_counts,omitempty"`
	// FinalCount is how many notes are not a pre-release's, if some are.
	FinalCount int `json:"final_count,omitempty"`
	// KindsInferred is set when only its wording tells some note's kind.
	KindsInferred bool `json:"kinds_inferred,omitempty"`
	// Facets lets a split page count the notes that it does not hold. It is empty on a whole one.
	Facets []Facet `json:"facets,omitempty"`
}

// Option is one value of a filter, and how many notes have it.
type Option struct {
	Slug  string `json:"slug"`
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// Partial implements Repeated.
func (Option) Partial() Partial { return Partial{"option.html", "rendered"} }

// Facet is how many notes of one page and section no filter can tell apart.
type Facet struct {
	Page int `json:"page"`
	// Section is the id of the part that they are in.
	Section string `json:"section"`
	// Filters holds those that they pass, separated by spaces.
	Filters string `json:"filters"`
	Count   int    `json:"count"`
}

// options counts the values of one filter, by their slugs.
type options map[string]*Option

func (o options) add(slug, name string) {
	if o[slug] == nil {
		o[slug] = &Option{Slug: slug, Name: name}
	}
	o[slug].Count++
}

// choices returns nothing if each option is had by all the notes.
func (o options) choices(notes int) []Option {
	var all []Option
	for _, slug := range slices.Sorted(maps.Keys(o)) {
		all = append(all, *o[slug])
	}
	if !slices.ContainsFunc(all, func(option Option) bool { return option.Count < notes }) {
		return nil
	}
	return all
}

func filtersOf(notes []*model.Note) Filters {
	filters := Filters{KindsInferred: infersKinds(notes)}
	kinds := kindCounts(notes)
	if slices.ContainsFunc(kinds, func(kind KindCount) bool { return kind.Count < len(notes) }) {
		filters.KindCounts = kinds
	}
	groups, finals := options{}, 0
	byFilter := map[string]options{"label": {}, "has": {}}
	for _, note := range notes {
		for _, group := range note.Groups {
			groups.add(group.Slug, group.Name)
		}
		for _, filter := range labelFilters(note) {
			name, value, _ := strings.Cut(filter, "=")
			byFilter[name].add(value, value)
		}
		if !note.Release.Version.Prerelease() {
			finals++
		}
	}
	filters.GroupCounts = groups.choices(len(notes))
	filters.LabelCounts = byFilter["label"].choices(len(notes))
	filters.HasCounts = byFilter["has"].choices(len(notes))
	// Every KEP counts as documentation too, so the narrower filter comes first.
	slices.SortFunc(filters.HasCounts, func(a, b Option) int { return cmp.Compare(b.Slug, a.Slug) })
	if finals < len(notes) {
		filters.FinalCount = finals
	}
	return filters
}

// labelFilters returns the filters that a note passes for its labels.
func labelFilters(note *model.Note) []string {
	var filters []string
	for _, label := range note.Labels {
		if !strings.HasPrefix(label, model.DocumentationLabel) {
			filters = append(filters, "label="+strings.Join(strings.Fields(label), "-"))
		}
	}
	if note.HasKEP() {
		filters = append(filters, "has=kep")
	}
	if note.HasDocs() {
		filters = append(filters, "has=docs")
	}
	return filters
}

func allFilters(note *model.Note) []string {
	filters := append(labelFilters(note), "kind="+string(note.Kind))
	if shelfOf(note) != note.Kind {
		filters = append(filters, "kind="+string(shelfOf(note)))
	}
	for _, group := range note.Groups {
		filters = append(filters, "group="+group.Slug)
	}
	if !note.Release.Version.Prerelease() {
		filters = append(filters, "prereleases=no")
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
		notes := body.shown
		for _, part := range body.Parts {
			for _, note := range notes[:part.Count] {
				facet := Facet{Page: page + 1, Section: part.ID, Filters: strings.Join(allFilters(note), " ")}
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
