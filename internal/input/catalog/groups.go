package catalog

import (
	"cmp"
	"maps"
	"slices"

	"relnotes/internal/core/model"
)

// inheritGroups gives a final release's notes the SIGs that the same PRs carry in its pre-releases.
func inheritGroups(project *model.Project) {
	tagged := map[string][]model.GroupName{}
	for _, release := range slices.Backward(project.Releases) {
		for _, note := range release.Notes {
			for _, ref := range note.Refs {
				key := release.Version.Line() + " " + ref
				if release.Version.Prerelease() {
					tagged[key] = append(tagged[key], note.Groups...)
					continue
				}
				for _, group := range tagged[key] {
					group.Inherited = true
					note.AddGroup(group)
				}
			}
		}
		if !release.Version.Prerelease() {
			clear(tagged)
		}
	}
}

// gatherGroups returns the project's groups. Each goes by its newest spelling.
func gatherGroups(project *model.Project) []*model.Group {
	bySlug := map[string]*model.Group{}
	for note := range project.Notes() {
		for _, name := range note.Groups {
			if bySlug[name.Slug] == nil {
				bySlug[name.Slug] = &model.Group{Slug: name.Slug, Name: name.Name}
			}
			bySlug[name.Slug].Notes = append(bySlug[name.Slug].Notes, note)
		}
	}
	return slices.SortedFunc(maps.Values(bySlug), func(a, b *model.Group) int { return cmp.Compare(a.Slug, b.Slug) })
}
