package analysis

import (
	"fmt"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// maxGap bounds the releases that can be missing in a row. A larger step is a way of numbering, as in 1.3.20 to 1.3.50.
const maxGap = 20

// missingBetween returns the releases and lines that must have come between two neighbours.
func missingBetween(before, after version.Version, traits model.Traits) []string {
	if !countsOn(before, after) {
		return nil
	}
	var missing []string
	if after.Number(1)-before.Number(1) <= maxGap {
		for minor := before.Number(1) + 1; minor < after.Number(1); minor++ {
			missing = append(missing, fmt.Sprintf("%d.%d", after.Number(0), minor))
		}
	}
	firstPatch := 0
	if before.Line() == after.Line() {
		firstPatch = before.Number(2)
		// Some projects never follow a pre-release with a final one of the same number.
		if !before.Prerelease() || !traits.RepeatsPrereleases {
			firstPatch++
		}
	}
	if traits.SparsePatches || after.Number(2)-firstPatch > maxGap {
		return missing
	}
	for patch := firstPatch; patch < after.Number(2); patch++ {
		missing = append(missing, fmt.Sprintf("%s.%d", after.Line(), patch))
	}
	return missing
}

// countsOn reports whether two versions are steps of one count, and not dates or of different major versions.
func countsOn(before, after version.Version) bool {
	if before.Series() == "" || after.Series() == "" || before.Number(0) != after.Number(0) {
		return false
	}
	return strings.HasPrefix(after.String(), after.Line())
}

// warnOfGaps says where an end that the sources skip was placed, and which releases they lack between the ends.
func (u *Upgrade) warnOfGaps() {
	for _, end := range []*model.Release{u.From, u.To} {
		switch {
		case slices.Contains(u.versioned, end):
		case end.Parent == nil:
			u.warn("%s is not in the changelog, so it is placed before %s; what came between them is not known",
				end.Version, u.versioned[firstAbove(u.versioned, end.Version)].Version)
		default:
			u.warn("%s is not in the changelog, so it is placed after %s; what it changed is not known",
				end.Version, end.Parent.Version)
		}
	}
	for _, release := range slices.Backward(u.Releases) {
		if len(release.Missing) > 0 {
			u.warn("%s, so this list is incomplete", Gap(release.Missing))
		}
	}
}

// Gap says in English, for the command line, which releases are missing.
func Gap(missing []string) string {
	switch last := len(missing) - 1; {
	case last < 0:
		return ""
	case last == 0:
		return missing[0] + " is missing from the sources"
	default:
		return strings.Join(missing[:last], ", ") + " and " + missing[last] + " are missing from the sources"
	}
}
