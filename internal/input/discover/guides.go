package discover

import (
	"context"
	"io/fs"
	"maps"
	"path/filepath"

	"relnotes/internal/input/layout"
)

// guidesIn returns the files in and below root that are named as upgrade guides, the nearest first.
func guidesIn(root string) []*candidate {
	var found []*candidate
	layout.Walk(root, func(dir string, entries []fs.DirEntry) {
		for _, entry := range entries {
			if entry.IsDir() || !layout.GuideName.MatchString(entry.Name()) {
				continue
			}
			if c := newCandidate(root, filepath.Join(dir, entry.Name()), false); c != nil {
				found = append(found, c)
			}
		}
	})
	return found
}

// chooseGuides returns those of a home's guides that tell of its releases, but for copies of a nearer one.
// own holds the changelogs that were chosen for the home.
func (s *search) chooseGuides(ctx context.Context, guides, own []*candidate) []*candidate {
	released, told := map[string]bool{}, map[string]bool{}
	for _, c := range own {
		maps.Copy(released, c.versions)
	}
	var chosen []*candidate
	for _, guide := range guides {
		if guide.home == s.root {
			maps.Copy(released, s.tagged)
		}
		if isAmong(guide.path, own) {
			continue
		}
		s.read(ctx, guide)
		if guide.isGuide && guide.among(released) > 0 && guide.among(told) < len(guide.versions) {
			chosen = append(chosen, guide)
			maps.Copy(told, guide.versions)
		}
	}
	return chosen
}
