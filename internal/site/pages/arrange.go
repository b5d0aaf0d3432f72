package pages

import (
	"slices"
	"sort"

	"relnotes/internal/core/model"
)

// deepestHeading is the level of the smallest heading on a page.
const deepestHeading = 4

// minNotesForHeadings is how many notes a release needs before headings by kind help more than they clutter.
const minNotesForHeadings = 6

// readingOrder lists the kinds as a reader wants them: what is pressing, then what is new, then the rest.
var readingOrder = []model.Kind{
	model.Security, model.Removal, model.Feature, model.APIChange, model.Deprecation, model.Performance, model.Bug,
	model.KnownIssue, model.Other, model.Documentation, model.DependencyChange,
}

func isPressing(note *model.Note) bool {
	return note.IsSecurity() || note.ActionRequired || note.MayBreak
}

// isChore reports whether a note can be folded away without hiding anything that a user must know.
func isChore(note *model.Note) bool { return note.Chore && !isPressing(note) }

// shelfOf returns the kind that a note is listed under.
func shelfOf(note *model.Note) model.Kind {
	if note.IsSecurity() {
		return model.Security
	}
	return note.Kind
}

// priority is lower for a note that matters more.
func priority(note *model.Note) int {
	switch {
	case note.IsSecurity():
		return -3
	case note.ActionRequired:
		return -2
	case note.MayBreak:
		return -1
	case isChore(note), note.Blank():
		return len(readingOrder)
	}
	return slices.Index(readingOrder, note.Kind)
}

func byPriority(notes []*model.Note) []*model.Note {
	compare := func(a, b *model.Note) int { return priority(a) - priority(b) }
	return slices.SortedStableFunc(slices.Values(notes), compare)
}

// sectionsOf returns the sections on one page of a release, in the order in which the page shows them.
func (b *builder) sectionsOf(release *model.Release, page int) []section {
	sections := b.writtenSections(release, page)
	if release.Pages > 1 {
		return sections
	}
	return sortLoneList(sections)
}

// writtenSections returns the sections on one page of a release, in its authors' order.
func (b *builder) writtenSections(release *model.Release, page int) []section {
	var sections []section
	level := 1
	for _, written := range sectionsOn(release, page) {
		if b.leftovers()[written] {
			continue
		}
		items, continued := onPage(written.Items, page, model.Item.Page), written.Page < page
		part := Part{ID: written.ID, Title: b.words.Heading(written), Link: written.Link, Continued: continued}
		if written.Role != model.Caption && written.Title != "" {
			level = min(level+1, written.Depth+2, deepestHeading) // no level is skipped
			part.Level = level
			notes := notesIn(items)
			part.OneKind = haveOneKind(notes)
			part.Chores = len(notes) > 0 && !slices.ContainsFunc(notes, isNews)
		}
		sections = append(sections, section{part, items})
	}
	if !slices.ContainsFunc(release.Notes, isNews) {
		for i := range sections {
			sections[i].Chores = false // or the page would show nothing
		}
	}
	return sections
}

// leftoversOf finds the headings that a template gives each release, where nothing was written under them.
// An empty "Breaking changes" would seem to head what follows it.
func leftoversOf(project *model.Project) map[*model.Section]bool {
	isUsed := map[string]bool{}
	var empty []*model.Section
	for _, release := range project.Releases {
		for i, s := range release.Sections {
			headsOthers := i+1 < len(release.Sections) && release.Sections[i+1].Depth > s.Depth
			if len(s.Items) > 0 {
				isUsed[s.Title] = true
			} else if !headsOthers && s.Role == model.Body {
				empty = append(empty, s)
			}
		}
	}
	leftovers := map[*model.Section]bool{}
	for _, s := range empty {
		leftovers[s] = isUsed[s.Title]
	}
	return leftovers
}

// sectionsOn leaves out the folded sections. A later page opens with the headings that its first items stand under.
func sectionsOn(release *model.Release, page int) []*model.Section {
	var above, here []*model.Section
	for _, written := range release.Sections {
		if written.Folded() || written.Page > page {
			continue
		}
		if len(here) == 0 {
			above = slices.DeleteFunc(above, func(outer *model.Section) bool { return outer.Depth >= written.Depth })
		}
		switch {
		case written.Page == page || len(onPage(written.Items, page, model.Item.Page)) > 0:
			here = append(here, written)
		case written.Role != model.Caption && written.Title != "":
			above = append(above, written)
		}
	}
	return append(above, here...)
}

func isNews(note *model.Note) bool { return !isChore(note) }

func haveOneKind(notes []*model.Note) bool {
	differs := func(note *model.Note) bool { return note.Kind != notes[0].Kind || note.KindInferred }
	return !slices.ContainsFunc(notes, differs)
}

// sortLoneList orders a release by kind if its author gave it no order: all its notes are one list in one section.
func sortLoneList(sections []section) []section {
	hasNotes := func(s section) bool { return slices.ContainsFunc(s.items, isNote) }
	at := slices.IndexFunc(sections, hasNotes)
	if at < 0 || slices.ContainsFunc(sections[at+1:], hasNotes) {
		return sections
	}
	lone := sections[at]
	notes := notesIn(lone.items)
	start := slices.IndexFunc(lone.items, isNote)
	end := start + len(notes)
	if !isNote(lone.items[end-1]) || len(notesIn(lone.items[start:end])) < len(notes) {
		return sections // prose between notes says what the next ones are about
	}
	shelves := byKind(notes, min(max(lone.Level+1, 2), deepestHeading))
	after := lone.items[end:]
	lone.items = lone.items[:start:start]
	if shelves[0].Kind == "" {
		lone.items = append(lone.items, shelves[0].items...)
		shelves = shelves[1:]
	}
	if len(shelves) == 0 {
		lone.items = append(lone.items, after...)
	} else if len(after) > 0 {
		shelves = append(shelves, section{items: after})
	}
	return slices.Concat(sections[:at], []section{lone}, shelves, sections[at+1:])
}

func isNote(item model.Item) bool { return item.Note != nil }

// byKind returns notes in the order of their priority, with the chores apart. A first section without a kind has
// no heading: its notes are few, or all of one kind.
func byKind(notes []*model.Note, level int) []section {
	notes = byPriority(notes)
	news := slices.DeleteFunc(slices.Clone(notes), isChore)
	if len(news) == 0 {
		return []section{{items: itemsOf(notes)}}
	}
	var sections []section
	for _, kind := range readingOrder {
		own := slices.DeleteFunc(slices.Clone(news), func(note *model.Note) bool { return shelfOf(note) != kind })
		if len(own) > 0 {
			part := Part{ID: "kind--" + string(kind), Level: level, Kind: kind, OneKind: true}
			sections = append(sections, section{part, itemsOf(own)})
		}
	}
	if len(sections) == 1 || len(news) < minNotesForHeadings {
		sections = []section{{items: itemsOf(news)}}
	}
	if len(news) < len(notes) {
		part := Part{ID: "kind--chores", Level: level, Chores: true}
		sections = append(sections, section{part, itemsOf(slices.DeleteFunc(notes, isNews))})
	}
	return sections
}

// onPage returns the items of one page, from a list that is in the order of its pages.
func onPage[T any](items []T, page int, pageOf func(T) int) []T {
	start := func(page int) int {
		return sort.Search(len(items), func(i int) bool { return pageOf(items[i]) >= page })
	}
	return items[start(page):start(page+1)]
}
