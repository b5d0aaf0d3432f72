package pages

import (
	"maps"
	"strings"

	"relnotes/internal/core/model"
)

func home(projects []*model.Project) *Page {
	const shown = 4
	var cards []params
	var names []string
	for _, project := range projects {
		var newest []*model.Release
		for _, l := range linesOf(project) {
			if project.History == model.Branches {
				newest = append(newest, l.newest())
			} else {
				newest = append(newest, l.releases...)
			}
		}
		var entries []params
		for _, release := range newest[:min(len(newest), shown)] {
			entries = append(entries, releaseEntry(release))
		}
		card := params{"id": project.ID, "totals": totals(project), "releases": entries}
		maps.Copy(card, suggestedRange(project))
		cards, names = append(cards, card), append(names, project.Name)
	}
	page := newPage("/", "home", "", "Browse, search and compare the release notes of "+strings.Join(names, ", ")+".")
	page.Params["cards"] = cards
	return page
}
