package analysis

import (
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
)

// Lint reports what a maintainer may want to fix although the site shows it faithfully.
func Lint(project *model.Project) diag.List {
	var findings diag.List
	for _, release := range project.Releases {
		if release.Gap != "" {
			findings.Warn(release.Source.File.Path, release.Source.Line, "version-gap", "gap before %s: %s", release.Version, release.Gap)
		}
	}
	for _, section := range project.Intro {
		for _, item := range section.Items {
			at := item.Prose.Source
			findings.Note(at.File.Path, at.Line, "no-release", "this text is in no release, and is shown on the project's page: %s", diag.Excerpt(item.Prose.Plain))
		}
	}
	return findings
}
