package analysis

import (
	"fmt"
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
	const leastYear = 1000
	if !before.Numbered() || !after.Numbered() || before.Number(0) != after.Number(0) {
		return false
	}
	return after.Number(0) < leastYear && strings.HasPrefix(after.String(), after.Line())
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
