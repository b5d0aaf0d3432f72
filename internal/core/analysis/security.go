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

// CVE is all that a project's changelog and its OSV records say of one vulnerability.
type CVE struct {
	ID      string
	Aliases []string // its other ids, as its records give them
	// Summary is plain text, and is short however long its note is.
	Summary string
	// Note is the fullest advisory, or else the oldest note that names the CVE. It is nil if only records do.
	Note     *model.Note
	Records  []*model.Record
	Severity string
	Affected []model.Affected // as the changelog's advisories list them
	Fixes    []Fix            // the first in each release line, oldest line first

	named  []Fix // all that the changelog gives, oldest first
	ranges *ranges
}

// Fix is a version that fixes a CVE.
type Fix struct {
	Version version.Version
	// Note is nil when only an advisory's list of fixed versions, or a record, names the version.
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

// register gathers a project's CVEs under each of their ids.
type register struct {
	all       []*CVE
	byID      map[string]*CVE
	numbering *version.Numbering
}

// CVEs returns the CVEs and other advisories that a project's notes and records name, the most recent id first.
func CVEs(project *model.Project) []*CVE {
	r := newRegister(project)
	for _, release := range slices.Backward(project.Releases) {
		for _, note := range release.Notes {
			r.addNote(note, vulnerabilities(note))
		}
	}
	// Prose often recalls what notes have told, so it speaks only of what no note names.
	hasNote := setOf(where(r.all, func(cve *CVE) bool { return cve.Note != nil }))
	lacksNote := func(id string) bool { return !hasNote[r.byID[id]] }
	for _, release := range slices.Backward(project.Releases) {
		if !slices.ContainsFunc(release.Sections, namesAdvisoryInProse) {
			continue
		}
		for _, passage := range Passages(release) {
			r.addNote(passage.Note, where(vulnerabilities(passage.Note), lacksNote))
		}
	}
	return r.finish()
}

func (r *register) add(cve *CVE) {
	r.all = append(r.all, cve)
	for _, id := range append([]string{cve.ID}, cve.Aliases...) {
		r.byID[id] = cve
	}
}

func (r *register) addNote(note *model.Note, ids []string) {
	if len(ids) == 0 {
		return
	}
	places := maps.Collect(model.AdvisoryPlaces(note.Plain))
	for _, id := range ids {
		if r.byID[id] == nil {
			r.add(&CVE{ID: id})
		}
		cve := r.byID[id]
		if cve.Note == nil || isFuller(note, cve.Note) {
			cve.Note, cve.Summary = note, strings.TrimPrefix(excerptAt(note, places[id]), id+": ")
		}
		if note.Kind != model.KnownIssue && note.Release.IsOut() {
			cve.named = append(cve.named, Fix{note.Release.Version, note})
		}
		if note.Advisory != nil {
			r.addAdvisory(cve, note)
		}
	}
}

// isFuller reports whether a note is an advisory that says more than the note that is known.
func isFuller(note, known *model.Note) bool {
	saysMore := known.Advisory == nil || len(note.Plain) > len(known.Plain)
	return note.Advisory != nil && saysMore && note.Release.IsOut()
}

// excerptAt returns the start of a note or, in a list of many vulnerabilities, the part from an offset on.
func excerptAt(note *model.Note, offset int) string {
	excerpt := Excerpt(note)
	if note.Advisory != nil || len(vulnerabilities(note)) == 1 || 2*offset < len(excerpt) {
		return excerpt
	}
	return opening(note.Plain[offset:])
}

func (r *register) addAdvisory(cve *CVE, note *model.Note) {
	cve.Severity = cmp.Or(note.Advisory.Severity, cve.Severity)
	for _, span := range note.Advisory.Affected {
		if !slices.Contains(cve.Affected, span) {
			cve.Affected = append(cve.Affected, span)
		}
	}
	for _, text := range note.Advisory.Fixed {
		if v, ok := r.numbering.Parse(text); ok && note.Release.IsOut() {
			cve.named = append(cve.named, Fix{Version: v})
		}
	}
}

// finish lets the records speak where they can, as they are written to be exact.
func (r *register) finish() []*CVE {
	for _, cve := range r.all {
		slices.SortStableFunc(cve.named, func(a, b Fix) int {
			return cmp.Or(version.Compare(a.Version, b.Version), falseFirst(a.Note == nil, b.Note == nil))
		})
		cve.Fixes = firstInEachLine(cve.named)
		if fixes := cve.ranges.fixes(); len(fixes) > 0 {
			cve.Fixes = fixes
		}
		for _, record := range slices.Backward(cve.Records) {
			cve.Summary = cmp.Or(opening(record.Summary), cve.Summary)
			cve.Severity = cmp.Or(record.Severity, cve.Severity)
		}
	}
	slices.SortFunc(r.all, func(a, b *CVE) int {
		return cmp.Or(slices.Compare(idNumbers(b.ID), idNumbers(a.ID)), cmp.Compare(a.ID, b.ID))
	})
	return r.all
}

func namesAdvisoryInProse(section *model.Section) bool {
	return slices.ContainsFunc(section.Items, func(item model.Item) bool {
		return item.Prose != nil && len(model.AdvisoryIDs(item.Prose.Plain)) > 0
	})
}

// firstInEachLine prefers a final release to the pre-releases before it, as that is what operators run.
func firstInEachLine(fixes []Fix) []Fix {
	fixes = slices.Clone(fixes)
	slices.SortStableFunc(fixes, func(a, b Fix) int {
		byNumbers := version.CompareNumbers(a.Version, b.Version)
		return cmp.Or(byNumbers, falseFirst(a.Version.Prerelease(), b.Version.Prerelease()))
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
