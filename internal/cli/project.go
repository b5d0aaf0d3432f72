package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// loadOne is load for a command about one project. Only that project's warnings are printed, and count under --strict.
func (in *input) loadOne(ctx context.Context, out *terminal, id string, versions ...string) (*model.Project, error) {
	const warningsOfEachSort = 3
	in.Unreleased = in.Unreleased || slices.ContainsFunc(versions, func(text string) bool {
		return strings.EqualFold(strings.TrimSpace(text), version.Unreleased.String())
	})
	err := in.loadQuietly(ctx, out)
	var project *model.Project
	if err == nil {
		project, err = chooseProject(in.projects, id, versions...)
	}
	in.findings = slices.DeleteFunc(in.findings, func(d diag.Diagnostic) bool {
		return d.Severity == diag.Notice || project != nil && cmp.Or(in.projectOf(d), project.ID) != project.ID
	})
	out.report(in.findings, warningsOfEachSort)
	return project, cmp.Or(err, in.checkStrict())
}

// projectOf returns the ID of the project that a finding is about, or nothing if that is not known.
// Where several share a file, it is the one whose release the finding's line is in.
func (in *input) projectOf(d diag.Diagnostic) string {
	id, start := "", -1
	var inFile []string
	for _, project := range in.projects {
		for _, release := range project.Releases {
			at := release.Source
			if at.File == nil || at.File.Path != d.File {
				continue
			}
			inFile = append(inFile, project.ID)
			if start < at.Line && at.Line <= d.Line {
				id, start = project.ID, at.Line
			}
		}
	}
	if len(slices.Compact(slices.Clone(inFile))) == 1 {
		return inFile[0]
	}
	if len(inFile) > 0 {
		return id
	}
	for _, location := range slices.Concat(in.Locations, in.Lifecycle, in.Advisories) {
		if d.File == location.Source || strings.HasPrefix(d.File, strings.TrimSuffix(location.Source, "/")+"/") {
			return location.Project
		}
	}
	return ""
}

// chooseProject returns the named project. With no name it returns a checkout's
// main one, or else the one that has the most of the versions.
func chooseProject(projects []*model.Project, id string, versions ...string) (*model.Project, error) {
	var ids []string
	var mains []*model.Project
	for _, project := range projects {
		if strings.EqualFold(project.ID, id) {
			return project, nil
		}
		if project.Main {
			mains = append(mains, project)
		}
		ids = append(ids, project.ID)
	}
	named := slices.IndexFunc(projects, func(project *model.Project) bool { return project.Name == id })
	switch all := strings.Join(ids, ", "); {
	case id != "" && named >= 0:
		return projects[named], nil
	case id != "":
		return nil, fmt.Errorf("there is no project %q%s; the projects are %s", id, diag.Suggest(id, ids), all)
	case len(mains) == 1:
		return mains[0], nil
	}
	if best := havingMost(projects, versions); len(best) == 1 {
		return best[0], nil
	}
	return nil, usagef("say which project with --project; the projects are %s", strings.Join(ids, ", "))
}

func havingMost(projects []*model.Project, versions []string) []*model.Project {
	var best []*model.Project
	highest := 0
	for _, project := range projects {
		count := 0
		for _, version := range versions {
			if _, err := analysis.FindRelease(project, version); err == nil {
				count++
			}
		}
		if count > highest {
			best, highest = nil, count
		}
		if count == highest {
			best = append(best, project)
		}
	}
	return best
}
