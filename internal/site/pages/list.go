package pages

import (
	"slices"
	"sort"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
)

const (
	// notesInList cuts a long list into several, so that the browser can skip those out of view.
	notesInList = 30
	// It does so on a page with more than longPage notes, for the lists of longList or more, whose height it can guess.
	longPage, longList = 150, 10
)

// writeList writes notes as a list. With anchors, each answers to its id and its aliases.
func (b *builder) writeList(h html, notes []*model.Note, anchors bool) {
	for some := range slices.Chunk(notes, notesInList) {
		if len(some) >= longList {
			h.raw(`<ul class="notes many">`)
		} else {
			h.raw(`<ul class="notes">`)
		}
		for _, note := range some {
			openNote(h, note, anchors)
			h.shared(b.notes[note.Number])
			h.raw("</li>")
		}
		h.raw("</ul>")
	}
}

func openNote(h html, note *model.Note, anchors bool) {
	h.raw(`<li class="note`)
	if note.Blank() {
		h.raw(" blank")
	}
	if anchors {
		h.raw(`" id="`, markdown.Escape(note.ID))
	}
	h.raw(`" data-kind="`, string(note.Kind))
	separator := `" data-groups="`
	for _, group := range note.Groups {
		h.raw(separator, markdown.Escape(group.Slug))
		separator = " "
	}
	h.raw(`">`)
	for _, alias := range note.Aliases {
		if anchors {
			h.raw(`<span class="alias" id="`, markdown.Escape(alias), `"></span>`)
		}
	}
}

// items returns a section's notes and prose.
func (b *builder) items(items []model.Item) fragment {
	if len(items) == 0 {
		return nil
	}
	return func(h html) {
		run := make([]*model.Note, 0, len(items))
		for _, item := range items {
			if item.Note != nil {
				run = append(run, item.Note)
				continue
			}
			b.writeList(h, run, true)
			run = run[:0]
			h.raw(`<div class="prose">`)
			b.linkText(h, item.Prose.HTML, item.Prose.Source.File)
			h.raw("</div>")
		}
		b.writeList(h, run, true)
	}
}

// onPage returns the items of one page, from a list that is in the order of its pages.
func onPage[T any](items []T, number int, pageOf func(T) int) []T {
	start := func(number int) int {
		return sort.Search(len(items), func(i int) bool { return pageOf(items[i]) >= number })
	}
	return items[start(number):start(number+1)]
}
