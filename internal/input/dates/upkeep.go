package dates

import (
	"slices"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/tags"
)

// checkCurrent warns of a changelog that was given up while releases went on.
func (r *resident) checkCurrent(findings *diag.List) {
	const fewest = 5 // A checkout of an older commit, or of a maintenance branch, sees a few later tags too.
	newest := slices.IndexFunc(r.Releases, func(release *model.Release) bool { return release.Version.Numbered() })
	if newest < 0 || r.document.Searched == "" || r.Releases[0].Version.Key() == version.Unreleased.Key() {
		return
	}
	last := r.Releases[newest]
	later := slices.DeleteFunc(r.series.Finals(), func(tag tags.Tag) bool {
		return version.Compare(tag.Version, last.Version) <= 0 || tag.Date <= last.Date
	})
	if len(later) >= fewest {
		const message = "the changelog ends at %s, but there are %d later tags, up to %s; " +
			"to read those from their commits, add the source git:."
		findings.Warn(last.Source.File.Path, last.Source.Line, "later-tags", message,
			last.Version, len(later), later[len(later)-1].Name)
	}
}

// checkWritten warns of a changelog that still lists its releases, but no longer says what is in them.
// A monorepo's packages are left alone: they are often released with no change of their own.
func (r *resident) checkWritten(findings *diag.List) {
	const fewest = 5
	if r.document.Searched == "" || !r.isWhole() {
		return
	}
	dates := r.series.Dates()
	var bare []*model.Release
	for _, release := range r.Releases {
		if dates[release.Version.Key()] == "" {
			continue
		}
		if !release.Empty() {
			break
		}
		bare = append(bare, release)
	}
	if len(bare) >= fewest {
		const message = "the %d newest tagged releases, from %s on, have no text; " +
			"to read those from their commits, add the source git:."
		findings.Warn(bare[0].Source.File.Path, bare[0].Source.Line, "empty-releases", message,
			len(bare), bare[len(bare)-1].Version)
	}
}
