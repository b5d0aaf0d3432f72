package meaning

import (
	"slices"

	"relnotes/internal/core/model"
)

// risk is how surely a wording tells of a change that breaks somebody's use.
type risk int

const (
	harmless risk = iota
	// possible is a change of behaviour: "no longer sends", "now returns".
	possible
	// likely is a stricter input or a changed signature.
	likely
	// sure is a removal, a rename, a dropped platform or a changed default.
	sure
)

// step is what a release's number promises.
type step int

const (
	patchStep step = iota
	minorStep
	majorStep
)

// firstYear tells a version that counts years from one that counts incompatible releases.
const firstYear = 1900

func stepTo(release *model.Release, project *model.Project) step {
	own := release.Version
	isEarlierMajor := func(other *model.Release) bool {
		return other.Version.Numbered() && other.Version.Number(0) < own.Number(0)
	}
	opensMajor := own.Numbered() && own.Number(0) < firstYear && own.Number(1) == 0 && own.Number(2) == 0
	switch {
	case opensMajor && slices.ContainsFunc(project.Releases, isEarlierMajor):
		return majorStep
	case own.Numbered() && own.Patch():
		return patchStep
	}
	return minorStep
}

var (
	// unnoticed are the kinds whose own wording never breaks anything.
	unnoticed = []model.Kind{model.Documentation, model.KnownIssue}
	// gentle are the kinds that authors choose for what they hold to be compatible.
	gentle = []model.Kind{model.Bug, model.Feature, model.Performance, model.Deprecation}
)

// leastRisk returns how sure a wording must be to count. A major release is expected to break, and a patch not to.
func (j judge) leastRisk(kind model.Kind) risk {
	isGentle := slices.Contains(gentle, kind)
	switch {
	case j.step == majorStep && !isGentle:
		return possible
	case j.step == majorStep, j.step == minorStep && !isGentle:
		return likely
	}
	return sure
}

// mayBreak reports whether a note that has its kind removes, renames or restricts something.
func (j judge) mayBreak(note *model.Note, filed Sense, isUpkeep bool, said wording) bool {
	kind := note.Kind
	if kind == "" || note.KindInferred && said.main.isHint {
		kind = model.Other
		if slices.Contains(gentle, filed.Kind) && slices.Contains(gentle, filed.OrKind) {
			kind = model.Feature // It is under a heading such as "Improvements and fixes".
		}
	}
	switch {
	case note.Chore, slices.Contains(unnoticed, kind):
		return false
	case isUpkeep, kind == model.Bug && j.step == patchStep:
		// Upkeep and mending remove and rename all the time, and only what it takes to run concerns users.
		return said.dropsPlatform
	case kind == model.Removal && !note.KindInferred && (!said.main.isUpkeep || j.step == majorStep),
		kind == model.Other && filed.cautions:
		return true
	}
	return said.risk >= j.leastRisk(kind)
}
