package analysis

import (
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
)

// Lint reports what a maintainer may want to fix although the site shows it faithfully.
func Lint(project *model.Project) diag.List {
	var findings diag.List
	for _, release := range project.Releases {
		if len(release.Missing) > 0 {
			at, gap := release.Source, Gap(release.Missing)
			findings.Warn(at.File.Path, at.Line, "version-gap", "gap before %s: %s", release.Version, gap)
		}
	}
	for _, section := range project.Intro {
		for _, item := range section.Items {
			at := item.Prose.Source
			const message = "this text is in no release, and is shown on the project's page: %s"
			findings.Note(at.File.Path, at.Line, "no-release", message, diag.Excerpt(item.Prose.Plain))
		}
	}
	return findings
}
