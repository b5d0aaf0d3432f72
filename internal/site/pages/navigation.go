package pages

import (
	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// groupNames gives what to call a project's groups, by their noun in URLs.
var groupNames = map[string]struct{ one, all string }{"sig": {"SIG", "SIGs"}, "package": {"package", "Packages"}, "component": {"component", "Components"}}

// Navigation returns what the header of every page knows of each project. It
// holds nothing that a new release changes, or every page would change with it.
func Navigation(projects []*model.Project) []map[string]any {
	tab := func(layout, title, url string) params { return params{"tab": layout, "title": title, "url": url[1:]} }
	entries := make([]map[string]any, len(projects))
	for i, project := range projects {
		tabs := []params{tab("project", "Releases", route.Project(project)), tab("upgrade", "Upgrade", route.Upgrade(project)), tab("security", "Security", route.Security(project))}
		if len(project.Groups) > 0 {
			tabs = append(tabs, tab("groups", groupNames[route.GroupNoun(project)].all, route.Groups(project)))
		}
		entries[i] = params{"id": project.ID, "name": project.Name, "repository": project.Repository, "tabs": tabs}
	}
	return entries
}

// tabs gives the tab that a layout's pages are under, where that is not the layout's own.
var tabs = map[string]string{"release": "project", "group": "groups"}

// noun returns what the project calls one of its groups.
func (b *builder) noun() string { return groupNames[route.GroupNoun(b.project)].one }
