package analysis

import (
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// Opens returns the major version that a release starts, as its first final release or a pre-release of that.
// Before 1.0 every minor version is a major one, as SemVer has it. For any other release it returns nothing.
func Opens(release *model.Release) string {
	before := release.Parent
	for before != nil && before.Version.Prerelease() {
		before = before.Parent
	}
	if before != nil && before.Version.Series() == release.Version.Series() {
		return ""
	}
	return release.Version.Series()
}

// findSilentMajors finds the major versions that the upgrade enters with no word of what they break.
func (u *Upgrade) findSilentMajors() {
	told := map[string]bool{"": true, u.From.Version.Series(): true}
	for _, entry := range slices.Concat(u.Entries, u.Prose) {
		if AsksForAction(entry.Note) {
			told[Opens(entry.Note.Release)] = true
		}
	}
	for _, release := range slices.Backward(slices.Concat([]*model.Release{u.To}, u.Releases)) {
		if major := Opens(release); !told[major] {
			told[major] = true
			u.SilentMajors = append(u.SilentMajors, major)
		}
	}
	if len(u.SilentMajors) > 0 {
		u.warn("a new major version may break anything, and no note says what breaks in %s",
			strings.Join(u.SilentMajors, ".x, ")+".x")
	}
}
