// Package pages turns projects into front-mattered pages for Hugo.
package pages

import (
	"bytes"
	"cmp"
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/output/asset"
	"relnotes/internal/output/export"
)

// Build returns every page, and adds the data that goes with them. The page
// for a missing address is served at any depth, so its links start at basePath.
func Build(files *asset.Ledger, projects []*model.Project, basePath string) []*Page {
	pages := []*Page{
		home(projects).with(params{"ownsearch": true}),
		newPage("/search/", "search", "Search", "Search every release note by word, flag, PR, issue or CVE.").with(params{"ownsearch": true}),
		newPage("/offline/", "offline", "Offline", "Notes from the search index, for reading without a network.").with(params{"unlisted": true}),
		newPage("/404.html", "missing", "Page not found", "There is no page at this address.").with(params{"unlisted": true, "ownsearch": true, "root": basePath}),
	}
	for _, project := range projects {
		b := newBuilder(project)
		pages = append(pages, b.pages()...)
		b.addUpgradeData(files)
		parallel.Each(project.Releases, func(release *model.Release) {
			files.Write(release.URL[1:]+"index.json", func(out *bytes.Buffer) { asset.WriteJSON(out, export.Release(release)) })
		})
	}
	return pages
}

// builder makes the pages of one project.
type builder struct {
	project *model.Project
	linker
	groupURLs map[string]string // by slug
	// notes holds each note's HTML, by its Number. It is written once here, not by
	// a layout, because release pages, group pages and the upgrade page all show it.
	notes []string
}

func newBuilder(project *model.Project) *builder {
	b := &builder{project: project, linker: newLinker(project), groupURLs: map[string]string{}}
	for _, group := range project.Groups {
		b.groupURLs[group.Slug] = group.URL
	}
	b.notes = slices.Concat(parallel.Map(project.Releases, b.notesHTML)...)
	return b
}

func (b *builder) pages() []*Page {
	pages := slices.Concat(
		[]*Page{b.projectPage(), b.securityPage(), b.upgradePage(), b.timelinePage(), b.latestPage()},
		slices.Concat(parallel.Map(b.project.Releases, b.releasePages)...),
		b.groupPages(),
	)
	for _, page := range pages {
		page.with(params{"project": b.project.ID, "tab": cmp.Or(tabs[page.Layout], page.Layout), "noun": b.noun()})
	}
	return pages
}

// Unlisted returns the paths of the pages that are to be kept from search engines.
func Unlisted(pages []*Page) map[string]bool {
	unlisted := map[string]bool{}
	for _, page := range pages {
		unlisted[page.Path()] = page.Params["unlisted"] == true
	}
	return unlisted
}
