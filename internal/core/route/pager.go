package route

import "relnotes/internal/core/model"

// A page ends at whichever of these comes first, which keeps it smooth to scroll on a slow phone. Both measure the
// source, so that no change to the markup moves a note to another page.
const (
	maxPageItems       = 1000
	maxPageSourceBytes = 300_000
)

// pager spreads a sequence of items over pages.
type pager struct {
	page        int // counted from 0
	items, size int
}

// place returns the page for the next item.
func (p *pager) place(size int) int {
	full := p.size+size > maxPageSourceBytes || p.items == maxPageItems
	if full && p.items > 0 {
		p.page, p.items, p.size = p.page+1, 0, 0
	}
	p.size += size
	p.items++
	return p.page
}

// Split returns the notes of each page of a list. There is always a first page.
func Split(notes []*model.Note) [][]*model.Note {
	pages := [][]*model.Note{nil}
	var pager pager
	for _, note := range notes {
		page := pager.place(len(note.Markdown))
		if page == len(pages) {
			pages = append(pages, nil)
		}
		pages[page] = append(pages[page], note)
	}
	return pages
}

func paginate(release *model.Release) {
	var pager pager
	for _, section := range release.Sections {
		section.Page = pager.page
		if section.Folded() {
			continue
		}
		for i, item := range section.Items {
			if item.Note != nil {
				item.Note.Page = pager.place(len(item.Note.Markdown))
			} else {
				item.Prose.Page = pager.place(len(item.Prose.Markdown))
			}
			if i == 0 {
				section.Page = pager.page
			}
		}
	}
	release.Pages = pager.page + 1
}
