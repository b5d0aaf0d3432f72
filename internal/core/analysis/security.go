package analysis

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// CVE is all that a project's changelog says of one vulnerability.
type CVE struct {
	ID string
	// Note is the fullest advisory, or else the oldest note that names the CVE.
	Note     *model.Note
	Severity string
	Affected []model.Affected
	Fixes    []Fix // the first in each release line, oldest line first
}

// Fix is a version that fixes a CVE.
type Fix struct {
	Version version.Version
	// Note is nil when only an advisory's list of fixed versions names the version.
	Note *model.Note
}

// vulnerabilities returns a note's CVEs or, if it names none, its other advisories.
// A GHSA id beside a CVE's is mostly another name for the same one.
func vulnerabilities(note *model.Note) []string {
	if len(note.CVEs) > 0 {
		return note.CVEs
	}
	return note.Advisories
}

// IsUnnamedFix reports whether a note is about security and is not among CVEs, as it names no advisory.
func IsUnnamedFix(note *model.Note) bool { return note.IsSecurity() && len(vulnerabilities(note)) == 0 }

// CVEs returns the CVEs and other advisories that a project's notes name, the most recent id first.
func CVEs(project *model.Project) []*CVE {
	byID := map[string]*CVE{}
	fixes := map[string][]Fix{}
	for _, release := range slices.Backward(project.Releases) {
		for _, note := range release.Notes {
			for _, id := range vulnerabilities(note) {
				if byID[id] == nil {
					byID[id] = &CVE{ID: id, Note: note}
				}
				if note.Kind != model.KnownIssue && release.Version.Numbered() {
					fixes[id] = append(fixes[id], Fix{release.Version, note})
				}
				if note.Advisory != nil {
					fixes[id] = append(fixes[id], byID[id].addAdvisory(note, project.Style.Scheme())...)
				}
			}
		}
	}
	for _, note := range proseAbout(project, byID) {
		for _, id := range note.Advisories {
			if byID[id] == nil {
				byID[id] = &CVE{ID: id, Note: note}
			}
			if note.Kind != model.KnownIssue && note.Release.Version.Numbered() {
				fixes[id] = append(fixes[id], Fix{note.Release.Version, note})
			}
		}
	}
	for id, cve := range byID {
		cve.Fixes = firstInEachLine(fixes[id])
	}
	return slices.SortedFunc(maps.Values(byID), func(a, b *CVE) int {
		return cmp.Or(slices.Compare(idNumbers(b.ID), idNumbers(a.ID)), cmp.Compare(a.ID, b.ID))
	})
}

// proseAbout returns the passages that name a vulnerability that no note does, oldest first, each with only those.
func proseAbout(project *model.Project, known map[string]*CVE) []*model.Note {
	var notes []*model.Note
	for _, release := range slices.Backward(project.Releases) {
		if !slices.ContainsFunc(release.Sections, namesAdvisoryInProse) {
			continue
		}
		for _, passage := range Passages(release) {
			note := passage.Note
			note.Advisories = where(vulnerabilities(note), func(id string) bool { return known[id] == nil })
			notes = append(notes, note)
		}
	}
	return notes
}

func namesAdvisoryInProse(section *model.Section) bool {
	return slices.ContainsFunc(section.Items, func(item model.Item) bool {
		return item.Prose != nil && len(model.AdvisoryIDs(item.Prose.Plain)) > 0
	})
}

func (c *CVE) addAdvisory(note *model.Note, scheme version.Scheme) []Fix {
	if c.Note.Advisory == nil || len(note.Plain) > len(c.Note.Plain) {
		c.Note = note
	}
	c.Severity = cmp.Or(note.Advisory.Severity, c.Severity)
	for _, span := range note.Advisory.Affected {
		if !slices.Contains(c.Affected, span) {
			c.Affected = append(c.Affected, span)
		}
	}
	var fixes []Fix
	for _, text := range note.Advisory.Fixed {
		if v, ok := version.Parse(text, scheme); ok {
			fixes = append(fixes, Fix{Version: v})
		}
	}
	return fixes
}

// firstInEachLine prefers a final release to the pre-releases before it, as that is what operators run.
func firstInEachLine(fixes []Fix) []Fix {
	slices.SortStableFunc(fixes, func(a, b Fix) int {
		return cmp.Or(
			version.CompareNumbers(a.Version, b.Version),
			falseFirst(a.Version.Prerelease(), b.Version.Prerelease()),
			version.Compare(a.Version, b.Version),
			falseFirst(a.Note == nil, b.Note == nil),
		)
	})
	return slices.CompactFunc(fixes, func(a, b Fix) bool { return a.Version.Line() == b.Version.Line() })
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

func idNumbers(id string) []int {
	var numbers []int
	for part := range strings.SplitSeq(id, "-") {
		number, _ := strconv.Atoi(part) // 0 for "CVE"
		numbers = append(numbers, number)
	}
	return numbers
}
