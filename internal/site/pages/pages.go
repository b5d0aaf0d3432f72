// Package pages turns projects into typed page data: numbers, dates, lists and enums. The layouts own all markup and
// all labels, so the only HTML here is the changelogs' own text.
package pages

import (
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/site/labels"
)

// Options is what pages depend on beside the projects.
type Options struct {
	// BasePath is the path that the site is served under.
	BasePath string
	// Labels names the pages that have no title of their own, and gives the few words that rich text adds.
	Labels *labels.Set
	// Hide lists the tabs to leave out.
	Hide []string
}

// Site is the data of every page.
type Site struct {
	Pages []*Page
	Menus []Menu

	builders map[*model.Project]*builder
}

// Build returns the pages of some projects.
func Build(projects []*model.Project, options Options) *Site {
	builders := parallel.Map(projects, func(project *model.Project) *builder { return newBuilder(project, options) })
	site := &Site{Menus: menusOf(projects, options.Hide), builders: map[*model.Project]*builder{}}
	names := shortNames(projects)
	for _, b := range builders {
		b.shortName = names[b.project]
		site.builders[b.project] = b
	}
	site.Pages = slices.Concat(
		homePages(builders),
		ownPages(options),
		slices.Concat(parallel.Map(builders, (*builder).pages)...),
	)
	return site
}

// Note returns the data of one of a project's notes.
func (s *Site) Note(project *model.Project, note *model.Note) *Note {
	return s.builders[project].notes[note.Number]
}

// Prose returns some of a project's prose as its pages have it.
func (s *Site) Prose(project *model.Project, prose *model.Prose) string {
	return s.builders[project].linker.finish(prose.HTML, prose.Source.File)
}

// ownPages returns the pages that are the same whatever the projects are.
func ownPages(options Options) []*Page {
	title := func(key string) string { return options.Labels.T(key, nil) }
	return []*Page{
		newPage("/search/", "search", title("title_search"), &Frame{OwnSearch: true}),
		newPage("/offline/", "offline", title("title_offline"), &Frame{Unlisted: true}),
		// This page is served at any depth, so its links cannot be relative.
		newPage("/404.html", "missing", title("title_missing"),
			&Frame{Root: options.BasePath, OwnSearch: true, Unlisted: true}),
	}
}

// builder makes the pages of one project.
type builder struct {
	project *model.Project
	// shortName is what the home page calls the project.
	shortName string
	options   Options
	linker    linker
	// notes holds each note's data, by its Number. All the pages that show a note share it.
	notes []*Note
}

func newBuilder(project *model.Project, options Options) *builder {
	b := &builder{project: project, options: options, linker: newLinker(project, options)}
	b.notes = notesOf(project, b.linker)
	return b
}

func (b *builder) pages() []*Page {
	return slices.Concat(
		b.projectPages(),
		[]*Page{b.securityPage(), b.upgradePage(), b.timelinePage(), b.latestPage()},
		b.releasedPages(),
		slices.Concat(parallel.Map(b.project.Releases, b.releasePages)...),
		b.groupPages(),
	)
}

// frame returns the frame of a page under one of the project's tabs.
func (b *builder) frame(tab string) Frame { return Frame{Project: b.project.ID, Tab: tab} }

// title returns a label that names the project.
func (b *builder) title(key string) string {
	return b.options.Labels.T(key, labels.Values{"Project": b.project.Name})
}
