package since

import (
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/meaning"
	"relnotes/internal/core/model"
	"relnotes/internal/input/catalog"
)

func (r *reviewer) warn(at model.Position, code, format string, args ...any) {
	r.Findings.Warn(at.File.Path, at.Line, code, format, args...)
}

// commonHeadings are those that a new heading may be a slip for, besides the project's own.
var commonHeadings = []string{
	"Added", "Changed", "Changes", "Deprecated", "Deprecations", "Removed", "Removals", "Fixed", "Fixes", "Security",
	"Features", "Bug Fixes", "Bugfixes", "Breaking", "Breaking Changes", "Improvements", "Performance",
	"Documentation", "Dependencies", "Unreleased",
}

// checkHeading warns of a new heading that means nothing, and is a slip of the finger away from a known one.
func (r *reviewer) checkHeading(project *catalog.Entry, section *model.Section) {
	isNew := func(s *model.Section) bool {
		file := r.files[s.Source.File.Path]
		return file != nil && file.newLines[s.Source.Line]
	}
	if section.Title == "" || !isNew(section) || meaning.OfHeading(section.Title) != (meaning.Sense{}) {
		return
	}
	known := slices.Clone(commonHeadings)
	for title := range project.Settings.Headings {
		known = append(known, title)
	}
	for _, release := range project.Releases {
		for _, other := range release.Sections {
			if !isNew(other) {
				known = append(known, other.Title)
			}
		}
	}
	typed := model.Slug(section.Title)
	if slices.ContainsFunc(known, func(title string) bool { return model.Slug(title) == typed }) {
		return
	}
	if i := slices.IndexFunc(known, func(title string) bool { return isSlip(typed, model.Slug(title)) }); i >= 0 {
		r.warn(section.Source, "misspelt-heading", "the heading %q is not known (did you mean %q?)", section.Title, known[i])
	}
}

// isSlip reports whether a word is another with one letter wrong or two swapped or, if it is long, with two wrong.
func isSlip(typed, meant string) bool {
	const shortest, long = 4, 10
	sorted := func(word string) string { return string(slices.Sorted(slices.Values([]rune(word)))) }
	length := len([]rune(meant))
	if length < shortest || strings.ContainsAny(typed, "0123456789") {
		return false
	}
	distance := levenshtein.ComputeDistance(typed, meant)
	return distance == 1 || distance == 2 && (length >= long || sorted(typed) == sorted(meant))
}

// placeholders match what stands in for an entry's words, or for its number or author, until somebody writes them.
var placeholders = []*regexp.Regexp{
	regexp.MustCompile(`(?i)^\W*(?:todo|tbd|tba|fixme|wip|x{3,}|placeholder|description|\.\.\.|…|\?+)\W*$`),
	regexp.MustCompile(`^\W*(?:TODO|TBD|FIXME|WIP|XXX)\b|[(\[:.,-] ?(?:TODO|TBD|FIXME)\W*$`),
	regexp.MustCompile(`(?i)lorem ipsum|^\W*(?:(?:add|put|write) )?your \w+(?: \w+)? here\W*$|^\W*describe (?:your|the) change`),
	regexp.MustCompile(`^<[\w -]+>\W*$`),
	regexp.MustCompile(`(?i)(?:[#!]|GH-|/pull/|/issues/)(?:x+|n{2,}|tbd|todo|pr[-_]?(?:num\w*|id)|0{1,2}|0{4,5})\b|#\?+|#<[\w -]+>`),
	regexp.MustCompile(`(?i)@your[-_]?(?:user)?(?:name|handle)\b`),
}

var codeSpan = regexp.MustCompile("`+[^`]*`+")

func (r *reviewer) checkText(entry Entry) {
	text, at := entry.Text()
	words := strings.ReplaceAll(codeSpan.ReplaceAllString(text.Markdown, "code"), `\`, "")
	if slices.ContainsFunc(placeholders, func(pattern *regexp.Regexp) bool { return pattern.MatchString(words) }) {
		r.warn(at, "placeholder", "this entry holds a placeholder: %s", diag.Excerpt(text.Plain))
	}
	if entry.Note != nil && entry.Release.Version.IsUnversioned() {
		r.warn(at, "no-version", "this entry is in no release; put it under a heading such as \"## Unreleased\"")
	}
}

// checkHistory warns when a release that is out has been changed. An entry lands in one most often through a merge,
// when the release was made while the branch was open.
func (r *reviewer) checkHistory(project *catalog.Entry, release *model.Release, entries []Entry) {
	var edited []model.Position
	for _, entry := range entries {
		_, at := entry.Text()
		if file := r.files[at.File.Path]; file != nil && (file.isWhole && file.existed || file.edited[release.Version.Key()]) {
			edited = append(edited, at)
		}
	}
	// A deleted entry, or a deleted release, has no line of its own.
	for _, document := range project.Documents {
		if file := r.files[document.File.Path]; file != nil && file.edited[release.Version.Key()] {
			at := model.Position{File: document.File}
			if release.Source.File.Path == document.File.Path {
				at = release.Source
			}
			edited = append(edited, at)
		}
	}
	if len(edited) == 0 || !release.Version.Numbered() {
		return
	}
	at := edited[0]
	if release.Tag != nil {
		const message = "this changes %s, which is already tagged as %s; a new entry belongs in the next release"
		r.warn(at, "tagged-release", message, release.Version, release.Tag.Name)
	} else if !slices.ContainsFunc(project.Releases, func(other *model.Release) bool { return other.Tag != nil }) {
		const message = "this changes %s; no tag was found for any release, so whether it is out was not checked"
		r.Findings.Note(at.File.Path, at.Line, "tagged-release", message, release.Version)
	}
}

// checkDate holds a new date against the releases of its own history. A backport may well follow a higher line.
func (r *reviewer) checkDate(project *model.Project, release *model.Release) {
	if release.DateFrom != model.FromChangelog || !release.Version.Numbered() {
		return
	}
	const message = "%s is dated %s, but the %s release %s is dated %s"
	lower := release.Parent
	for lower != nil && lower.Date == "" {
		lower = lower.Parent
	}
	if lower != nil && lower.Date > release.Date {
		r.warn(release.Source, "date-order", message, release.Version, release.Date, "lower", lower.Version, lower.Date)
		return
	}
	for _, higher := range slices.Backward(project.Releases) {
		mayBeBackport := release.Version.Patch() && higher.Version.Line() != release.Version.Line() ||
			higher.Version.Number(0) != release.Version.Number(0)
		if higher.Order > release.Order && higher.Date != "" && higher.Date < release.Date && !mayBeBackport {
			r.warn(release.Source, "date-order", message, release.Version, release.Date, "higher", higher.Version, higher.Date)
			return
		}
	}
}
