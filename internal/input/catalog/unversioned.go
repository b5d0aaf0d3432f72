package catalog

import (
	"slices"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
)

// placeUnversioned takes out of Unversioned the notes that another source
// places, and warns of the rest.
func placeUnversioned(project *model.Project, diagnostics *diag.List) {
	last := len(project.Releases) - 1
	loose := project.Releases[last]
	if !loose.Version.IsUnversioned() {
		return
	}
	if last > 0 {
		removeItems(loose, placer(project.Releases[:last]))
		if len(loose.Sections) == 0 && len(loose.Dependencies) == 0 {
			project.Releases = project.Releases[:last]
		}
	}
	warned := map[*model.File]bool{}
	for _, note := range notesOf(loose) {
		at := note.Source
		if !warned[at.File] {
			warned[at.File] = true
			const message = "no release heading covers this note of %s; it and others like it are listed as Unversioned"
			diagnostics.Warn(at.File.Path, at.Line, "unversioned", message, project.Name)
		}
	}
}

// placer returns a function that reports whether the releases have an item.
// Where they have its ref in other words, it first adds the item to the oldest that does.
func placer(releases []*model.Release) func(model.Item) bool {
	byRef := map[string]*model.Release{}
	texts := map[string][]string{}
	const opening = 30 // long enough to tell notes apart, short enough to survive a cut
	key := func(note *model.Note) string { return note.Plain[:min(len(note.Plain), opening)] }
	for _, release := range releases {
		for _, note := range notesOf(release) {
			texts[key(note)] = append(texts[key(note)], note.Plain)
			for _, ref := range note.Refs {
				byRef[ref] = release
			}
		}
	}
	return func(item model.Item) bool {
		note := item.Note
		if note == nil || note.Symbol != nil { // the Go reader has placed what it could
			return false
		}
		whole := strings.TrimSuffix(note.Plain, "...")
		repeated := slices.ContainsFunc(texts[key(note)], func(text string) bool { return strings.HasPrefix(text, whole) })
		if len(note.Refs) == 0 {
			return repeated && len(whole) >= opening
		}
		release := byRef[note.Refs[0]]
		if release != nil && !repeated {
			section := &model.Section{Title: "From " + note.Source.File.Name, Source: note.Source, Items: []model.Item{item}}
			release.Sections = append(release.Sections, section)
		}
		return release != nil
	}
}
