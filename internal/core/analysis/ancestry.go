package analysis

import (
	"maps"
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// descent holds what is known while the releases of a project get their parents.
type descent struct {
	*model.Project
	oldestFirst []*model.Release
	next        successors
	listing     listing
	backports   map[*model.Release]bool
	// byGit is set when Git's history decides. A history that the config gives has the last word.
	byGit bool
}

// Descend says what each release builds on, and what is missing below it. It needs the project's changes.
func Descend(project *model.Project) {
	d := &descent{Project: project, oldestFirst: Versioned(project), listing: listingOf(project.Releases)}
	d.next, d.byGit = firstOfNextLine(d.oldestFirst), project.GitHistory && project.History == ""
	d.backports = setOf(where(d.oldestFirst, d.isBackport))
	if project.History == "" {
		project.History, project.HistoryInferred = d.detectHistory(), true
	}
	var trunk, previous *model.Release
	for _, release := range d.oldestFirst {
		release.Parent = trunk
		if previous != nil && d.continuesBranch(previous, release, trunk) {
			release.Parent = previous
		}
		onBackportBranch := project.History == model.Backports && release.Parent != trunk
		if !onBackportBranch && !d.leavesTrunk(release) {
			trunk = release
		}
		d.followGit(release)
		if previous != nil && !isListedByTags(release) {
			release.Missing = missingBetween(previous.Version, release.Version, project.Style.Traits())
		}
		if project.HistoryInferred && !project.Style.Traits().CherryPicks {
			release.Aside, release.Late = hasOwnNotes(release), d.isLate(release)
		}
		previous = release
	}
}

// isListedByTags reports whether a release was read from Git, whose tags are all the releases, whatever they skip.
func isListedByTags(release *model.Release) bool {
	return release.FromCommits || release.Tag != nil && len(release.Notes) > 0 && release.Notes[0].Commit != nil
}

// Versioned returns the releases that an upgrade can start from or lead to, oldest first.
func Versioned(project *model.Project) []*model.Release {
	isUnversioned := func(r *model.Release) bool { return r.Version.IsUnversioned() }
	releases := slices.DeleteFunc(slices.Clone(project.Releases), isUnversioned)
	slices.Reverse(releases)
	return releases
}

// continuesBranch reports whether a release builds on the one just below it, even if that has left the trunk.
func (d *descent) continuesBranch(previous, release, trunk *model.Release) bool {
	if previous.Version.Line() == release.Version.Line() {
		return true
	}
	// An old major version may go on to new minor versions after the next one is out.
	sameMajor := previous.Version.Number(0) == release.Version.Number(0)
	return d.History == model.Backports && previous != trunk && sameMajor && d.backports[release]
}

// successors holds, for a release, the first final releases of the next minor line and of the next major one.
type successors map[*model.Release][]*model.Release

func firstOfNextLine(oldestFirst []*model.Release) successors {
	next := successors{}
	var minor, major, latest *model.Release
	for _, release := range slices.Backward(oldestFirst) {
		if latest != nil && latest.Version.Line() != release.Version.Line() {
			minor = latest
			if latest.Version.Number(0) != release.Version.Number(0) {
				major = latest
			}
		}
		next[release] = where([]*model.Release{minor, major}, func(r *model.Release) bool { return r != nil })
		if release.Version.Numbered() && !release.Version.Prerelease() {
			latest = release
		}
	}
	return next
}

// leavesTrunk reports whether later lines do not build on a release. Where branches are only our guess,
// a patch release stays on the trunk unless that would hide none of its notes, or it is known to be a backport.
func (d *descent) leavesTrunk(release *model.Release) bool {
	switch {
	case d.History == model.Backports:
		return d.backports[release]
	case d.History != model.Branches || !release.Version.Patch():
		return false
	case !d.HistoryInferred || d.Style.Traits().CherryPicks:
		return true
	}
	return d.backports[release] || !hasOwnNotes(release)
}

func recursInLaterLine(note *model.Note) bool {
	last := note.Change.Notes[len(note.Change.Notes)-1]
	return last.Release.Version.Line() != note.Release.Version.Line()
}

func hasOwnNotes(release *model.Release) bool {
	return slices.ContainsFunc(release.Notes, func(note *model.Note) bool { return !recursInLaterLine(note) })
}

// detectHistory takes a project for one with release branches when most notes of its patch releases recur later.
func (d *descent) detectHistory() model.History {
	patched, recurring := 0, 0
	for _, release := range d.oldestFirst {
		if release.Version.Patch() && len(d.next[release]) > 0 {
			patched += len(release.Notes)
			recurring += countWhere(release.Notes, recursInLaterLine)
		}
	}
	switch {
	case d.Style.Traits().CherryPicks, recurring >= 2 && recurring*2 > patched:
		return model.Branches
	case len(d.backports) > 0:
		return model.Backports
	}
	return model.Linear
}

// followGit corrects the parent that the versions suggest, and adds the releases that were merged into this one.
func (d *descent) followGit(release *model.Release) {
	if !d.byGit || release.Tag == nil {
		return
	}
	suggested := release.Parent
	for suggested != nil && d.gitKnows(release, suggested) && gitLacks(release, suggested) {
		suggested = suggested.Parent
	}
	parents := setOf(append(slices.Clone(release.Tag.BuildsOn), suggested))
	maps.DeleteFunc(parents, func(parent *model.Release, _ bool) bool {
		_, isListed := d.next[parent]
		return !isListed || parent.Order >= release.Order
	})
	highestFirst := slices.SortedFunc(maps.Keys(parents), func(a, b *model.Release) int { return b.Order - a.Order })
	release.Parent = nil
	if len(highestFirst) > 0 {
		release.Parent, release.Merged = highestFirst[0], highestFirst[1:]
	}
}

func (d *descent) gitKnows(a, b *model.Release) bool { return d.byGit && a.Tag != nil && b.Tag != nil }

// gitLacks reports whether Git shows that a tagged release lacks a lower one. Written notes may tell of fixes that
// were made once on each branch, so a release that has those, and came first, counts as contained.
// A final release always has what its pre-releases brought.
func gitLacks(higher, lower *model.Release) bool {
	isOwnPrerelease := lower.Version.Prerelease() && version.CompareNumbers(lower.Version, higher.Version) == 0
	if isOwnPrerelease || !lower.FromCommits && lower.Tag.Date <= higher.Tag.Date {
		return false
	}
	return !reach(higher, func(r *model.Release) []*model.Release {
		if r.Tag == nil || r.Order < lower.Order {
			return nil
		}
		return r.Tag.BuildsOn
	})[lower]
}

// Ancestry returns a release and all that it builds on.
func Ancestry(release *model.Release) map[*model.Release]bool {
	return reach(release, (*model.Release).Parents)
}

// reach returns a release and all that can be reached from it.
func reach(start *model.Release, steps func(*model.Release) []*model.Release) map[*model.Release]bool {
	reached := map[*model.Release]bool{}
	for pending := []*model.Release{start}; len(pending) > 0; pending = pending[1:] {
		if release := pending[0]; !reached[release] {
			reached[release] = true
			pending = append(pending, steps(release)...)
		}
	}
	return reached
}
