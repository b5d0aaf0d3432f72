package analysis

import (
	"fmt"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// Descend gives each release its Parent and its Gap. It needs the project's changes.
func Descend(project *model.Project) {
	oldestFirst := slices.DeleteFunc(slices.Clone(project.Releases), func(r *model.Release) bool { return r.Version.IsUnversioned() })
	slices.Reverse(oldestFirst)
	nextLine := firstOfNextLine(oldestFirst)
	if project.History == "" {
		project.History, project.HistoryInferred = detectHistory(project, nextLine), true
	}
	var trunk, previous *model.Release
	for _, release := range oldestFirst {
		release.Parent = trunk
		if previous != nil && previous.Version.Line() == release.Version.Line() || previous != nil && previous != trunk && project.History == model.Backports && previous.Version.Number(0) == release.Version.Number(0) && isBackport(release, nextLine) {
			release.Parent = previous
		}
		if !leavesTrunk(project.History, release, nextLine) && (release.Parent == trunk || project.History != model.Backports) {
			trunk = release
		}
		if previous != nil {
			release.Gap = gap(project.Style, previous.Version, release.Version)
		}
		previous = release
	}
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

func leavesTrunk(history model.History, release *model.Release, next successors) bool {
	if history == model.Branches {
		return release.Version.Patch()
	}
	return history == model.Backports && isBackport(release, next)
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
		i := slices.IndexFunc(note.Change.Notes, func(other *model.Note) bool { return other.Release.Order >= higher.Order })
		return i < 0 || note.Change.Notes[i].Release == higher
	})
}

// detectHistory takes a project for one with release branches when many notes of its patch releases recur in later lines.
func detectHistory(project *model.Project, next successors) model.History {
	patched, recurring, backports := 0, 0, false
	for release := range next {
		backports = backports || isBackport(release, next)
		if !release.Version.Patch() || next[release][0] == nil {
			continue
		}
		for _, note := range release.Notes {
			patched++
			if last := note.Change.Notes[len(note.Change.Notes)-1]; last.Release.Version.Line() != release.Version.Line() {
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

// gap names the releases that must have come between two neighbours.
func gap(style model.Style, before, after version.Version) string {
	const (
		calendarYear = 1000
		widest       = 20 // a larger step is a way of numbering, as in 1.3.20 to 1.3.50
	)
	if !before.Numbered() || !after.Numbered() || before.Number(0) != after.Number(0) || after.Number(0) >= calendarYear || !strings.HasPrefix(after.String(), after.Line()) {
		return ""
	}
	var missing []string
	if after.Number(1)-before.Number(1) <= widest {
		for minor := before.Number(1) + 1; minor < after.Number(1); minor++ {
			missing = append(missing, fmt.Sprintf("%d.%d", after.Number(0), minor))
		}
	}
	firstPatch := 0
	if before.Line() == after.Line() {
		if firstPatch = before.Number(2); !before.Prerelease() {
			firstPatch++
		}
	}
	for patch := firstPatch; patch < after.Number(2) && !style.Traits().SparsePatches && after.Number(2)-firstPatch <= widest; patch++ {
		missing = append(missing, fmt.Sprintf("%s.%d", after.Line(), patch))
	}
	switch last := len(missing) - 1; {
	case last < 0:
		return ""
	case last == 0:
		return missing[0] + " is missing from the sources"
	default:
		return strings.Join(missing[:last], ", ") + " and " + missing[last] + " are missing from the sources"
	}
}

// Ancestry returns a release and all that it builds on.
func Ancestry(release *model.Release) map[*model.Release]bool {
	ancestry := map[*model.Release]bool{}
	for ; release != nil; release = release.Parent {
		ancestry[release] = true
	}
	return ancestry
}
