package pages

import "relnotes/internal/core/model"

// KindCount is how many notes have a kind.
type KindCount struct {
	Kind  model.Kind `json:"kind"`
	Count int        `json:"count"`
}

// Partial implements Repeated.
func (KindCount) Partial() Partial { return Partial{"kind-button.html", "button"} }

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
