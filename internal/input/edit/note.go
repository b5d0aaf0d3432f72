package edit

import (
	"slices"
	"strings"

	"relnotes/internal/config"
	"relnotes/internal/core/meaning"
	"relnotes/internal/core/model"
)

func editNote(note *model.Note, edit config.Edit, groups []*model.Group) {
	if edit.Text != nil {
		note.Text = model.Text{Markdown: strings.TrimSpace(*edit.Text)}
		if note.Advisory != nil {
			note.Advisory.Title, _, _ = strings.Cut(note.Markdown, "\n")
		}
	}
	if edit.Kind != nil {
		note.Kind, note.KindInferred, note.Chore = model.Kind(*edit.Kind), false, false
	}
	if edit.ActionRequired != nil {
		note.ActionRequired, note.MayBreak = *edit.ActionRequired, false
	}
	if edit.Groups != nil {
		note.Groups = nil
		for _, name := range *edit.Groups {
			note.AddGroup(groupNamed(strings.TrimSpace(name), groups))
		}
	}
	if isMisfiled(note, edit) {
		refile(note)
	}
}

// groupNamed returns the group that has a slug or a name, as the project spells it, or else a new one.
func groupNamed(name string, groups []*model.Group) model.GroupName {
	for _, group := range groups {
		if strings.EqualFold(group.Slug, name) || strings.EqualFold(group.Name, name) {
			return model.GroupName{Slug: group.Slug, Name: group.Name}
		}
	}
	return model.GroupName{Slug: model.GroupSlug(name), Name: name}
}

// isMisfiled reports whether a heading above a note says the opposite of its edit.
func isMisfiled(note *model.Note, edit config.Edit) bool {
	return slices.ContainsFunc(note.Headings, func(title string) bool {
		sense := meaning.OfHeading(title)
		ofOtherKind := edit.Kind != nil && (sense.Kind != "" && sense.Kind != note.Kind || sense.Chore)
		return ofOtherKind || edit.ActionRequired != nil && sense.ActionRequired && !note.ActionRequired
	})
}

// kindTitles has the English for the labels that head each kind.
var kindTitles = map[model.Kind]string{
	model.Security: "Security", model.Removal: "Removals", model.Deprecation: "Deprecations",
	model.APIChange: "API changes", model.Feature: "Features", model.Bug: "Bug fixes", model.Performance: "Performance",
	model.KnownIssue: "Known issues", model.Documentation: "Documentation", model.DependencyChange: "Dependencies",
	model.Other: "Other",
}

// refile moves a note under its release's heading for its kind, which is added if there is none.
func refile(note *model.Note) {
	release := note.Release
	take(release, func(other *model.Note) bool { return other == note })
	label := "kind_" + string(note.Kind)
	var home *model.Section
	for section, titles := range release.Outline() {
		sense := meaning.OfHeading(section.Title)
		breaks := slices.ContainsFunc(titles, func(title string) bool { return meaning.OfHeading(title).ActionRequired })
		if section.Role == model.Body && (section.Label == label || sense.Kind == note.Kind && !sense.Chore && !breaks) {
			home = section
			break
		}
	}
	if home == nil {
		home = &model.Section{Title: kindTitles[note.Kind], Label: label, Source: note.Source}
		release.Sections = append(release.Sections, home)
	}
	home.Items = append(home.Items, model.Item{Note: note})
	note.Section, note.Headings = home.Title, []string{home.Title}
}

// take takes some notes out of a release's sections, and with them each heading that has nothing left under it.
func take(release *model.Release, unwanted func(*model.Note) bool) {
	emptiedDepth := -1 // of the section after this one, if it has just gone
	for i, section := range slices.Backward(release.Sections) {
		before := len(section.Items)
		section.Items = slices.DeleteFunc(section.Items, func(item model.Item) bool {
			return item.Note != nil && unwanted(item.Note)
		})
		lostSomething := len(section.Items) < before || emptiedDepth > section.Depth
		hasSubsections := i+1 < len(release.Sections) && release.Sections[i+1].Depth > section.Depth
		emptiedDepth = -1
		if lostSomething && len(section.Items) == 0 && !hasSubsections {
			release.Sections = slices.Delete(release.Sections, i, i+1)
			emptiedDepth = section.Depth
		}
	}
}
