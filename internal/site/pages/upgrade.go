package pages

import (
	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

var historyTexts = map[model.History]string{
	model.Branches:  "Patch releases are taken to be on branches of their own, so a later line does not contain them.",
	model.Linear:    "Each release is taken to contain all lower ones.",
	model.Backports: "Each release is taken to contain all lower ones, but for backports that came out after it.",
}

func (b *builder) upgradePage() *Page {
	project := b.project
	page := newPage(route.Upgrade(project), "upgrade", "Upgrade "+project.Name, "What changes between two releases of "+project.Name+", and what you must do about it.")
	page.Params["history"], page.Params["inferred"] = historyTexts[project.History], project.HistoryInferred
	page.with(suggestedRange(project))
	return page
}

// suggestedRange returns the upgrade from the line before the latest release, if there is one.
func suggestedRange(project *model.Project) params {
	to := project.Latest()
	from := to.Parent
	for candidate := from; candidate != nil; candidate = candidate.Parent {
		if !candidate.Version.Prerelease() && candidate.Version.Line() != to.Version.Line() {
			from = candidate
			break
		}
	}
	if from == nil {
		return nil
	}
	return params{"from": from.Version.String(), "to": to.Version.String()}
}
