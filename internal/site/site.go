// Package site is the second half of the pipeline: from projects to the files of a site.
package site

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"relnotes/internal/asset"
	"relnotes/internal/config"
	"relnotes/internal/feed"
	"relnotes/internal/hosting"
	"relnotes/internal/hugo"
	"relnotes/internal/model"
	"relnotes/internal/pages"
	"relnotes/internal/parallel"
	"relnotes/internal/publish"
	"relnotes/internal/search"
	"relnotes/internal/theme"
)

// Site is a built site.
type Site struct {
	Files asset.Files

	projects []*model.Project
	theme    *theme.Theme
	pages    []*pages.Page
	rendered asset.Files // the part of Files that came from Hugo
}

// Build makes a site. The search index and the feeds are made while Hugo renders.
func Build(ctx context.Context, projects []*model.Project, settings config.Config) (*Site, error) {
	s := &Site{projects: projects}
	var index, feeds asset.Files
	var work errgroup.Group
	work.Go(func() (err error) {
		index = search.Build(projects)
		feeds, err = feed.Build(projects, settings.BaseURL)
		return err
	})
	work.Go(func() (err error) {
		if s.theme, err = theme.Load(settings); err != nil {
			return err
		}
		if s.pages, s.Files, err = pages.Build(projects, hosting.BasePath(settings.BaseURL)); err != nil {
			return err
		}
		return s.render()
	})
	if err := work.Wait(); err != nil {
		return nil, err
	}
	for _, files := range []asset.Files{index, feeds, s.rendered, s.theme.Static} {
		maps.Copy(s.Files, files)
	}
	err := hosting.Add(s.Files, hosting.Site{Projects: projects, BaseURL: settings.BaseURL, Title: s.theme.Title, Accent: s.theme.Accent, Unlisted: pages.Unlisted(s.pages)})
	if err != nil {
		return nil, err
	}
	return s, context.Cause(ctx)
}

func (s *Site) render() error {
	source, err := s.hugoSource(false)
	if err != nil {
		return err
	}
	if s.rendered, err = hugo.Render(source); err != nil {
		return err
	}
	planned := map[string]*pages.Page{}
	for _, page := range s.pages {
		if planned[page.Path()] = page; s.rendered[page.Path()] == nil {
			return fmt.Errorf("the page %s was not rendered; is its layout empty?", page.URL)
		}
	}
	type file struct {
		name    string
		content []byte
	}
	var files []*file
	for name, content := range s.rendered {
		files = append(files, &file{name, content})
	}
	err = parallel.Try(files, func(f *file) (err error) {
		if f.content, err = publish.Minify(f.name, f.content); err == nil && planned[f.name] != nil {
			f.content = planned[f.name].Complete(f.content)
		}
		return err
	})
	for _, f := range files {
		s.rendered[f.name] = f.content
	}
	return err
}

var frontMatter = regexp.MustCompile(`(?s)^\s*(?:---.*?\n---|\+\+\+.*?\n\+\+\+)`)

// hugoSource returns Hugo's input. A written page at a generated one's path gives that page its body.
func (s *Site) hugoSource(inline bool) (asset.Files, error) {
	generated, err := pages.Content(s.pages, inline)
	if err != nil {
		return nil, err
	}
	source := maps.Clone(s.theme.Hugo)
	for name, page := range generated {
		source[name] = slices.Concat(page, frontMatter.ReplaceAll(source[name], nil))
	}
	source["hugo.toml"], err = s.theme.HugoConfig(pages.Navigation(s.projects))
	return source, err
}

// HugoProject returns a project from which stock Hugo builds the same site.
func (s *Site) HugoProject() (asset.Files, error) {
	source, err := s.hugoSource(true)
	if err != nil {
		return nil, err
	}
	for name, content := range s.Files {
		if s.rendered[name] == nil || !strings.HasSuffix(name, ".html") {
			source["static/"+name] = content
		}
	}
	return source, nil
}
