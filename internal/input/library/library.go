// Package library is the first half of the pipeline: from sources to whole
// projects. It is apart from package site so that it can be used without Hugo.
package library

import (
	"context"
	"slices"

	"relnotes/internal/config"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/route"
	"relnotes/internal/input/catalog"
	"relnotes/internal/input/lifecycle"
	"relnotes/internal/input/reader"
	"relnotes/internal/input/reader/ghreleases"
	"relnotes/internal/input/remote"
	"relnotes/internal/input/source"
)

// Request says what to read.
type Request struct {
	Settings  config.Config
	Locations []source.Location
	// Documents are read as well as those at Locations.
	Documents []*source.Document
	// Lifecycle names tables besides those of the config. One without a project goes to the projects that it is about.
	Lifecycle []source.Location
	Remote    remote.Options
}

// Load reads the sources into projects. It returns diagnostics even with an error.
func Load(ctx context.Context, request Request) ([]*model.Project, diag.List, error) {
	request.Remote.MaxBytes = source.MaxBytes
	client, err := remote.New(request.Remote)
	if err != nil {
		return nil, nil, err
	}
	documents, err := source.LoadChecked(ctx, client, request.Locations, readable)
	if err != nil {
		return nil, client.Warnings, err
	}
	documents = slices.Concat(request.Documents, documents)
	parts, found, err := reader.Read(documents, func(id string) string { return request.Settings.Project(id).DateOrder })
	if err != nil {
		return nil, client.Warnings, err
	}
	projects, merged := catalog.Assemble(parts, request.Settings, documents)
	for _, project := range projects {
		if err := addDates(ctx, client, project, request.Settings); err != nil {
			return nil, client.Warnings, err
		}
	}
	tabled, err := lifecycle.Attach(ctx, client, projects, request.Settings, request.Lifecycle)
	if err != nil {
		return nil, client.Warnings, err
	}
	parallel.Each(projects, func(project *model.Project) {
		route.Assign(project)
		analysis.Join(project)
		analysis.Descend(project)
	})
	return projects, slices.Concat(client.Warnings, found, merged, tabled), context.Cause(ctx)
}

// readable keeps a download that is no changelog, such as a login page, from replacing a good one in the cache.
func readable(document *source.Document) error {
	alone := *document
	alone.Incidental = false
	_, _, err := reader.Read([]*source.Document{&alone}, func(string) string { return "" })
	return err
}

func addDates(ctx context.Context, client *remote.Client, project *model.Project, settings config.Config) error {
	location := settings.Project(project.ID).Dates
	if location == "" {
		return nil
	}
	locations := []source.Location{source.Relative(settings.Dir(), project.ID, location)}
	documents, err := source.LoadChecked(ctx, client, locations, readable)
	if err != nil {
		return err
	}
	for _, document := range documents {
		dates, err := ghreleases.Dates(document)
		if err != nil {
			return err
		}
		catalog.AddDates(project, dates)
	}
	return nil
}
