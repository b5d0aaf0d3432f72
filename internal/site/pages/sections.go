package pages

import (
	"strconv"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/input/markdown"
)

// section is a heading with what stands under it.
type section struct {
	id, title, link, note string
	level                 int // 2 to 4, or 0 for a caption
	body                  fragment
}

func writeSection(h html, s section) {
	level := strconv.Itoa(s.level)
	h.raw(`<section id="`, markdown.Escape(s.id), `" data-section="`, level, `">`)
	switch {
	case s.level > 0:
		h.raw("<h", level, ">")
		if h.link(s.link, s.title); s.note != "" {
			h.raw(" <small>", s.note, "</small>")
		}
		h.raw("</h", level, ">")
	case s.title != "":
		writeCaption(h, s.title)
	}
	if s.body != nil {
		s.body(h)
	}
	h.raw("</section>")
}

func writeCaption(h html, title string) { h.raw(`<p class="caption">`, markdown.Escape(title), "</p>") }

// sections returns the sections on one page of a release. One that began on an earlier page repeats its heading.
func (b *builder) sections(release *model.Release, number int) fragment {
	var sections []section
	level := 1
	for _, s := range release.Sections {
		if s.Folded() || s.Page > number {
			continue
		}
		entry := section{id: s.ID, title: s.Title, link: s.Link, body: b.items(onPage(s.Items, number, model.Item.Page))}
		if s.Page < number {
			if entry.body == nil {
				continue
			}
			entry.note = "continued"
		}
		if s.Role != model.Caption && s.Title != "" {
			level = min(level+1, s.Depth+2, 4) // no level is skipped
			entry.level = level
		}
		sections = append(sections, entry)
	}
	return each(sections, writeSection)
}

func releaseAnchor(release *model.Release) string {
	return "v" + route.Segment(release.Version.String())
}

// byRelease returns notes in a section for each release.
func (b *builder) byRelease(notes []*model.Note, level int) fragment {
	var sections []section
	for release, own := range model.ByRelease(notes) {
		sections = append(sections, section{releaseAnchor(release), release.Version.String(), release.URL, release.Date, level, func(h html) { b.writeList(h, own, false) }})
	}
	return each(sections, writeSection)
}
