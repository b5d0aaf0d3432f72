package pages

import (
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// Menu is what the header of every page knows of a project. It holds no version or count, or every page would
// change with every release.
type Menu struct {
	ID         string `json:"id"`
	Name       string `json:"name"`
	Repository string `json:"repository"`
	// Grouping is what its groups are: "sig", "package" or "component".
	Grouping string `json:"grouping"`
	Tabs     []Tab  `json:"tabs"`
	// Upgrades is set when it has the tab for upgrades.
	Upgrades bool `json:"upgrades"`
	// Versions is set when there is more than one to choose from.
	Versions bool `json:"versions"`
}

// Tab leads to one kind of a project's pages.
type Tab struct {
	Tab string `json:"tab"`
	// Label is the key of its title in i18n/.
	Label string `json:"label"`
	URL   string `json:"url"`
}

// menusOf returns the menu of each project. A tab is left out if the config hides it or nothing is behind it.
func menusOf(projects []*model.Project, hide []string) []Menu {
	menus := make([]Menu, len(projects))
	for i, project := range projects {
		menu := Menu{
			ID: project.ID, Name: project.Name, Repository: project.Repository, Grouping: route.GroupNoun(project),
			Versions: len(project.Releases) > 1,
		}
		add := func(tab, label, url string, wanted bool) {
			if wanted && !slices.Contains(hide, tab) {
				menu.Tabs = append(menu.Tabs, Tab{tab, label, url[1:]})
			}
		}
		menu.Upgrades = menu.Versions && hasAny(project, isNews) && !slices.Contains(hide, "upgrade")
		add("project", "tab_releases", route.Project(project), true)
		add("upgrade", "tab_upgrade", route.Upgrade(project), menu.Upgrades)
		add("security", "tab_security", route.Security(project), hasAny(project, (*model.Note).IsSecurity))
		add("groups", "tab_"+menu.Grouping, route.Groups(project), len(project.Groups) > 0)
		menus[i] = menu
	}
	return menus
}

func hasAny(project *model.Project, wanted func(*model.Note) bool) bool {
	return slices.ContainsFunc(project.Releases, func(release *model.Release) bool {
		return slices.ContainsFunc(release.Notes, wanted)
	})
}
