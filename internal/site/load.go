// Package site wires the stages together.
package site

import (
	"context"

	"relnotes/internal/analysis"
	"relnotes/internal/catalog"
	"relnotes/internal/config"
	"relnotes/internal/diag"
	"relnotes/internal/model"
	"relnotes/internal/parallel"
	"relnotes/internal/reader"
	"relnotes/internal/route"
	"relnotes/internal/source"
)

// Read turns documents into whole projects, with their URLs, changes and ancestry.
func Read(ctx context.Context, documents []*source.Document, settings config.Config, dates map[string]map[string]string) ([]*model.Project, diag.List, error) {
	parts, diagnostics, err := reader.Read(documents, func(id string) string { return settings.Project(id).DateOrder })
	if err != nil {
		return nil, diagnostics, err
	}
	origins := make([]string, len(documents))
	for i, document := range documents {
		origins[i] = document.Origin
	}
	projects, more := catalog.Assemble(parts, settings, origins)
	parallel.Each(projects, func(project *model.Project) {
		catalog.AddDates(project, dates[project.ID])
		route.Assign(project)
		analysis.Join(project)
		analysis.Descend(project)
	})
	return projects, append(diagnostics, more...), ctx.Err()
}
