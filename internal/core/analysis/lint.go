package analysis

import (
	"slices"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// maxAccidentalGaps is how many gaps a changelog may have before they look like its way of numbering.
const maxAccidentalGaps = 3

// Lint reports what a maintainer may want to fix although the site shows it faithfully.
func Lint(project *model.Project) diag.List {
	var findings diag.List
	gaps := where(project.Releases, func(release *model.Release) bool {
		return slices.ContainsFunc(release.Missing, func(missing string) bool { return !isHidden(project, missing) })
	})
	report := findings.Warn
	if len(gaps) > maxAccidentalGaps && !project.Style.Traits().CherryPicks {
		report = findings.Note
	}
	for _, release := range gaps {
		at := release.Source
		report(at.File.Path, at.Line, "version-gap", "gap before %s: %s", release.Version, Gap(release.Missing))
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

// isHidden reports whether a release or a release line is missing because the config leaves it out.
func isHidden(project *model.Project, missing string) bool {
	return slices.ContainsFunc(project.Hidden, func(v version.Version) bool {
		return v.String() == missing || v.Line() == missing
	})
}
