package edit

import (
	"slices"
	"strings"
	"time"

	"relnotes/internal/config"
	"relnotes/internal/core/model"
)

func editRelease(release *model.Release, edit config.Edit, at model.Position) {
	release.Title = strings.Join(strings.Fields(valueOr(edit.Title, release.Title)), " ")
	release.Yanked = valueOr(edit.Yanked, release.Yanked)
	if edit.Date != nil {
		release.Date, release.DateFrom, release.Time = edit.Date.String(), model.FromChangelog, time.Time{}
	}
	if intro := strings.TrimSpace(valueOr(edit.Intro, "")); intro != "" {
		prose := &model.Prose{Text: model.Text{Markdown: intro}, Kind: model.Other, Source: at}
		section := &model.Section{Source: at, Items: []model.Item{{Prose: prose}}}
		release.Sections = slices.Insert(release.Sections, 0, section)
	}
}

// dropHidden takes notes and releases out of a project, and out of all that points to them.
func dropHidden(project *model.Project, notes map[*model.Note]bool, releases map[*model.Release]bool) {
	isHidden := func(note *model.Note) bool { return notes[note] || releases[note.Release] }
	for _, release := range slices.Backward(project.Releases) {
		take(release, isHidden)
		for _, note := range release.Notes {
			if note.Symbol != nil && isHidden(note) {
				*note.Symbol.History = slices.DeleteFunc(*note.Symbol.History, isHidden)
			}
		}
		if release.Tag != nil {
			release.Tag.BuildsOn = passOver(release.Tag.BuildsOn, releases)
		}
		if releases[release] {
			project.Hidden = append(project.Hidden, release.Version)
		}
	}
	project.Releases = slices.DeleteFunc(project.Releases, func(release *model.Release) bool { return releases[release] })
}

// passOver puts what each hidden release builds on in its place.
func passOver(parents []*model.Release, hidden map[*model.Release]bool) []*model.Release {
	var shown []*model.Release
	for _, parent := range parents {
		if !hidden[parent] {
			shown = append(shown, parent)
		} else if parent.Tag != nil {
			shown = append(shown, parent.Tag.BuildsOn...)
		}
	}
	return shown
}
