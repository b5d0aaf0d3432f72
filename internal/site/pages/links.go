package pages

import (
	"slices"

	"relnotes/internal/core/route"
)

// oldAnchors leads from the anchors of the changelog's own page to the releases, where the overview has no such anchor.
func (b *builder) oldAnchors(stream Stream) []Moved {
	var moved []Moved
	for _, old := range route.OldAnchors(b.project) {
		isTaken := slices.ContainsFunc(stream.Entries, func(entry *Entry) bool { return entry.ID == old.Anchor })
		if !isTaken {
			moved = append(moved, Moved{old.Anchor, old.URL[1:]})
		}
	}
	return moved
}

// releasedPages returns the page that sends on the links into an Unreleased section that has been released.
func (b *builder) releasedPages() []*Page {
	url := route.Released(b.project)
	if url == "" {
		return nil
	}
	return []*Page{b.forward(url, b.project.Name, route.Project(b.project))}
}
