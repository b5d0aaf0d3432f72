package catalog

import (
	"slices"
	"strings"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/source"
)

// Refresh brings up to date what Assemble derived from a project's sections, after those were edited. A text that has
// no HTML is rendered; it may stand in the config, which is the file given.
func (e *Entry) Refresh(settings config.Config, file *model.File) diag.List {
	var diagnostics diag.List
	ofConfig := &draft.Part{Input: &draft.Input{Document: &source.Document{File: file, Origin: file.Path}}}
	renderTexts(e.Project, append(slices.Clip(e.parts), ofConfig), settings, &diagnostics)
	linkNotes(e.Project)
	e.Groups = gatherGroups(e.Project)
	e.Media = shownMedia(e.Project)
	return diagnostics
}

// shownMedia returns, once each, the images and videos that a text or a post still shows.
func shownMedia(project *model.Project) []*model.Media {
	var shown strings.Builder
	sections := slices.Clone(project.Intro)
	for _, release := range project.Releases {
		sections = append(sections, release.Sections...)
		if release.Post != nil && release.Post.Image != nil {
			shown.WriteString(release.Post.Image.URL)
		}
	}
	for _, section := range sections {
		for _, item := range section.Items {
			text, _ := item.Text()
			shown.WriteString(text.HTML)
		}
	}
	media := slices.DeleteFunc(project.Media, func(m *model.Media) bool { return !strings.Contains(shown.String(), m.URL) })
	return slices.CompactFunc(media, func(a, b *model.Media) bool { return a.URL == b.URL })
}
