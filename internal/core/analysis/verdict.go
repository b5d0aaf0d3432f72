package analysis

import (
	"slices"

	"relnotes/internal/core/model"
)

// Concern is a reason to look closer at an upgrade, and to stop a pipeline.
type Concern string

// The concerns.
const (
	Affected Concern = "affected"
	Action   Concern = "action"
	Security Concern = "security"
)

func (c Concern) covers(entry Entry) bool {
	switch c {
	case Affected:
		return entry.Match != nil
	case Action:
		return entry.Note.ActionRequired
	}
	return entry.Note.IsSecurity() || slices.ContainsFunc(entry.Note.Change.Notes, (*model.Note).IsSecurity)
}

// mayFallDue reports whether what an earlier note announces may happen in this upgrade. Removals often come
// later than announced, or were never given a version, but they do not come within a release line.
func (u *Upgrade) mayFallDue(entry Entry) bool {
	return entry.Due == InRange || entry.Due != Later && u.From.Version.Line() != u.To.Version.Line()
}

// Count returns how many things in an upgrade give cause for a concern.
func (u *Upgrade) Count(concern Concern) int {
	count := countWhere(u.Entries, concern.covers) + countWhere(u.Prose, concern.covers)
	if concern == Security {
		// An upgrade may also take a fix away.
		count += countWhere(u.Lacks, func(lack Lack) bool { return lack.Arrives != nil && lack.Note.IsSecurity() })
	}
	if concern != Affected {
		return count
	}
	count += countWhere(u.Earlier, u.mayFallDue)
	count += countWhere(u.Events, func(event Event) bool { return event.Match != nil })
	return count + countWhere(u.EarlierEvents, func(event Event) bool { return event.Type == model.EventRemoved })
}

// Matches returns how many notes, passages and rows name something in the reader's files, whenever it falls due.
func (u *Upgrade) Matches() int {
	only := u.Only(Affected)
	return len(only.Entries) + len(only.Prose) + len(only.Events) + len(only.Earlier) + len(only.EarlierEvents)
}

func countWhere[T any](items []T, test func(T) bool) int { return len(where(items, test)) }

func where[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}

// Only returns the upgrade without what gives no cause for any of the concerns. Its warnings and caveats stay.
func (u *Upgrade) Only(concerns ...Concern) *Upgrade {
	wanted := func(entry Entry) bool {
		return slices.ContainsFunc(concerns, func(concern Concern) bool { return concern.covers(entry) })
	}
	only := *u
	only.Entries, only.Prose = where(u.Entries, wanted), where(u.Prose, wanted)
	only.Had, only.Lacks, only.Moves = nil, nil, nil
	only.Events = where(u.Events, func(event Event) bool { return event.Match != nil })
	if !slices.Contains(concerns, Affected) {
		// An API of the reader's that goes away asks for action, whether or not a note says so.
		isRemoval := func(event Event) bool { return event.Type == model.EventRemoved }
		only.Events, only.EarlierEvents = where(only.Events, isRemoval), where(u.EarlierEvents, isRemoval)
		only.Earlier = where(u.Earlier, func(entry Entry) bool { return entry.Due == InRange })
	}
	return &only
}
