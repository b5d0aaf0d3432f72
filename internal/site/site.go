// Package site is the second half of the pipeline: from projects to the files of a site.
package site

import (
	"bytes"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"relnotes/internal/config"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/output/asset"
	"relnotes/internal/output/publish"
	"relnotes/internal/site/feed"
	"relnotes/internal/site/hosting"
	"relnotes/internal/site/hugo"
	"relnotes/internal/site/pages"
	"relnotes/internal/site/search"
	"relnotes/internal/site/theme"
)

type site struct {
	projects []*model.Project
	theme    *theme.Theme
	pages    []*pages.Page
}

// Build hands the files of a site to sink.
func Build(ctx context.Context, projects []*model.Project, settings config.Config, sink asset.Sink) error {
	_, err := build(ctx, projects, settings, sink)
	return err
}

func build(ctx context.Context, projects []*model.Project, settings config.Config, sink asset.Sink) (s *site, err error) {
	s = &site{projects: projects}
	if s.theme, err = theme.Load(settings); err != nil {
		return nil, err
	}
	files := asset.NewLedger(sink)
	files.PutAll(s.theme.Static) // first, so that a theme's file wins over a generated one

	var work errgroup.Group
	work.Go(func() error {
		search.Build(files, projects)
		return feed.Build(files, projects, settings.BaseURL)
	})
	work.Go(func() error {
		s.pages = pages.Build(files, projects, hosting.BasePath(settings.BaseURL))
		return s.render(files)
	})
	if err := work.Wait(); err != nil {
		return nil, err
	}
	err = hosting.Add(files, hosting.Site{Projects: projects, BaseURL: settings.BaseURL, Title: s.theme.Title, Accent: s.theme.Accent, Unlisted: pages.Unlisted(s.pages)})
	if err != nil {
		return nil, err
	}
	if err := files.Err(); err != nil {
		return nil, err
	}
	return s, context.Cause(ctx)
}

// render has Hugo render the pages, minifies them and puts their notes in.
func (s *site) render(files *asset.Ledger) error {
	source, err := s.hugoSource(false)
	if err != nil {
		return err
	}
	rendered, err := hugo.Render(source)
	if err != nil {
		return err
	}
	planned := map[string]*pages.Page{}
	for _, page := range s.pages {
		if planned[page.Path()] = page; len(rendered[page.Path()]) == 0 {
			return fmt.Errorf("the page %s was not rendered; is its layout empty?", page.URL)
		}
	}
	return parallel.Try(rendered.Paths(), func(name string) error {
		content, err := publish.Minify(name, rendered[name])
		if page := planned[name]; page != nil {
			files.Write(name, func(out *bytes.Buffer) { page.Complete(out, content) })
		} else {
			files.Put(name, content)
		}
		return err
	})
}

var frontMatter = regexp.MustCompile(`(?s)^\s*(?:---.*?\n---|\+\+\+.*?\n\+\+\+)`)

// hugoSource returns Hugo's input. A written page at a generated one's path gives that page its body.
func (s *site) hugoSource(inline bool) (asset.Files, error) {
	source, err := pages.Content(s.pages, inline)
	if err != nil {
		return nil, err
	}
	for name, written := range s.theme.Hugo {
		if generated := source[name]; generated != nil {
			written = slices.Concat(generated, frontMatter.ReplaceAll(written, nil))
		}
		source[name] = written
	}
	source["hugo.toml"], err = s.theme.HugoConfig(pages.Navigation(s.projects))
	return source, err
}

// ExportHugo hands to sink a project from which stock Hugo builds the same site.
func ExportHugo(ctx context.Context, projects []*model.Project, settings config.Config, sink asset.Sink) error {
	s, err := build(ctx, projects, settings, func(name string, content []byte) error {
		if strings.HasSuffix(name, ".html") {
			return nil
		}
		return sink("static/"+name, content)
	})
	if err != nil {
		return err
	}
	source, err := s.hugoSource(true)
	if err != nil {
		return err
	}
	for name, content := range s.theme.Static {
		if strings.HasSuffix(name, ".html") {
			source["static/"+name] = content
		}
	}
	files := asset.NewLedger(sink)
	files.PutAll(source)
	return files.Err()
}
