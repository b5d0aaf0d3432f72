// Package catalog gathers what the readers found into whole projects.
package catalog

import (
	"cmp"
	"path"
	"slices"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/source"
)

var wellKnownNames = map[string]string{"kubernetes": "Kubernetes", "kotlin": "Kotlin", "go": "Go"}

// Assemble returns the projects, in the order in which their documents' sources were given.
func Assemble(parts []*draft.Part, settings config.Config, documents []*source.Document) ([]*model.Project, diag.List) {
	parts = slices.DeleteFunc(slices.Clone(parts), func(part *draft.Part) bool { return len(part.Releases) == 0 })
	rank := map[string]int{}
	for i, document := range slices.Backward(documents) {
		rank[document.Origin] = i
	}
	slices.SortStableFunc(parts, func(a, b *draft.Part) int {
		return cmp.Or(rank[a.Input.Origin]-rank[b.Input.Origin], cmp.Compare(a.Input.File.Path, b.Input.File.Path))
	})

	var projects []*model.Project
	owned := map[string][]*draft.Part{}
	lone := loneNames(parts)
	for _, part := range parts {
		name := cmp.Or(ownName(part), lone[part.Input.Origin], part.Input.Folder)
		id := config.MakeID(name)
		if owned[id] == nil {
			projects = append(projects, &model.Project{ID: id, Name: cmp.Or(settings.Project(id).Name, wellKnownNames[id], name, id)})
		}
		owned[id] = append(owned[id], part)
	}
	var diagnostics diag.List
	for _, project := range projects {
		fill(project, owned[project.ID], settings.Project(project.ID), &diagnostics)
	}
	return projects, diagnostics
}

// ownName returns the project that a part was given to or that its content names, if any.
func ownName(part *draft.Part) string {
	if name := cmp.Or(part.Input.Project, part.Project); name != "" || part.Repository == "" {
		return name
	}
	return path.Base(part.Repository)
}

// loneNames gives, for each source whose files name just one project, that
// project: a file there with no links belongs to it too.
func loneNames(parts []*draft.Part) map[string]string {
	lone := map[string]string{}
	for _, part := range parts {
		name := ownName(part)
		if known, seen := lone[part.Input.Origin]; name != "" && !seen {
			lone[part.Input.Origin] = name
		} else if name != "" && known != name {
			lone[part.Input.Origin] = ""
		}
	}
	return lone
}

func fill(project *model.Project, parts []*draft.Part, settings config.Project, diagnostics *diag.List) {
	project.Repository, project.History = settings.Repository, model.History(settings.History)
	releases := map[model.Style]int{}
	for _, part := range parts {
		project.Repository = cmp.Or(project.Repository, part.Repository)
		project.Intro = append(project.Intro, part.Intro...)
		if releases[part.Style] += len(part.Releases); releases[part.Style] > releases[project.Style] {
			project.Style = part.Style
		}
	}
	for _, part := range parts {
		project.Repository = cmp.Or(project.Repository, part.Input.Repository)
	}
	project.Releases = merge(parts, diagnostics)
	slices.SortFunc(project.Releases, func(a, b *model.Release) int { return version.Compare(b.Version, a.Version) })
	render(project)
	placeUnversioned(project, diagnostics)
	number := 0
	for i, release := range project.Releases {
		release.Order = len(project.Releases) - 1 - i
		release.Notes = notesOf(release)
		if release.Date != "" {
			release.DateFrom = cmp.Or(release.DateFrom, model.FromChangelog)
		}
		for _, note := range release.Notes {
			note.Release, note.Number = release, number
			number++
			completeLinks(note, project.Repository)
		}
	}
	if project.Style.Traits().RepeatsPrereleases {
		inheritGroups(project)
	}
	project.Groups = gatherGroups(project)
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

// AddDates gives each undated release the date that dates has for its version's key.
func AddDates(project *model.Project, dates map[string]string) {
	for _, release := range project.Releases {
		if date := dates[release.Version.Key()]; release.Date == "" && date != "" {
			release.Date, release.DateFrom = date, model.FromRelease
		}
	}
}
