package dates

import (
	"errors"
	"slices"
	"time"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/git"
	"relnotes/internal/input/tags"
)

// check holds a project against its tags, and warns of what they could not do.
func (r *resident) check(checkout *git.Checkout, failure error, findings *diag.List) {
	const keepQuiet = `; or set dates = "none"`
	r.checkDates(findings)
	r.checkCurrent(findings)
	r.checkWritten(findings)
	file := r.document.File.Path
	switch {
	case errors.Is(failure, git.ErrRefused):
		findings.Warn(file, 0, "no-tag-dates", "the tags cannot be read: %v", failure)
	case !isUndated(r.Project) || r.document.History:
	case errors.Is(failure, git.ErrNoGit):
		findings.Warn(file, 0, "no-tag-dates", "%v, so tags cannot date the releases; install Git"+keepQuiet, failure)
	case failure != nil:
		findings.Warn(file, 0, "no-tag-dates", "tags cannot date the releases: %v", failure)
	case checkout.Shallow():
		const message = "this clone is shallow, and may lack the tags that date the releases; " + git.Deepen + keepQuiet
		findings.Warn(file, 0, "shallow-clone", message)
	}
}

// isUndated reports whether a project's latest release lacks a date. Its oldest ones are often older than its tags.
func isUndated(project *model.Project) bool {
	latest := project.Latest()
	return latest.Version.Numbered() && latest.Date == ""
}

// checkDates reports a written date that is long before the tagged commit was made, or long after the tag was.
// A tag alone shows nothing earlier to be wrong, as it may have been added years after its release.
func (r *resident) checkDates(findings *diag.List) {
	const leeway = 14 * 24 * time.Hour // for a vote on the release, or a heading that was written ahead
	for i, release := range r.marked {
		tag := r.marks[i]
		written, err := time.Parse(time.DateOnly, release.Date)
		if err != nil || release.DateFrom != model.FromChangelog || tag.Date == "" {
			continue
		}
		if tag.Committed.Sub(written) > leeway || written.Sub(tag.Time) > leeway {
			const message = "%s is dated %s, but its tag %s is of %s"
			findings.Note(release.Source.File.Path, release.Source.Line, "date-contradicts-tag", message,
				release.Version, release.Date, tag.Name, tag.Date)
		}
	}
}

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
	var bare []*model.Release
	for _, release := range r.Releases {
		if release.Tag == nil {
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
