package upgrade

import (
	"slices"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/output/asset"
)

type contentData struct {
	Notes        []noteData  `json:"notes"`
	Prose        []noteData  `json:"prose"`
	Dependencies [][3]string `json:"dependencies"`
}

type noteData struct {
	Change   string         `json:"change"`
	Topic    analysis.Topic `json:"topic"`
	Rank     int            `json:"rank"`
	Refs     []string       `json:"refs,omitempty"`
	Groups   []string       `json:"groups,omitempty"`
	Kind     model.Kind     `json:"kind"`
	HTML     string         `json:"html"`
	Mentions [][]any        `json:"mentions,omitempty"`
	// Witnesses holds a version, its note's label and the reason for the join.
	Witnesses [][3]string `json:"witnesses,omitempty"`
	// ReplacedBy holds a final release's version, and its change that tells this note again.
	ReplacedBy []string `json:"replacedBy,omitempty"`
	// Former lists the other names under which a browser may have stored this action as done.
	Former []string `json:"former,omitempty"`

	// The fields below are a passage's.

	Title  string `json:"title,omitempty"`
	URL    string `json:"url,omitempty"`
	Listed bool   `json:"listed,omitempty"`
	Digest string `json:"digest,omitempty"` // equal for passages with the same text
}

func (w *writer) rows(release *model.Release) [][3]string {
	rows := [][3]string{}
	for _, row := range w.substances[release].Dependencies {
		rows = append(rows, [3]string{row.Module, row.From, row.To})
	}
	return rows
}

func (w *writer) content(release *model.Release) contentData {
	content := contentData{Notes: []noteData{}, Prose: []noteData{}, Dependencies: w.rows(release)}
	for _, note := range w.substances[release].Notes {
		content.Notes = append(content.Notes, w.note(note))
	}
	for _, passage := range analysis.Passages(release) {
		mentions := passage.Mentions(w.vocabulary)
		if !passage.Listed && len(mentions) == 0 {
			continue
		}
		entry := newNoteData(passage.Note, w.markup.Prose(passage.Prose), mentions)
		entry.Title, entry.URL, entry.Listed = passage.Note.Section, passage.Note.URL, passage.Listed
		entry.Digest = asset.Hash([]byte(passage.Note.Plain))
		content.Prose = append(content.Prose, entry)
	}
	return content
}

func newNoteData(note *model.Note, html string, mentions []affect.Mention) noteData {
	return noteData{
		Change:   note.Change.ID,
		Topic:    analysis.TopicOf(note),
		Rank:     analysis.Rank(note),
		Refs:     note.Refs,
		Groups:   note.GroupSlugs(),
		Kind:     note.Kind,
		HTML:     html,
		Mentions: tuples(mentions),
	}
}

func (w *writer) note(note *model.Note) noteData {
	entry := newNoteData(note, w.markup.Note(note), w.vocabulary.Mentions(note.Change.Notes))
	for _, witness := range analysis.Witnesses(note) {
		if witness.Release.Order < note.Release.Order {
			version, why := witness.Release.Version.String(), analysis.ReasonFor(note, witness)
			entry.Witnesses = append(entry.Witnesses, [3]string{version, analysis.Label(witness), string(why)})
		}
	}
	if later := w.replacements[note]; later != nil {
		entry.ReplacedBy = []string{later.Release.Version.String(), later.Change.ID}
	}
	if note.ActionRequired {
		entry.Former = w.formerIDs(note.Change)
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

// branchData is a release that the main line does not contain, or a pre-release's dependencies.
type branchData struct {
	Notes        []branchNoteData `json:"notes"`
	Dependencies [][3]string      `json:"dependencies"`
}

type branchNoteData struct {
	Change   string         `json:"change"`
	Topic    analysis.Topic `json:"topic"`
	Rank     int            `json:"rank"`
	Label    string         `json:"label"`
	Text     string         `json:"text"`
	URL      string         `json:"url"`
	Versions []string       `json:"versions"`
	Advisory bool           `json:"advisory,omitempty"`
}

func (w *writer) putBranches() map[string]string {
	trunk := analysis.Ancestry(w.project.Releases[0])
	lines := map[string]map[string]branchData{}
	for _, release := range w.releases {
		branch := branchData{Notes: []branchNoteData{}, Dependencies: w.rows(release)}
		if !trunk[release] {
			branch.Notes = branchNotes(w.substances[release].Notes)
		} else if !release.Version.Prerelease() || len(branch.Dependencies) == 0 {
			continue
		}
		line := release.Version.Line()
		if lines[line] == nil {
			lines[line] = map[string]branchData{}
		}
		lines[line][release.Version.String()] = branch
	}
	files := map[string]string{}
	for line, branches := range lines {
		files[line] = w.put(branches)
	}
	return files
}

func branchNotes(notes []*model.Note) []branchNoteData {
	entries := []branchNoteData{}
	for _, note := range notes {
		if note.Blank() {
			continue
		}
		entry := branchNoteData{
			Change:   note.Change.ID,
			Topic:    analysis.TopicOf(note),
			Rank:     analysis.Rank(note),
			Label:    analysis.Label(note),
			Text:     analysis.Excerpt(note),
			URL:      note.URL,
			Advisory: note.Advisory != nil,
		}
		for _, other := range note.Change.Notes {
			entry.Versions = append(entry.Versions, other.Release.Version.String())
		}
		entries = append(entries, entry)
	}
	return entries
}
