package catalog

import (
	"cmp"
	"slices"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/source"
)

// AddRestored adds to the entries the projects of a document that relnotes wrote.
func AddRestored(
	entries []*Entry, projects []*model.Project, document *source.Document, settings config.Config,
) ([]*Entry, error) {
	for _, project := range projects {
		if given := document.Project; given != "" && len(projects) == 1 {
			project.ID = given
		} else if given != "" {
			project.ID = config.SlugID(given + " " + project.ID)
		}
		if slices.ContainsFunc(entries, func(entry *Entry) bool { return entry.ID == project.ID }) {
			const message = "this is the whole of the project %q, which has another source too; give one of them an ID"
			return nil, diag.Errorf(document.File.Path, 0, message, project.ID)
		}
		own := settings.Project(project.ID)
		project.Name, project.Repository = cmp.Or(own.Name, project.Name), cmp.Or(own.Repository, project.Repository)
		linkNotes(project)
		project.Groups = gatherGroups(project)
		entries = append(entries, &Entry{Project: project, Settings: own, Documents: []*source.Document{document}})
	}
	return entries, nil
}
