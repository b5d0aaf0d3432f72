package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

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
	shortenSlugs(project)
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

// shortenSlugs gives a group such as C++ the slug without its signs, "c", unless another group has that.
// Readers' links lead there. If C++ and C# both want it, the older takes it, so that new notes move no page.
func shortenSlugs(project *model.Project) {
	holders := map[string]string{}
	for note := range project.Notes() {
		for _, group := range note.Groups {
			short := shortSlug(group)
			if holders[short] != short {
				holders[short] = group.Slug
			}
		}
	}
	for note := range project.Notes() {
		for i, group := range note.Groups {
			if short := shortSlug(group); holders[short] == group.Slug {
				note.Groups[i].Slug = short
			}
		}
	}
}

func shortSlug(group model.GroupName) string {
	if strings.ContainsAny(group.Name, "+#") && group.Slug == model.GroupSlug(group.Name) {
		return model.Slug(group.Name)
	}
	return group.Slug
}
