// Package catalog gathers what the readers found into whole projects.
package catalog

import (
	"cmp"
	"context"
	"slices"

	"relnotes/internal/config"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/source"
)

// Entry is a project, with what the later stages of reading need to know of where it came from.
type Entry struct {
	*model.Project
	// Settings are the project's own, or those of the project whose sources it was split from.
	Settings  config.Project
	Documents []*source.Document
	// Member is its name as a package or a product among several, and is empty for any other project.
	Member string
	// Product is set when it has only some of a source's releases: those that this name stands beside.
	Product string

	parts []*draft.Part
	// called is what its id was made from.
	called string
}

// Assemble returns the projects, in the order in which their documents' sources were given.
// What is only waiting is left out, unless unreleased or a project's settings ask for it.
func Assemble(
	ctx context.Context, parts []*draft.Part, settings config.Config, documents []*source.Document, unreleased bool,
) ([]*Entry, diag.List, error) {
	entries, err := nameProjects(inOrder(parts, documents), settings)
	if err != nil {
		return nil, nil, err
	}
	var diagnostics diag.List
	entries, err = settleWaiting(entries, unreleased, &diagnostics)
	if err != nil {
		return nil, nil, err
	}
	entries = addPending(ctx, entries, unreleased, &diagnostics)
	markFamilies(entries)
	for _, entry := range entries {
		project := entry.Project
		checkManifest(entry, &diagnostics)
		describe(entry)
		project.Releases = merge(entry.parts, &diagnostics)
		analysis.Sort(project.Releases)
		placePosts(project)
		renderTexts(project, entry.parts, settings, &diagnostics)
		joinRepeats(project)
		placeUnversioned(project, &diagnostics)
		linkNotes(project)
		completeLinks(entry)
		if project.Style.Traits().RepeatsPrereleases {
			inheritGroups(project)
		}
		project.Groups = gatherGroups(project)
	}
	return entries, diagnostics, nil
}

// inOrder returns the parts that have releases, in the order of their sources.
func inOrder(parts []*draft.Part, documents []*source.Document) []*draft.Part {
	parts = slices.DeleteFunc(slices.Clone(parts), func(part *draft.Part) bool { return len(part.Releases) == 0 })
	rank := map[string]int{}
	for i, document := range slices.Backward(documents) {
		rank[document.Origin] = i
	}
	slices.SortStableFunc(parts, func(a, b *draft.Part) int {
		return cmp.Or(rank[a.Input.Origin]-rank[b.Input.Origin], cmp.Compare(a.Input.File.Path, b.Input.File.Path))
	})
	return parts
}

// describe gives a project its repository, its introduction and the style of most of its releases.
func describe(entry *Entry) {
	project := entry.Project
	project.Repository, project.History = entry.Settings.Repository, model.History(entry.Settings.History)
	releases := map[model.Style]int{}
	for _, part := range entry.parts {
		project.Repository = cmp.Or(project.Repository, repositoryOf(part))
		project.Intro = append(project.Intro, part.Intro...)
		releases[part.Style] += len(part.Releases)
		if releases[part.Style] > releases[project.Style] {
			project.Style = part.Style
		}
	}
	for _, part := range entry.parts {
		project.Repository = cmp.Or(project.Repository, part.Input.Repository, part.Input.Manifest.Repository)
	}
}

// repositoryOf puts a checkout's remote ahead of the former address that its changelog may still link to.
func repositoryOf(part *draft.Part) string {
	in := part.Input
	if in.Own() && in.Repository != "" && !in.HasRemote(part.Repository) {
		return in.Repository
	}
	return part.Repository
}

// linkNotes numbers the releases, and gives each note its release.
func linkNotes(project *model.Project) {
	for i, release := range project.Releases {
		release.Order = len(project.Releases) - 1 - i
		release.Notes = notesOf(release)
		if release.Date != "" {
			release.DateFrom = cmp.Or(release.DateFrom, model.FromChangelog)
		}
		for _, note := range release.Notes {
			note.Release = release
		}
	}
}

func notesOf(release *model.Release) []*model.Note {
	var notes []*model.Note
	for _, section := range release.Sections {
		for _, item := range section.Items {
			if item.Note != nil {
				notes = append(notes, item.Note)
			}
		}
	}
	return notes
}
