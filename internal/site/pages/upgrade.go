package pages

import (
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// UpgradeParams is the data of upgrade.html.
type UpgradeParams struct {
	Frame
	// Descent says how the releases descend from each other, and Inferred that the config does not.
	Descent  model.History `json:"descent"`
	Inferred bool          `json:"inferred,omitempty"`
	// Manifests and Flags say what a reader may have to paste, besides code and config.
	Manifests bool `json:"manifests,omitempty"`
	Flags     bool `json:"flags,omitempty"`
	// FromGit is set when Git's history says how, as far as the releases are tagged.
	FromGit bool `json:"from_git,omitempty"`
	Range
}

// Range is an upgrade to suggest. It is empty for a project with one release.
type Range struct {
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
}

func (b *builder) upgradePage() *Page {
	project := b.project
	return newPage(route.Upgrade(project), "upgrade", b.title("title_upgrade"), &UpgradeParams{
		Frame: b.frame("upgrade"), Descent: project.History, Inferred: project.HistoryInferred,
		Manifests: analysis.HasManifests(project), Flags: analysis.HasFlags(project),
		FromGit: project.GitHistory && project.HistoryInferred, Range: suggestedRange(project),
	})
}

// suggestedRange returns the upgrade from the line before the latest release, if there is one.
func suggestedRange(project *model.Project) Range {
	to := project.Latest()
	from := to.Parent
	for candidate := from; candidate != nil; candidate = candidate.Parent {
		if !candidate.Version.Prerelease() && candidate.Version.Line() != to.Version.Line() {
			from = candidate
			break
		}
	}
	if from == nil {
		return Range{}
	}
	return Range{From: from.Version.String(), To: to.Version.String()}
}

func (b *builder) timelinePage() *Page {
	return newPage(route.Timeline(b.project), "timeline", b.title("title_timeline"), new(b.frame("timeline")))
}
