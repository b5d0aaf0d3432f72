package tagged

import (
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/tags"
)

// Known is enough of a release to tell it again at a tag. It holds on to none of its changelog.
type Known struct {
	Version, Planned version.Version
	// marks are its date and its first text, as far as it has them.
	marks []string
}

// Know returns what tells a release again.
func Know(release *model.Release) Known {
	known := Known{Version: release.Version, Planned: release.Planned}
	if release.Date != "" {
		known.marks = append(known.marks, strings.Clone(release.Date))
	}
	for _, section := range release.Sections {
		if len(section.Items) > 0 {
			text, _ := section.Items[0].Text()
			known.marks = append(known.marks, strings.Clone(text.Markdown))
			break
		}
	}
	return known
}

// lacking returns the tags of the releases that are not known. Where a changelog
// leaves out pre-releases, their notes were most likely gathered into the final one's.
func lacking(series tags.Series, known []Known) tags.Series {
	keys := map[string]bool{}
	for _, release := range known {
		keys[release.Version.Key()], keys[release.Planned.Key()] = true, true
	}
	return slices.DeleteFunc(slices.Clone(series), func(tag tags.Tag) bool {
		return tag.In(keys) || tag.Version.Prerelease() && len(known) > 0
	})
}

// untaggedMarks returns the marks of the known releases that have no tag. A tagged
// release with one of those is the same release, under the number that it once had.
func untaggedMarks(series tags.Series, known []Known) map[string]bool {
	byKey, marks := series.ByKey(), map[string]bool{}
	for _, release := range known {
		_, isTagged := byKey[release.Version.Key()]
		for _, mark := range release.marks {
			marks[mark] = marks[mark] || !isTagged && release.Version.Numbered()
		}
	}
	return marks
}
