package analysis

import (
	"slices"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/meaning"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/version"
)

// Announcement is a note or a passage that deprecates or removes something.
type Announcement struct {
	Note     *model.Note
	IsProse  bool
	Mentions []affect.Mention
}

// Announcements returns those of some releases, in their order. A note that a final release replaces is left out.
func Announcements(
	newestFirst []*model.Release, vocabulary *affect.Vocabulary, replacements map[*model.Note]*model.Note,
) []Announcement {
	// revivedIn gives, for each name, the order of the last release that takes its deprecation back.
	revivedIn := map[string]int{}
	for _, release := range newestFirst {
		for _, note := range release.Notes {
			for _, key := range vocabulary.Revived(note) {
				revivedIn[key] = max(revivedIn[key], release.Order)
			}
		}
	}
	return slices.Concat(parallel.Map(newestFirst, func(release *model.Release) []Announcement {
		var found []Announcement
		add := func(note *model.Note, isProse bool, mentions []affect.Mention) {
			lasting := affect.Lasting(withLaterDues(mentions, release))
			lasting = slices.DeleteFunc(lasting, func(m affect.Mention) bool { return revivedIn[m.Key] > release.Order })
			if len(lasting) > 0 && replacements[note] == nil {
				found = append(found, Announcement{note, isProse, lasting})
			}
		}
		for _, passage := range Passages(release) {
			add(passage.Note, true, passage.Mentions(vocabulary))
		}
		for _, note := range release.Notes {
			if meaning.MayRetire(note) {
				add(note, false, vocabulary.Mentions([]*model.Note{note}))
			}
		}
		return found
	})...)
}

// withLaterDues keeps a due version only if it is later than the note: "removed in 1.26" in 1.26 announces nothing.
func withLaterDues(mentions []affect.Mention, release *model.Release) []affect.Mention {
	mentions = slices.Clone(mentions)
	for i, mention := range mentions {
		if mention.Due == "" {
			continue
		}
		due, ok := version.Parse(mention.Due, version.Semantic)
		if !ok || version.CompareNumbers(due, release.Version) <= 0 {
			mentions[i].Due = ""
		}
	}
	return mentions
}

// findEarlier lists each change once, in its last wording: those that fall due first, and then the newest.
func (c checker) findEarlier() {
	seen := map[*model.Change]bool{}
	for _, entry := range c.Entries {
		seen[entry.Note.Change] = entry.Match != nil
	}
	had := where(c.Project.Releases, func(release *model.Release) bool { return c.had[release] })
	for _, announcement := range Announcements(had, c.vocabulary, Replacements(c.Project.Releases)) {
		entry := Entry{Note: announcement.Note, IsProse: announcement.IsProse}
		if seen[entry.Note.Change] {
			continue
		}
		entry.Match = c.inventory.Match(announcement.Mentions)
		if entry.Match == nil {
			continue
		}
		seen[entry.Note.Change] = true
		if due, ok := version.Parse(entry.Match.Due, version.Semantic); ok {
			entry.Due = c.timingOf(due)
		}
		c.Earlier = append(c.Earlier, entry)
	}
	slices.SortStableFunc(c.Earlier, func(a, b Entry) int { return falseFirst(a.Due != InRange, b.Due != InRange) })
}
