// Package site is the second half of the pipeline: from projects to the files of a site.
package site

import (
	"cmp"
	"context"
	"path"

	"relnotes/internal/config"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/output/asset"
	"relnotes/internal/output/export"
	"relnotes/internal/output/publish"
	"relnotes/internal/site/feed"
	"relnotes/internal/site/hosting"
	"relnotes/internal/site/hugo"
	"relnotes/internal/site/hugo/source"
	"relnotes/internal/site/pages"
	"relnotes/internal/site/prose"
	"relnotes/internal/site/search"
	"relnotes/internal/site/theme"
	"relnotes/internal/site/upgrade"
)

// plan is what a site is made from.
type plan struct {
	projects []*model.Project
	settings config.Config
	theme    *theme.Theme
	pages    *pages.Site
}

func newPlan(projects []*model.Project, settings config.Config) (*plan, error) {
	p := &plan{projects: projects, settings: settings}
	var err error
	p.theme, err = theme.Load(settings, pages.SiteName(projects))
	if err != nil {
		return nil, err
	}
	options := pages.Options{BasePath: hosting.BasePath(settings.BaseURL), Labels: p.theme.Labels, Hide: settings.Hide}
	p.pages = pages.New(projects, options)
	return p, nil
}

// Build hands the files of a site to sink.
func Build(ctx context.Context, projects []*model.Project, settings config.Config, sink asset.Sink) error {
	p, err := newPlan(projects, settings)
	if err != nil {
		return err
	}
	return p.build(ctx, sink)
}

func (p *plan) build(ctx context.Context, sink asset.Sink) error {
	files := asset.NewLedger(sink)
	files.PutAll(p.theme.Static) // first, so that a theme's file wins over a generated one

	// Each of these uses every core. Side by side they would only need more memory.
	if err := cmp.Or(p.putData(files), context.Cause(ctx)); err != nil {
		return err
	}
	all := p.pages.Pages()
	unlisted := pages.Unlisted(all)
	if err := p.putPages(ctx, files, all); err != nil {
		return err
	}
	// These list the other files, so they come last.
	hosted := p.hosted()
	hosted.Unlisted = unlisted
	return cmp.Or(hosting.Add(files, hosted), files.Err(), context.Cause(ctx))
}

func (p *plan) hosted() hosting.Site {
	return hosting.Site{
		Projects: p.projects, BaseURL: p.settings.BaseURL, Title: p.theme.Title, Accent: p.theme.Accent,
		EmbedOrigins: p.settings.EmbedOrigins, ImageHosts: p.settings.ImageHosts,
	}
}

// putPages adds what the layouts render.
func (p *plan) putPages(ctx context.Context, files *asset.Ledger, some []*pages.Page) error {
	project, err := source.New(some, p.pages.Menus, p.theme)
	if err != nil {
		return err
	}
	return hugo.Render(ctx, project, func(name string, content []byte) error {
		publish.PutMinified(files, name, content)
		return nil
	})
}

// putData adds the files that need no layout.
func (p *plan) putData(files *asset.Ledger) error {
	prose.PutMedia(files, p.projects)
	search.Build(files, p.projects)
	parallel.Each(p.projects, func(project *model.Project) {
		export.Publish(files, project)
		upgrade.Put(files, project, func(text *model.Prose) string { return p.pages.Prose(project, text) })
	})
	export.PutIndex(files, p.projects, export.Site{
		Title: p.theme.Title, Description: p.settings.Description, BaseURL: p.settings.BaseURL,
	})
	return feed.Put(files, p.projects, feed.Site{
		Title: p.theme.Title, Description: p.settings.Description, BaseURL: p.settings.BaseURL, Labels: p.theme.Labels,
	})
}

// ExportHugo hands to sink a project from which stock Hugo builds the same site.
func ExportHugo(ctx context.Context, projects []*model.Project, settings config.Config, sink asset.Sink) error {
	p, err := newPlan(projects, settings)
	if err != nil {
		return err
	}
	err = p.build(ctx, func(name string, content []byte) error {
		_, isStatic := p.theme.Static[name]
		if path.Ext(name) == ".html" && !isStatic {
			return nil
		}
		return sink("static/"+name, content)
	})
	if err != nil {
		return err
	}
	project, err := source.New(p.pages.Pages(), p.pages.Menus, p.theme)
	if err != nil {
		return err
	}
	return project.Write(sink)
}
