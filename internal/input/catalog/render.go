package catalog

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/input/markdown"
)

var cveID = regexp.MustCompile(`(?i)\bCVE-\d{4}-\d{4,}`)

// render gives every text its HTML and plain forms, and every note its CVEs.
// Most texts stand in several releases, and are rendered once.
func render(project *model.Project) {
	var notes []*model.Note
	alike := map[string][]*model.Text{}
	gather := func(sections []*model.Section) {
		for _, section := range sections {
			for _, item := range section.Items {
				switch {
				case item.Prose != nil:
					alike[item.Prose.Markdown] = append(alike[item.Prose.Markdown], &item.Prose.Text)
				case item.Note.HTML == "":
					alike[item.Note.Markdown] = append(alike[item.Note.Markdown], &item.Note.Text)
					notes = append(notes, item.Note)
				}
			}
		}
	}
	gather(project.Intro)
	for _, release := range project.Releases {
		gather(release.Sections)
	}
	parallel.Each(slices.Collect(maps.Values(alike)), func(texts []*model.Text) {
		rendered := model.Text{Markdown: texts[0].Markdown}
		rendered.HTML, rendered.Plain = markdown.Render(rendered.Markdown)
		for _, text := range texts {
			*text = rendered
		}
	})
	for _, note := range notes {
		note.CVEs = cvesOf(note)
		note.Advisories = note.CVEs
	}
}

// cvesOf returns the CVEs that a note names. For an advisory they are those in its title alone.
func cvesOf(note *model.Note) []string {
	namesOne := func(text string) bool { return strings.Contains(text, "CVE-") || strings.Contains(text, "cve-") }
	if !namesOne(note.Plain) && !slices.ContainsFunc(note.Refs, namesOne) {
		return nil
	}
	text := strings.Join(note.Refs, " ")
	if note.Advisory == nil {
		text += " " + note.Plain
	}
	var ids []string
	for _, id := range cveID.FindAllString(text, -1) {
		if id = strings.ToUpper(id); !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}
