package site

import (
	"context"

	"relnotes/internal/config"
	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/output/asset"
	"relnotes/internal/site/hosting"
	"relnotes/internal/site/pages"
	"relnotes/internal/site/prose"
)

// Draft is a site of which single pages can be had at once, long before Build has made all of it.
type Draft struct {
	plan *plan
	// ready holds what a page needs to be shown: styles, scripts, images and the rules of its host.
	ready asset.Files
}

// NewDraft returns the draft of a site. It renders nothing yet.
func NewDraft(projects []*model.Project, settings config.Config) (*Draft, error) {
	p, err := newPlan(projects, settings)
	if err != nil {
		return nil, err
	}
	d := &Draft{plan: p, ready: asset.Files{}}
	files := asset.NewLedger(d.ready.Sink())
	files.PutAll(p.theme.Static)
	prose.PutMedia(files, projects)
	hosting.AddRules(files, p.hosted())
	return d, files.Err()
}

// File returns a file of the site, or nil if only Build can tell what it is, or why it cannot be made.
func (d *Draft) File(name string) []byte {
	url := "/" + route.Served(name)
	if d.ready[name] != nil || url == "/"+name {
		return d.ready[name]
	}
	page := d.plan.pages.Page(url)
	if page == nil {
		return nil
	}
	rendered := asset.Files{}
	if d.plan.putPages(context.Background(), asset.NewLedger(rendered.Sink()), []*pages.Page{page}) != nil {
		return nil
	}
	return rendered[name]
}
