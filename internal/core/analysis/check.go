package analysis

import (
	"cmp"
	"slices"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
)

// checker holds an upgrade against the reader's files.
type checker struct {
	*Upgrade
	vocabulary *affect.Vocabulary
	inventory  *affect.Inventory
}

// check adds what depends on the reader's files, and moves what affects them to the top.
func (u *Upgrade) check(files []affect.File) {
	c := checker{Upgrade: u, vocabulary: affect.NewVocabulary(u.Project)}
	c.inventory, u.Checked = affect.Take(files, c.vocabulary.Programs), len(files) > 0
	if u.Checked {
		c.matchEntries()
	}
	c.findProse()
	c.findEvents()
	if u.Checked {
		c.findEarlier()
	}
	u.Unchecked = c.caveats()
}

func (c checker) matchEntries() {
	matches := parallel.Map(c.Entries, func(entry Entry) *affect.Match {
		mentions := c.vocabulary.Mentions(entry.Note.Change.Notes)
		for _, replaced := range entry.Replaced {
			mentions = append(mentions, c.vocabulary.Mentions(replaced.Change.Notes)...)
		}
		return c.inventory.Match(mentions)
	})
	for i, match := range matches {
		c.Entries[i].Match = match
	}
	slices.SortStableFunc(c.Entries, byUrgency)
}

// urgency orders what affects the reader: removals, required actions, deprecations, the rest. Then come the others.
func urgency(entry Entry) int {
	const removal, action, deprecation, named, unaffected = 0, 1, 2, 3, 4
	switch {
	case entry.Match == nil:
		return unaffected
	case entry.Match.Stance == affect.Removed:
		return removal
	case AsksForAction(entry.Note):
		return action
	case entry.Match.Stance == affect.Deprecated:
		return deprecation
	}
	return named
}

func byUrgency(a, b Entry) int {
	return cmp.Or(urgency(a)-urgency(b), cmp.Compare(TopicOf(a.Note), TopicOf(b.Note)))
}

// findProse lists a text that several releases repeat once, for the last of them.
func (c checker) findProse() {
	seen := map[string]bool{}
	for _, release := range c.Releases {
		for _, passage := range slices.Backward(Passages(release)) {
			entry := Entry{Note: passage.Note, IsProse: true}
			if c.Checked {
				entry.Match = c.inventory.Match(passage.Mentions(c.vocabulary))
			}
			if (passage.Listed || entry.Match != nil) && !seen[passage.Note.Plain] {
				seen[passage.Note.Plain] = true
				c.Prose = append(c.Prose, entry)
			}
		}
	}
	slices.Reverse(c.Prose)
	slices.SortStableFunc(c.Prose, byUrgency)
}

// Reported lists the events that an upgrade tells of, the most pressing first.
var Reported = []model.EventType{
	model.EventRemoved, model.EventDefaultOff, model.EventDefaultOn, model.EventLocked, model.EventDeprecated,
}

func (c checker) findEvents() {
	for _, row := range c.Project.Lifecycle.Events {
		if !slices.Contains(Reported, row.Type) {
			continue
		}
		event := Event{Event: row, Match: c.inventory.Match(affect.OfEvent(row))}
		switch timing := c.timingOf(row.Version); {
		case timing == InRange:
			c.Events = append(c.Events, event)
		case timing == Past && event.Match != nil && !row.Gate:
			c.EarlierEvents = append(c.EarlierEvents, event)
		}
	}
	for _, events := range [][]Event{c.Events, c.EarlierEvents} {
		slices.SortStableFunc(events, func(a, b Event) int {
			byType := slices.Index(Reported, a.Type) - slices.Index(Reported, b.Type)
			return cmp.Or(falseFirst(a.Match == nil, b.Match == nil), byType)
		})
	}
}
