package analysis

import (
	"slices"

	"relnotes/internal/core/affect"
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
		return entry.IsAction()
	}
	return entry.Note.IsSecurity() || slices.ContainsFunc(entry.Note.Change.Notes, (*model.Note).IsSecurity)
}

// IsAction reports whether an entry is one to tick off: it asks for action, or it removes what the reader's files use.
func (e Entry) IsAction() bool {
	return AsksForAction(e.Note) || e.Match != nil && e.Match.Stance == affect.Removed
}

// IsAction reports whether an event removes what the reader's files use.
func (e Event) IsAction() bool { return e.Match != nil && e.Type == model.EventRemoved }

func fallsDue(entry Entry) bool { return entry.Due == InRange }

// mayFallDue reports whether what an earlier note announces may happen in this upgrade. Removals often come
// later than announced, or were never given a version, but they do not come within a release line.
func (u *Upgrade) mayFallDue(entry Entry) bool {
	return entry.Due == InRange || entry.Due != Later && u.From.Version.Line() != u.To.Version.Line()
}

// Count returns how many things in an upgrade give cause for a concern.
func (u *Upgrade) Count(concern Concern) int {
	count := countWhere(u.Entries, concern.covers) + countWhere(u.Prose, concern.covers)
	switch concern {
	case Action:
		count += len(u.SilentMajors) + countWhere(u.Earlier, fallsDue)
		count += countWhere(slices.Concat(u.Events, u.EarlierEvents), Event.IsAction)
	case Security:
		count += countWhere(u.Lacks, losesFix) + countWhere(u.Advisories, u.isNews)
	case Affected:
		count += countWhere(u.Earlier, u.mayFallDue)
		count += countWhere(u.Events, func(event Event) bool { return event.Match != nil })
		count += countWhere(u.EarlierEvents, Event.IsAction)
	}
	return count
}

// losesFix reports whether an upgrade takes a security fix away.
func losesFix(lack Lack) bool { return lack.Arrives != nil && lack.Note.IsSecurity() }

// isNews reports whether the upgrade changes whether an advisory applies, and none of its notes names that advisory.
func (u *Upgrade) isNews(advisory Advisory) bool {
	isOwnID := func(id string) bool { return id == advisory.ID || slices.Contains(advisory.Aliases, id) }
	namesIt := func(entry Entry) bool { return slices.ContainsFunc(entry.Note.Advisories, isOwnID) }
	isNamed := slices.ContainsFunc(u.Entries, namesIt) || slices.ContainsFunc(u.Prose, namesIt)
	return advisory.Status != Remains && !isNamed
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
	if slices.Contains(concerns, Security) {
		only.Lacks = where(u.Lacks, losesFix)
	} else {
		only.Advisories = nil
	}
	if !slices.Contains(concerns, Action) {
		only.Guides = nil
	}
	switch {
	case slices.Contains(concerns, Affected):
	case slices.Contains(concerns, Action):
		// An API of the reader's that goes away asks for action, whether or not a note says so.
		only.Events, only.EarlierEvents = where(u.Events, Event.IsAction), where(u.EarlierEvents, Event.IsAction)
		only.Earlier = where(u.Earlier, fallsDue)
	default:
		only.Events, only.EarlierEvents, only.Earlier = nil, nil, nil
	}
	return &only
}
