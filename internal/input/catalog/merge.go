package catalog

import (
	"cmp"
	"slices"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/reader/draft"
)

// merge returns one release for each version that the parts describe.
func merge(parts []*draft.Part, diagnostics *diag.List) []*model.Release {
	parts = slices.Clone(parts)
	slices.SortStableFunc(parts, func(a, b *draft.Part) int { return standing(b) - standing(a) })
	type known struct {
		release   *model.Release
		authority draft.Authority
	}
	var releases []*model.Release
	byKey := map[string]known{}
	for _, part := range parts {
		for _, release := range part.Releases {
			first, seen := byKey[release.Version.Key()]
			switch {
			case part.IsGuide && seen:
				dropRepeats(release, first.release)
				first.release.Sections = append(first.release.Sections, release.Sections...)
			case part.IsGuide && !parts[0].IsGuide:
				const message = "passed over: no other source has the release %s, which this part of the guide is about"
				diagnostics.Note(release.Source.File.Path, release.Source.Line, "passed-over", message, release.Version)
			case !seen:
				byKey[release.Version.Key()] = known{release, part.Authority}
				releases = append(releases, release)
			case part.Input.History:
				standIn(first.release, release)
			case first.authority > part.Authority && release.Version.Numbered():
				enrich(first.release, release, diagnostics)
			default:
				combine(first.release, release, diagnostics)
			}
		}
	}
	return releases
}

// standing puts commits after all that was written, as they only stand in
// for releases without notes. Guides come last, as they add to either.
func standing(part *draft.Part) int {
	switch {
	case part.IsGuide:
		return -2
	case part.Input.History:
		return -1
	}
	return int(part.Authority)
}

// standIn gives a release its tag's date and its commits, as far as its changelog gives it none of its own.
func standIn(release, ofCommits *model.Release) {
	addDate(release, ofCommits)
	if release.Empty() {
		release.Sections, release.FromCommits, release.Waiting = ofCommits.Sections, true, ofCommits.Waiting
	}
}

func addDate(release, second *model.Release) {
	if release.Date == "" {
		release.Date, release.Time, release.DateFrom = second.Date, second.Time, second.DateFrom
	}
}

// enrich gives the notes of release what a lesser source says of the same PRs.
func enrich(release, lesser *model.Release, diagnostics *diag.List) {
	byRef := map[string][]*model.Note{}
	for _, note := range notesOf(release) {
		for _, ref := range note.Refs {
			byRef[ref] = append(byRef[ref], note)
		}
	}
	var unlisted []string
	for _, extra := range notesOf(lesser) {
		if len(extra.Refs) == 0 {
			continue
		}
		if byRef[extra.Refs[0]] == nil {
			unlisted = append(unlisted, extra.Links[0].Label)
		}
		for _, note := range byRef[extra.Refs[0]] {
			addFacts(note, extra)
		}
	}
	if len(unlisted) > 0 {
		const message = "%s does not list %d of these notes under %s, so they are left out: %s"
		diagnostics.Warn(lesser.Source.File.Path, lesser.Source.Line, "sources-disagree", message,
			release.Source.File.Name, len(unlisted), release.Version, strings.Join(unlisted, " "))
	}
}

func addFacts(note, extra *model.Note) {
	note.ActionRequired = note.ActionRequired || extra.ActionRequired
	if note.Kind == "" || note.Kind == model.Other {
		note.Kind = cmp.Or(extra.Kind, note.Kind)
	}
	for _, group := range extra.Groups {
		note.AddGroup(group)
	}
	for _, label := range extra.Labels {
		note.AddLabel(label)
	}
	for _, link := range extra.Links {
		if link.Ref == "" {
			note.AddLink(link)
		}
	}
	if len(note.Authors) == 0 {
		note.Authors = extra.Authors
	}
}

// combine adds to release all that a second entry for its version says, but
// for what a second file merely repeats.
func combine(release, second *model.Release, diagnostics *diag.List) {
	at, first := second.Source, release.Source
	sameFile := at.File == first.File
	if !sameFile {
		dropRepeats(second, release)
	}
	switch {
	case !release.Version.Numbered():
	case sameFile && second.Title == release.Title:
		const message = "duplicate version: %s is also on line %d; the two are shown as one release"
		diagnostics.Warn(at.File.Path, at.Line, "duplicate-version", message, release.Version, first.Line)
	case !sameFile && len(notesOf(second)) > 0:
		const message = "%s:%d disagrees on the notes of %s; those of both are shown"
		diagnostics.Warn(at.File.Path, at.Line, "sources-disagree", message, first.File.Name, first.Line, release.Version)
	}
	if release.Date != "" && second.Date != "" && release.Date != second.Date {
		diagnostics.Warn(at.File.Path, at.Line, "sources-disagree", "%s is dated %s here but %s at %s:%d, which is used",
			release.Version, second.Date, release.Date, first.File.Name, first.Line)
	}
	// The plain entry leads, as 1.3.72 does "1.3.72 - IDE plugins update".
	if release.Title != "" && second.Title == "" && sameFile {
		*release, *second = *second, *release
	}
	if second.Title != "" && second.Title != release.Title {
		for _, section := range second.Sections {
			section.Depth++
		}
		second.Sections = slices.Insert(second.Sections, 0, &model.Section{Title: second.Title, Source: second.Source})
	}
	addDate(release, second)
	release.Yanked = release.Yanked || second.Yanked
	release.Waiting = release.Waiting || second.Waiting
	release.Sections = append(release.Sections, second.Sections...)
	if !slices.Equal(release.Dependencies, second.Dependencies) {
		release.Dependencies = append(release.Dependencies, second.Dependencies...)
	}
}

func identity(item model.Item) string {
	if item.Note != nil {
		return strings.Join(item.Note.Refs, " ") + "\n" + item.Note.Markdown
	}
	return item.Prose.Markdown
}

func dropRepeats(second, first *model.Release) {
	known := map[string]bool{}
	for _, section := range first.Sections {
		for _, item := range section.Items {
			known[identity(item)] = true
		}
	}
	removeItems(second, func(item model.Item) bool { return known[identity(item)] })
}

// removeItems also removes the sections that this leaves empty, and all of them if nothing is left.
func removeItems(release *model.Release, remove func(model.Item) bool) {
	left := 0
	release.Sections = slices.DeleteFunc(release.Sections, func(section *model.Section) bool {
		had := len(section.Items)
		section.Items = slices.DeleteFunc(section.Items, remove)
		left += len(section.Items)
		return had > 0 && len(section.Items) == 0
	})
	if left == 0 {
		release.Sections = nil
	}
}
