package pages

import (
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// allowance is an amount of a release: a number of notes, and the bytes of its plain text.
type allowance struct{ notes, bytes int }

// A stream shows a release whole if it is within wholeEntry. Of a longer one it shows as much, after what openingProse
// allows of the prose that it opens with.
var (
	wholeEntry   = allowance{notes: 30, bytes: 9000}
	openingProse = allowance{bytes: 3000}
)

// maxTeaserRunes is how much is shown of prose that is too long for a stream.
const maxTeaserRunes = 400

// Entry is one release in a stream, or the releases that a monorepo made on one day.
type Entry struct {
	ID  string `json:"id"`
	URL string `json:"url,omitempty"`
	// Project names the release's project, in a stream of several.
	Project string `json:"project,omitempty"`
	Release
	Security bool `json:"security,omitempty"`
	Action   bool `json:"action,omitempty"`
	// KindsInferred is set when only its wording tells the kind of a note that is shown.
	KindsInferred bool `json:"kinds_inferred,omitempty"`
	// Teaser is the start of the release's prose, if none of it fits.
	Teaser string `json:"teaser,omitempty"`
	Body
	// Abridged is set when the body leaves something out. KindCounts then sums up all the notes.
	Abridged   bool        `json:"abridged,omitempty"`
	KindCounts []KindCount `json:"kind_counts,omitempty"`
	// Packages are a monorepo's releases that have news, and Bumps those that only follow their dependencies.
	Packages []*Link `json:"packages,omitempty"`
	Bumps    []*Link `json:"bumps,omitempty"`
}

func (b *builder) entry(release *model.Release) *Entry {
	marks := marksOf(release)
	entry := &Entry{URL: release.URL[1:], Release: releaseOf(release), Security: marks.Security, Action: marks.Action}
	sections := captioned(release, b.sectionsOf)
	foldUpkeep(sections)
	if len(release.Notes) > 0 && (shipment{release, b}).isBump() {
		sections = []section{{Part{Kind: model.DependencyChange, Chores: true, OneKind: true}, itemsOf(release.Notes)}}
	}
	if wholeEntry.covers(sections) {
		entry.Body = b.body(pressingFirst(sections))
	} else {
		entry.Abridged, entry.KindCounts = true, kindCounts(release.Notes)
		entry.Body = b.body(summaryOf(captioned(release, b.writtenSections)))
		if len(entry.Parts) == 0 && (release.Post == nil || release.Post.Description == "") {
			entry.Teaser = teaser(sections)
		}
	}
	entry.KindsInferred = infersKinds(entry.shown)
	return entry
}

// captioned returns the sections of all a release's pages, as an entry has them.
func captioned(release *model.Release, ofPage func(*model.Release, int) []section) []section {
	var sections []section
	for page := range release.Pages {
		sections = append(sections, ofPage(release, page)...)
	}
	return withCaptions(sections)
}

// withCaptions turns a release's headings into the captions of an entry. One that has nothing directly under it
// goes, and is named in the captions below it.
func withCaptions(sections []section) []section {
	var kept []section
	var above []Part
	for _, s := range sections {
		if s.Level > 0 {
			above = slices.DeleteFunc(above, func(part Part) bool { return part.Level >= s.Level })
		}
		if len(s.items) == 0 {
			if s.Level > 0 {
				above = append(above, s.Part)
			}
			continue
		}
		part := Part{Kind: s.Kind, Chores: s.Chores, OneKind: s.OneKind}
		if s.Title != "" {
			var titles []string
			for _, outer := range above {
				titles = append(titles, outer.Title)
			}
			part.Title = strings.Join(append(titles, s.Title), " › ")
		}
		kept = append(kept, section{part, s.items})
	}
	return kept
}

// foldUpkeep folds the sections about documentation and dependencies, as long as something else is left to read.
func foldUpkeep(sections []section) {
	matters := func(item model.Item) bool {
		note := item.Note
		if note == nil || isPressing(note) {
			return true
		}
		return note.Kind != model.Documentation && note.Kind != model.DependencyChange
	}
	isWorthReading := func(s section) bool { return !s.Chores && slices.ContainsFunc(s.items, matters) }
	if !slices.ContainsFunc(sections, isWorthReading) {
		return
	}
	for i, s := range sections {
		hasCaption := s.Title != "" || s.Kind != ""
		sections[i].Chores = s.Chores || hasCaption && !isWorthReading(s)
	}
}

// take subtracts an item, and reports whether it was within the allowance.
func (a *allowance) take(item model.Item) bool {
	text, _ := item.Text()
	a.bytes -= len(text.Plain)
	if item.Note != nil {
		a.notes--
	}
	return a.notes >= 0 && a.bytes >= 0
}

// covers does not count folded chores, as long as there are no more of those than it allows of other notes.
func (a allowance) covers(sections []section) bool {
	chores := a
	for _, s := range sections {
		account := &a
		if s.Chores {
			account = &chores
		}
		for _, item := range s.items {
			if !account.take(item) {
				return false
			}
		}
	}
	return true
}

// summaryOf keeps the prose that a release opens with, then what breaks or is a security fix, and then as many of the
// other notes as there is room for, in their authors' order.
func summaryOf(sections []section) []section {
	var items []model.Item
	for _, s := range sections {
		items = append(items, s.items...)
	}
	left := openingProse
	opening := slices.IndexFunc(items, func(item model.Item) bool { return item.Note != nil || !left.take(item) })
	if opening < 0 {
		opening = len(items)
	}
	var pressing, others []*model.Note
	for _, note := range notesIn(items) {
		switch {
		case isPressing(note):
			pressing = append(pressing, note)
		case isNews(note) && !note.Blank():
			others = append(others, note)
		}
	}
	if len(pressing)+len(others) == 0 {
		others = notesIn(items)
	}
	fitting := wholeEntry.first(itemsOf(append(byPriority(pressing), others...)))
	lead := 0
	for lead < len(fitting) && isPressing(fitting[lead].Note) {
		lead++
	}
	summary := only(sections, items[:opening])
	if lead > 0 {
		summary = append(summary, section{items: fitting[:lead]})
	}
	return joinCaptions(append(summary, only(sections, fitting[lead:])...))
}

// first returns the first items that are within the allowance together. It passes over one that is not even alone.
func (a allowance) first(items []model.Item) []model.Item {
	var fitting []model.Item
	left := a
	for _, item := range items {
		if alone := a; !alone.take(item) {
			continue
		}
		if !left.take(item) {
			break
		}
		fitting = append(fitting, item)
	}
	return fitting
}

// only returns the sections that have some of the chosen items, with no others.
func only(sections []section, chosen []model.Item) []section {
	var kept []section
	for _, s := range sections {
		s.items = slices.DeleteFunc(slices.Clone(s.items), func(item model.Item) bool {
			return !slices.Contains(chosen, item)
		})
		if len(s.items) > 0 {
			kept = append(kept, s)
		}
	}
	return kept
}

// joinCaptions makes one section of neighbours that have the same caption.
func joinCaptions(sections []section) []section {
	var joined []section
	for _, s := range sections {
		if last := len(joined) - 1; last >= 0 && s.Title != "" && joined[last].Title == s.Title {
			joined[last].items = append(joined[last].items, s.items...)
			continue
		}
		joined = append(joined, s)
	}
	return joined
}

func teaser(sections []section) string {
	if len(sections) == 0 {
		return ""
	}
	text, _ := sections[0].items[0].Text()
	return shorten(text.Plain, maxTeaserRunes)
}

// pressingFirst orders sections by their most pressing note. Prose explains what follows it, so nothing moves past a
// section that has any.
func pressingFirst(sections []section) []section {
	best := func(s section) int {
		least := len(readingOrder)
		for _, item := range s.items {
			least = min(least, priority(item.Note))
		}
		return least
	}
	start := 0
	for end := 0; end <= len(sections); end++ {
		if end == len(sections) || len(notesIn(sections[end].items)) < len(sections[end].items) {
			slices.SortStableFunc(sections[start:end], func(a, b section) int { return best(a) - best(b) })
			start = end + 1
		}
	}
	return sections
}
