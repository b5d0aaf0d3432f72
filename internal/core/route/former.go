package route

import "relnotes/internal/core/model"

// The first release of relnotes ended a page by an estimate of its markup. Readers' links lead to the pages that
// notes had then, so this file works those out, to forward from them. It decides no page, and must not change.

func formerPager() *pager { return &pager{maxItems: 1500, maxSize: 640_000} }

func formerWeight(item model.Item) int {
	note := item.Note
	if note == nil {
		return len(item.Prose.HTML)
	}
	weight := 250 + len(note.HTML)*5/4 + 100*(len(note.Authors)+len(note.Groups))
	for _, link := range note.Links {
		weight += 20 + len(link.URL) + len(link.Label)
	}
	if note.Symbol != nil {
		weight += 100
	}
	return weight
}

// Move is an anchor that a page once had, and the URL that it has now.
type Move struct{ Anchor, URL string }

// Moves returns, for each page that a release once had, the anchors that are now on another.
func Moves(release *model.Release) [][]Move {
	moves := [][]Move{nil}
	move := func(from, to int, anchor string) {
		for len(moves) <= from {
			moves = append(moves, nil)
		}
		if from != to {
			moves[from] = append(moves[from], Move{anchor, Paged(release.URL, to) + "#" + anchor})
		}
	}
	pager := formerPager()
	folds := map[string]bool{DependenciesAnchor: len(release.Dependencies) > 0}
	for _, section := range release.Sections {
		if section.Folded() {
			folds[section.ID] = true
			continue
		}
		start := pager.page
		for i, item := range section.Items {
			page := pager.place(formerWeight(item))
			if i == 0 {
				start = page
			}
			if item.Note != nil {
				move(page, item.Note.Page, item.Note.ID)
				for _, alias := range item.Note.Aliases {
					move(page, item.Note.Page, alias)
				}
			}
		}
		// A section's heading is repeated, with its anchor, on each page that it goes on to.
		for page := start; page <= pager.page; page++ {
			if !spans(section, page) {
				move(page, section.Page, section.ID)
			}
		}
	}
	for _, anchor := range []string{DependenciesAnchor, DownloadsAnchor} {
		if folds[anchor] {
			move(pager.page, release.Pages-1, anchor)
		}
	}
	return moves
}

func spans(section *model.Section, page int) bool {
	last := section.Page
	if len(section.Items) > 0 {
		last = section.Items[len(section.Items)-1].Page()
	}
	return section.Page <= page && page <= last
}

// FormerPages returns how many pages a group's list of notes once had, or more.
func FormerPages(notes []*model.Note) int {
	// A note's links to other releases counted too, but no estimate of them was kept.
	const margin = 200
	pager := formerPager()
	for _, note := range notes {
		pager.place(formerWeight(model.Item{Note: note}) + margin)
	}
	return pager.page + 1
}
