package pages

import (
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/input/markdown"
)

// outlineEntry is one line of "On this page".
type outlineEntry struct {
	title, address string
	notes          int
	inner          bool
}

func writeOutlineEntry(h html, entry outlineEntry) {
	if entry.inner {
		h.raw(`<li class="inner">`)
	} else {
		h.raw("<li>")
	}
	h.openLink(entry.address)
	h.raw(markdown.Escape(entry.title))
	if entry.notes > 0 {
		h.raw(" <small>", grouped(entry.notes), "</small>")
	}
	h.raw("</a></li>")
}

// outlineByRelease lists the sections of byRelease.
func outlineByRelease(notes []*model.Note) fragment {
	var entries []outlineEntry
	for release, own := range model.ByRelease(notes) {
		entries = append(entries, outlineEntry{release.Version.String(), "#" + releaseAnchor(release), len(own), false})
	}
	return each(entries, writeOutlineEntry)
}

// outline lists a release's outer headings, and the next level too where that stays short.
func outline(release *model.Release, number int) fragment {
	const longest = 200
	type entry struct {
		section *model.Section
		notes   int
	}
	var outer, all []*entry
	for _, s := range release.Sections {
		if s.Folded() || s.Role == model.Caption || s.Title == "" {
			continue
		}
		if s.Depth <= 1 && !strings.HasPrefix(s.Title, "(") {
			all = append(all, &entry{section: s})
		}
		if s.Depth == 0 || len(outer) == 0 {
			outer = append(outer, &entry{section: s})
		}
		for _, item := range s.Items {
			if item.Note != nil && len(all) > 0 {
				all[len(all)-1].notes++
				outer[len(outer)-1].notes++
			}
		}
	}
	if len(all) > longest {
		all = outer[:min(len(outer), 2*longest)]
	}
	return each(all, func(h html, e *entry) {
		address := "#" + e.section.ID
		if e.section.Page != number {
			address = route.Section(release, e.section)
		}
		writeOutlineEntry(h, outlineEntry{e.section.Title, address, e.notes, e.section.Depth > 0})
	})
}
