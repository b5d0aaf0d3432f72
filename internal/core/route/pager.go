package route

import "relnotes/internal/core/model"

// A page ends at whichever of these comes first. They keep it well under
// 1 MB, and smooth to scroll on a slow phone.
const (
	pageBytes = 640_000
	pageItems = 1500
)

// Pager spreads a sequence of items over pages.
type Pager struct {
	Page         int // counted from 0
	bytes, items int
}

// Place returns the page for the next item, whose HTML has about size bytes.
func (p *Pager) Place(size int) int {
	if p.items > 0 && (p.bytes+size > pageBytes || p.items == pageItems) {
		*p = Pager{Page: p.Page + 1}
	}
	p.bytes += size
	p.items++
	return p.Page
}

// weightOf estimates the bytes that a note takes on a page.
func weightOf(note *model.Note) int {
	weight := 250 + len(note.HTML)*5/4 + 100*(len(note.Authors)+len(note.Groups))
	for _, link := range note.Links {
		weight += 20 + len(link.URL) + len(link.Label)
	}
	if note.Symbol != nil {
		weight += 100
	}
	return weight
}

func paginate(release *model.Release) {
	var pager Pager
	for _, section := range release.Sections {
		section.Page = pager.Page
		if section.Folded() {
			continue
		}
		for i, item := range section.Items {
			if item.Note != nil {
				item.Note.Page = pager.Place(weightOf(item.Note))
			} else {
				item.Prose.Page = pager.Place(len(item.Prose.HTML))
			}
			if i == 0 {
				section.Page = pager.Page
			}
		}
	}
	release.Pages = pager.Page + 1
}
