package analysis

import (
	"cmp"
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// leastLeap is a step in the major number that counting does not explain, as from 1 to 24, to 131 or to 2024.
const leastLeap = 10

// Sort puts releases newest first. That is by version, unless the project began to count anew, as from 2024.03.1
// to 1.0.0. The versions of the new count are then marked, so that every comparison knows.
func Sort(releases []*model.Release) {
	newestFirst := func(a, b *model.Release) int { return version.Compare(b.Version, a.Version) }
	slices.SortFunc(releases, newestFirst)
	numbered := where(releases, func(r *model.Release) bool { return r.Version.Numbered() })
	for _, release := range newCount(numbered) {
		release.Version = release.Version.AsRenumbered()
	}
	slices.SortFunc(releases, newestFirst)
}

// newCount returns the releases just below a leap that came after all those above it. The list is highest first.
func newCount(releases []*model.Release) []*model.Release {
	listing := listingOf(releases)
	for leap := 1; leap < len(releases); leap++ {
		step := releases[leap-1].Version.Number(0) - releases[leap].Version.Number(0)
		if step <= 1 {
			continue
		}
		isOlder := func(r *model.Release) bool {
			return !listing.cameAfter(r, releases[0]) || !listing.cameAfter(r, releases[leap-1])
		}
		end := leap + firstWhere(releases[leap:], isOlder)
		// A late patch of a line from before the leap is a backport.
		if end < len(releases) {
			oldLine := releases[end].Version.Line()
			end = leap + firstWhere(releases[leap:], func(r *model.Release) bool { return r.Version.Line() == oldLine })
		}
		// A shorter step, as where 3.8 was typed for 0.8, takes many later releases to show.
		if end > leap && step >= leastLeap || end-leap >= leastLeap {
			return releases[leap:end]
		}
	}
	return nil
}

// listing is the way in which a project's files list its releases: 1 if the oldest is first, and else -1.
type listing int

func listingOf(highestFirst []*model.Release) listing {
	rises := 0
	for i := 1; i < len(highestFirst); i++ {
		higher, lower := highestFirst[i-1].Source, highestFirst[i].Source
		if higher.File == lower.File {
			rises += cmp.Compare(higher.Line, lower.Line)
		}
	}
	if rises > 0 && len(highestFirst) > 2 {
		return 1
	}
	return -1
}

// showsNewer reports whether a file lists one release as newer than another.
func (l listing) showsNewer(a, b *model.Release) bool {
	return a.Source.File == b.Source.File && cmp.Compare(a.Source.Line, b.Source.Line) == int(l)
}

// cameAfter goes by the dates of two releases or, where those do not tell, by their places in a file.
func (l listing) cameAfter(a, b *model.Release) bool {
	if a.Date != "" && b.Date != "" && a.Date != b.Date {
		return a.Date > b.Date
	}
	return l.showsNewer(a, b)
}
