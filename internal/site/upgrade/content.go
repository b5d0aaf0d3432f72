package upgrade

import (
	"slices"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/schema"
	"relnotes/internal/output/asset"
)

type contentData struct {
	Notes        []noteData       `json:"notes"`
	Prose        []noteData       `json:"prose"`
	Dependencies [][3]string      `json:"dependencies"`
	Guides       []analysis.Guide `json:"guides,omitempty"`
}

func (c contentData) isEmpty() bool {
	return len(c.Notes)+len(c.Prose)+len(c.Dependencies)+len(c.Guides) == 0
}

// noteData is what the browser must know of a note to tell whether an upgrade shows it, and where.
type noteData struct {
	ID   string `json:"id"`
	Page int    `json:"page,omitempty"`
	Rank int    `json:"rank"`
	// Change and Refs are left out where they are the ID, as for most notes.
	Change   string    `json:"change,omitempty"`
	Refs     *[]string `json:"refs,omitempty"`
	Groups   []string  `json:"groups,omitempty"`
	Labels   []string  `json:"labels,omitempty"`
	Mentions [][]any   `json:"mentions,omitempty"`
	// Witnesses holds a version, its note's label and the reason for the join.
	Witnesses [][3]string `json:"witnesses,omitempty"`
	// ReplacedBy holds a final release's version, and its change that tells this note again.
	ReplacedBy []string `json:"replacedBy,omitempty"`
	// Former lists the other names under which a browser may have stored this action as done.
	Former []string `json:"former,omitempty"`

	// The fields below are for a note on a branch, which an upgrade may lose.

	AlsoIn   []string `json:"alsoIn,omitempty"`
	Advisory bool     `json:"advisory,omitempty"`

	// The fields below are a passage's, which has no anchor of its own on its release's page.

	HTML   string     `json:"html,omitempty"`
	Kind   model.Kind `json:"kind,omitempty"`
	Title  string     `json:"title,omitempty"`
	Listed bool       `json:"listed,omitempty"`
	Digest string     `json:"digest,omitempty"` // equal for passages with the same text
}

func (w *writer) content(release *model.Release) contentData {
	content := contentData{
		Notes: schema.Each(w.substances[release].Notes, w.note), Prose: []noteData{}, Dependencies: [][3]string{},
		Guides: analysis.Guides(release),
	}
	for _, row := range w.substances[release].Dependencies {
		content.Dependencies = append(content.Dependencies, [3]string{row.Module, row.From, row.To})
	}
	for _, passage := range analysis.Passages(release) {
		mentions := passage.Mentions(w.vocabulary)
		if !passage.Listed && len(mentions) == 0 {
			continue
		}
		entry := newNoteData(passage.Note, mentions)
		entry.HTML, entry.Page, entry.Kind = w.prose(passage.Prose), passage.Prose.Page, passage.Note.Kind
		entry.Title, entry.Listed = passage.Note.Section, passage.Listed
		entry.Digest = asset.Hash([]byte(passage.Note.Plain))
		content.Prose = append(content.Prose, entry)
	}
	return content
}

func newNoteData(note *model.Note, mentions []affect.Mention) noteData {
	entry := noteData{
		ID:       note.ID,
		Page:     note.Page,
		Rank:     analysis.Rank(note),
		Groups:   note.GroupSlugs(),
		Labels:   note.Labels,
		Mentions: tuples(mentions),
	}
	if note.Change.ID != note.ID {
		entry.Change = note.Change.ID
	}
	if !slices.Equal(note.Refs, []string{note.ID}) {
		entry.Refs = new(append([]string{}, note.Refs...))
	}
	return entry
}

func (w *writer) note(note *model.Note) noteData {
	entry := newNoteData(note, w.vocabulary.Mentions(note.Change.Notes))
	for _, witness := range analysis.Witnesses(note) {
		if witness.Release.Order < note.Release.Order {
			version, why := witness.Release.Version.String(), analysis.ReasonFor(note, witness)
			entry.Witnesses = append(entry.Witnesses, [3]string{version, analysis.Label(witness), string(why)})
		}
	}
	if later := w.replacements[note]; later != nil {
		entry.ReplacedBy = []string{later.Release.Version.String(), later.Change.ID}
	}
	if analysis.AsksForAction(note) {
		entry.Former = w.formerIDs(note.Change)
	}
	if w.onBranch[note.Release] {
		entry.Advisory = note.Advisory != nil
		for _, other := range note.Change.Notes {
			if other.Release != note.Release {
				entry.AlsoIn = append(entry.AlsoIn, other.Release.Version.String())
			}
		}
	}
	return entry
}

// formerIDs returns the IDs that a change may have had while its notes were read or joined otherwise: an
// anchor of one of them, with its version if an older change had taken it. None is another change's today.
func (w *writer) formerIDs(change *model.Change) []string {
	var ids []string
	for _, note := range change.Notes {
		for _, anchor := range append([]string{note.ID}, note.Aliases...) {
			ids = append(ids, anchor, anchor+"@"+note.Release.Version.String())
		}
	}
	slices.Sort(ids)
	return slices.DeleteFunc(slices.Compact(ids), func(id string) bool { return w.changeIDs[id] })
}

// tuples writes each mention as its key, forms, stance, due version and programs, less what is empty at the end.
func tuples(mentions []affect.Mention) [][]any {
	all := make([][]any, len(mentions))
	for i, m := range mentions {
		switch {
		case len(m.Programs) > 0:
			all[i] = []any{m.Key, m.Forms, m.Stance, m.Due, m.Programs}
		case m.Stance != affect.Named:
			all[i] = []any{m.Key, m.Forms, m.Stance, m.Due}
		default:
			all[i] = []any{m.Key, m.Forms}
		}
	}
	return all
}
