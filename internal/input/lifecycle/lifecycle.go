// Package lifecycle reads the tables that say when APIs are removed and when
// feature gates change their default: pluto's versions.yaml, and Kubernetes'
// versioned_feature_list.yaml.
package lifecycle

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/remote"
	"relnotes/internal/input/source"
)

// kubernetes is the name of Kubernetes among the products of pluto's table.
const kubernetes = "k8s"

// Attach gives each project the tables that its settings name, and those of
// extra that are assigned to it or, if they are assigned to none, are about it.
func Attach(
	ctx context.Context, client *remote.Client, projects []*model.Project, settings config.Config,
	extra []source.Location,
) (diag.List, error) {
	locations := slices.Clone(extra)
	for _, project := range projects {
		for _, name := range settings.Project(project.ID).Lifecycle {
			locations = append(locations, source.Relative(settings.Dir(), project.ID, name))
		}
	}
	var findings diag.List
	for _, location := range locations {
		documents, err := source.Load(ctx, client, filesAt(location))
		if err != nil {
			return findings, err
		}
		for _, document := range documents {
			table, err := parse(document, &findings)
			if err != nil {
				return findings, err
			}
			takers := table.takers(projects, location.Project)
			if len(takers) == 0 {
				const message = "there is no project %q for this table"
				return findings, diag.Errorf(document.File.Path, 0, message, location.Project)
			}
			for _, project := range takers {
				table.addTo(project, &findings)
			}
		}
	}
	return findings, nil
}

// filesAt returns the YAML and JSON files of a local folder or glob, and any other location as it is.
func filesAt(location source.Location) []source.Location {
	pattern := location.Source
	info, err := os.Stat(pattern)
	switch {
	case source.IsRemote(pattern), err == nil && !info.IsDir():
		return []source.Location{location}
	case err == nil:
		pattern = filepath.Join(pattern, "*.{yaml,yml,json}")
	}
	names, _ := doublestar.FilepathGlob(pattern, doublestar.WithFilesOnly()) // loading reports what matches nothing
	if len(names) == 0 {
		return []source.Location{location}
	}
	slices.Sort(names)
	files := make([]source.Location, len(names))
	for i, name := range names {
		files[i] = location
		files[i].Source = name
	}
	return files
}

// takers returns the projects that a table is for. With nothing to go by, that is all of them.
func (t *table) takers(projects []*model.Project, id string) []*model.Project {
	var takers []*model.Project
	for _, project := range projects {
		if project.ID == id || id == "" && t.productOf(project) != "" {
			takers = append(takers, project)
		}
	}
	if len(takers) == 0 && id == "" {
		return projects
	}
	return takers
}

// productOf returns the product in the table that a project is, by its name or else by its format, if any.
func (t *table) productOf(project *model.Project) string {
	names := []string{project.ID, strings.ToLower(project.Name), strings.ToLower(path.Base(project.Repository))}
	if slices.Contains(names, "kubernetes") || project.Style.Traits().Grouping == model.BySIG {
		names = append(names, kubernetes)
	}
	for _, name := range names {
		if len(t.events[name]) > 0 {
			return name
		}
	}
	return ""
}

// largestProduct returns the product that has the most rows.
func (t *table) largestProduct() string {
	products := slices.Sorted(maps.Keys(t.events))
	return slices.MaxFunc(products, func(a, b string) int { return len(t.events[a]) - len(t.events[b]) })
}

func (t *table) addTo(project *model.Project, findings *diag.List) {
	product := t.productOf(project)
	guessed := product == ""
	if guessed {
		product = t.largestProduct()
	}
	life := &project.Lifecycle
	for _, name := range slices.Sorted(maps.Keys(t.events)) {
		if name == product || name == "" {
			life.Events = append(life.Events, t.events[name]...)
			continue
		}
		if !slices.Contains(life.OtherProducts, name) {
			life.OtherProducts = append(life.OtherProducts, name)
		}
	}
	if guessed && product != "" && len(t.events) > 1 {
		findings.Warn(t.file.Path, 0, "lifecycle-product",
			"no component of this table is named %s, so the rows of %s are used", project.ID, product)
	}
	life.HasAPIs = life.HasAPIs || !t.gates
	life.HasGates = life.HasGates || t.gates
	life.Events = withoutRepeats(life.Events)
	slices.SortStableFunc(life.Events, func(a, b *model.Event) int { return version.Compare(a.Version, b.Version) })
}

// withoutRepeats keeps the first of the events that say the same, as a table may be named twice.
func withoutRepeats(events []*model.Event) []*model.Event {
	seen := map[[4]string]bool{}
	return slices.DeleteFunc(events, func(event *model.Event) bool {
		key := [4]string{event.Name, event.Kind, string(event.Type), event.Version.Key()}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}
