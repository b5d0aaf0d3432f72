package analysis

import (
	"slices"

	"relnotes/internal/core/model"
)

// Descend gives each release its Parent and its Missing. It needs the project's changes.
func Descend(project *model.Project) {
	oldestFirst := Versioned(project)
	next := firstOfNextLine(oldestFirst)
	if project.History == "" {
		project.History, project.HistoryInferred = detectHistory(project, next), true
	}
	var trunk, previous *model.Release
	for _, release := range oldestFirst {
		release.Parent = trunk
		if previous != nil && continuesBranch(project, previous, release, trunk, next) {
			release.Parent = previous
		}
		onBackportBranch := project.History == model.Backports && release.Parent != trunk
		if !onBackportBranch && !leavesTrunk(project, release, next) {
			trunk = release
		}
		// A repository's tags are all its releases, whatever numbers they skip.
		if previous != nil && !release.FromCommits {
			release.Missing = missingBetween(previous.Version, release.Version, project.Style.Traits())
		}
		previous = release
	}
}

// Versioned returns the releases that an upgrade can start from or lead to, oldest first.
func Versioned(project *model.Project) []*model.Release {
	isUnversioned := func(r *model.Release) bool { return r.Version.IsUnversioned() }
	releases := slices.DeleteFunc(slices.Clone(project.Releases), isUnversioned)
	slices.Reverse(releases)
	return releases
}

// continuesBranch reports whether a release builds on the one just below it, even if that has left the trunk.
func continuesBranch(project *model.Project, previous, release, trunk *model.Release, next successors) bool {
	if previous.Version.Line() == release.Version.Line() {
		return true
	}
	// An old major version may go on to new minor versions after the next one is out.
	sameMajor := previous.Version.Number(0) == release.Version.Number(0)
	return project.History == model.Backports && previous != trunk && sameMajor && isBackport(release, next)
}

// successors holds, for a release, the first final releases of the next minor line and of the next major one.
type successors map[*model.Release][2]*model.Release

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
		next[release] = [2]*model.Release{minor, major}
		if release.Version.Numbered() && !release.Version.Prerelease() {
			latest = release
		}
	}
	return next
}

// leavesTrunk reports whether later lines do not build on a release. Where branches are only our guess,
// a patch release stays on the trunk unless that would hide none of its notes, or it is known to be a backport.
func leavesTrunk(project *model.Project, release *model.Release, next successors) bool {
	switch {
	case project.History == model.Backports:
		return isBackport(release, next)
	case project.History != model.Branches || !release.Version.Patch():
		return false
	case !project.HistoryInferred || project.Style.Traits().CherryPicks:
		return true
	}
	isOwn := func(note *model.Note) bool { return !recursInLaterLine(note) }
	return isBackport(release, next) || !slices.ContainsFunc(release.Notes, isOwn)
}

func recursInLaterLine(note *model.Note) bool {
	last := note.Change.Notes[len(note.Change.Notes)-1]
	return last.Release.Version.Line() != note.Release.Version.Line()
}

// isBackport reports whether the sources show that a release came after a
// higher one: by its date or, with no dates, because all its changes reached
// the next line only after that line's first release.
func isBackport(release *model.Release, next successors) bool {
	for _, higher := range next[release] {
		if higher != nil && release.Date != "" && higher.Date != "" && release.Date > higher.Date {
			return true
		}
	}
	higher := next[release][0]
	if higher == nil || !release.Version.Patch() || len(release.Notes) == 0 || release.Date != "" && higher.Date != "" {
		return false
	}
	return !slices.ContainsFunc(release.Notes, func(note *model.Note) bool {
		inHigherLine := func(other *model.Note) bool { return other.Release.Order >= higher.Order }
		i := slices.IndexFunc(note.Change.Notes, inHigherLine)
		return i < 0 || note.Change.Notes[i].Release == higher
	})
}

// detectHistory takes a project for one with release branches when most notes of its patch releases recur later.
func detectHistory(project *model.Project, next successors) model.History {
	patched, recurring, backports := 0, 0, false
	for release := range next {
		backports = backports || isBackport(release, next)
		if !release.Version.Patch() || next[release][0] == nil {
			continue
		}
		for _, note := range release.Notes {
			patched++
			if recursInLaterLine(note) {
				recurring++
			}
		}
	}
	switch {
	case project.Style.Traits().CherryPicks, recurring >= 2 && recurring*2 > patched:
		return model.Branches
	case backports:
		return model.Backports
	}
	return model.Linear
}

// Ancestry returns a release and all that it builds on.
func Ancestry(release *model.Release) map[*model.Release]bool {
	ancestry := map[*model.Release]bool{}
	for ; release != nil; release = release.Parent {
		ancestry[release] = true
	}
	return ancestry
}
