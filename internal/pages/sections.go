package pages

import (
	"bytes"
	"strconv"
	"strings"

	"relnotes/internal/markdown"
	"relnotes/internal/model"
	"relnotes/internal/route"
)

// section is a heading with the pieces of HTML under it.
type section struct {
	id, title, link, note string
	level                 int // 2 to 4, or 0 for a caption
	pieces                []string
}

func (s section) appendTo(pieces []string) []string {
	h := html{new(bytes.Buffer)}
	level := strconv.Itoa(s.level)
	h.raw(`<section id="`, markdown.Escape(s.id), `" data-section="`, level, `">`)
	switch {
	case s.level > 0:
		h.raw("<h", level, ">")
		if h.link(s.title, s.link); s.note != "" {
			h.raw(" <small>", s.note, "</small>")
		}
		h.raw("</h", level, ">")
	case s.title != "":
		h.raw(`<p class="caption">`, markdown.Escape(s.title), "</p>")
	}
	return append(append(append(pieces, h.String()), s.pieces...), "</section>")
}

// sections returns the sections on one page of a release. One that began on an earlier page repeats its heading.
func (b *builder) sections(release *model.Release, number int) []string {
	var pieces []string
	level := 1
	for _, s := range release.Sections {
		if s.Folded() || s.Page > number {
			continue
		}
		entry := section{id: s.ID, title: s.Title, link: s.Link, pieces: b.items(s.Items, func(page int) bool { return page == number })}
		if s.Page < number {
			if len(entry.pieces) == 0 {
				continue
			}
			entry.note = "continued"
		}
		if s.Role != model.Caption && s.Title != "" {
			level = min(level+1, s.Depth+2, 4) // no level is skipped
			entry.level = level
		}
		pieces = entry.appendTo(pieces)
	}
	return pieces
}

func releaseAnchor(release *model.Release) string {
	return "v" + route.Segment(release.Version.String())
}

// byRelease returns notes in a section for each release.
func (b *builder) byRelease(notes []*model.Note, level int) []string {
	var pieces []string
	for release, own := range model.ByRelease(notes) {
		pieces = section{releaseAnchor(release), release.Version.String(), release.URL, release.Date, level, b.list(own, false)}.appendTo(pieces)
	}
	return pieces
}

func outlineEntry(title, address string, notes int, inner bool) string {
	h := html{new(bytes.Buffer)}
	if inner {
		h.raw(`<li class="inner">`)
	} else {
		h.raw("<li>")
	}
	h.raw(`<a href="`, href(address), `">`, markdown.Escape(title))
	if notes > 0 {
		h.raw(" <small>", grouped(notes), "</small>")
	}
	h.raw("</a></li>")
	return h.String()
}

// outline lists a release's outer headings, and the next level too where that stays short.
func outline(release *model.Release, number int) []string {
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
	pieces := make([]string, len(all))
	for i, e := range all {
		address := "#" + e.section.ID
		if e.section.Page != number {
			address = route.Section(release, e.section)
		}
		pieces[i] = outlineEntry(e.section.Title, address, e.notes, e.section.Depth > 0)
	}
	return pieces
}
