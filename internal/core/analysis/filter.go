package analysis

import (
	"slices"

	"relnotes/internal/core/model"
)

// Filter narrows an upgrade. A note passes if it has one value of each list that is not empty.
type Filter struct {
	Groups, Labels []string
	// Has holds "kep" for the notes with a KEP, and "docs" for those with any documentation.
	Has []string
	// NoPrereleases leaves out what only pre-releases list.
	NoPrereleases bool
}

// IsZero reports whether the filter lets everything pass.
func (f Filter) IsZero() bool { return len(f.Groups)+len(f.Labels)+len(f.Has) == 0 && !f.NoPrereleases }

// Hidden counts the changes and passages that a filter left out, and the actions among them.
type Hidden struct {
	Filter  Filter `json:"-"`
	Changes int    `json:"changes"`
	Actions int    `json:"actions"`
}

// Filtered returns the upgrade with only the notes that pass. Prose and tables have no group and no label,
// and so concern everyone.
func (u *Upgrade) Filtered(f Filter) *Upgrade {
	if f.IsZero() {
		return u
	}
	passes := func(entry Entry) bool {
		isGained := func(note *model.Note) bool { return u.gets[note.Release] && !u.had[note.Release] }
		notes := where(entry.Note.Change.Notes, isGained)
		isFinal := func(note *model.Note) bool { return !note.Release.Version.Prerelease() }
		if f.NoPrereleases && !slices.ContainsFunc(notes, isFinal) {
			return false
		}
		return entry.IsProse || f.takes(entry.Note)
	}
	hidden := slices.DeleteFunc(slices.Concat(u.Entries, u.Prose), passes)
	filtered := *u
	filtered.Entries, filtered.Prose = where(u.Entries, passes), where(u.Prose, passes)
	filtered.Had = where(u.Had, passes)
	filtered.Hidden = &Hidden{f, len(hidden), countWhere(hidden, Action.covers)}
	return &filtered
}

func (f Filter) takes(note *model.Note) bool {
	hasOne := func(wanted, own []string) bool {
		isWanted := func(value string) bool { return slices.Contains(wanted, value) }
		return len(wanted) == 0 || slices.ContainsFunc(own, isWanted)
	}
	hasDocument := len(f.Has) == 0 || slices.Contains(f.Has, "kep") && note.HasKEP() ||
		slices.Contains(f.Has, "docs") && note.HasDocs()
	return hasOne(f.Groups, note.GroupSlugs()) && hasOne(f.Labels, note.Labels) && hasDocument
}
