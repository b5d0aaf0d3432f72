// Package pages turns projects into typed page data: numbers, dates, lists and enums. The layouts own all markup and
// all labels, so the only HTML here is the changelogs' own text.
package pages

import (
	"slices"
	"strings"
	"sync"

	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/route"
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

// Site knows how to make every page, and makes none until it is asked.
type Site struct {
	Menus []Menu

	chapters []chapter
	builders map[*model.Project]*builder
}

// chapter is pages that are made together, as those of one release are.
type chapter struct {
	// url is where its pages lie, or below.
	url   string
	pages func() []*Page
}

// New returns the site of some projects.
func New(projects []*model.Project, options Options) *Site {
	site := &Site{Menus: menusOf(projects, options.Hide), builders: map[*model.Project]*builder{}}
	names := shortNames(projects)
	var builders []*builder
	for i, project := range projects {
		site.builders[project] = newBuilder(project, names[project], options)
		site.builders[project].menu = &Fragment{Data: func() any { return site.Menus[i] }}
		builders = append(builders, site.builders[project])
	}
	site.chapters = []chapter{{"/", func() []*Page { return homePages(builders) }}}
	for _, page := range ownPages(options) {
		site.chapters = append(site.chapters, chapter{page.URL, func() []*Page { return []*Page{page} }})
	}
	for _, b := range builders {
		site.chapters = append(site.chapters, b.chapters()...)
	}
	return site
}

// Pages makes all the pages.
func (s *Site) Pages() []*Page {
	return slices.Concat(parallel.Map(s.chapters, func(c chapter) []*Page { return c.pages() })...)
}

// Page makes the page at a URL, with as few others as it can. It returns nil if the nearest chapter has no such page.
func (s *Site) Page(url string) *Page {
	nearest := s.chapters[0]
	for _, c := range s.chapters {
		if len(c.url) > len(nearest.url) && strings.HasPrefix(url, c.url) {
			nearest = c
		}
	}
	for _, page := range nearest.pages() {
		if page.URL == url {
			return page
		}
	}
	return nil
}

// Prose returns some of a project's prose as its pages have it.
func (s *Site) Prose(project *model.Project, prose *model.Prose) string {
	return s.builders[project].linker().finish(prose.HTML, prose.Source.File)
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
	menu      *Fragment
	words     *labels.Set
	linker    func() linker
	groupURLs map[string]string // by slug
	types     func() map[listedType]*model.Note
	leftovers func() map[*model.Section]bool

	notes   pool[*model.Note]
	bylines pool[string]
}

func newBuilder(project *model.Project, shortName string, options Options) *builder {
	b := &builder{project: project, shortName: shortName, words: options.Labels, groupURLs: map[string]string{}}
	b.linker = sync.OnceValue(func() linker { return newLinker(project, options) })
	b.types = sync.OnceValue(func() map[listedType]*model.Note { return typesOf(project) })
	b.leftovers = sync.OnceValue(func() map[*model.Section]bool { return leftoversOf(project) })
	for _, group := range project.Groups {
		b.groupURLs[group.Slug] = group.URL
	}
	return b
}

func (b *builder) chapters() []chapter {
	project := b.project
	alone := func(url string, page func() *Page) chapter {
		return chapter{url, func() []*Page { return []*Page{page()} }}
	}
	chapters := []chapter{
		{route.Project(project), func() []*Page { return append(b.projectPages(), b.releasedPages()...) }},
		alone(route.Security(project), b.securityPage),
		alone(route.Upgrade(project), b.upgradePage),
		alone(route.Timeline(project), b.timelinePage),
		alone(route.Latest(project), b.latestPage),
	}
	for _, release := range project.Releases {
		chapters = append(chapters, chapter{release.URL, func() []*Page { return b.releasePages(release) }})
	}
	if len(project.Groups) > 0 {
		chapters = append(chapters, alone(route.Groups(project), b.groupIndex))
	}
	for _, group := range project.Groups {
		chapters = append(chapters, chapter{group.URL, func() []*Page { return b.groupPages(group) }})
	}
	return chapters
}

// frame returns the frame of a page under one of the project's tabs.
func (b *builder) frame(tab string) Frame {
	return Frame{Project: b.project.ID, Menu: b.menu, Tab: tab}
}

// title returns a label that names the project.
func (b *builder) title(key string) string {
	return b.words.T(key, labels.Values{"Project": b.project.Name})
}

// version returns a release's version as readers see it.
func (b *builder) version(release *model.Release) string { return b.words.Version(release.Version) }

func (b *builder) linkToRelease(release *model.Release) *Link {
	return linkTo(b.version(release), release.URL)
}
