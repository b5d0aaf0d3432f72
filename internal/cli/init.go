package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/input/catalog"
	"relnotes/internal/input/discover"
	"relnotes/internal/input/library"
	"relnotes/internal/output/publish"
)

func initCommand(out *terminal) *cobra.Command {
	command := &cobra.Command{
		Use:     "init",
		Short:   "Write a commented " + config.FileName + " for the changelogs in this folder",
		Example: "  relnotes init",
		Args:    cobra.NoArgs,
	}
	force := command.Flags().Bool("force", false, "replace an existing "+config.FileName)
	command.RunE = running(func(command *cobra.Command, _ []string) error {
		_, err := os.Lstat(config.FileName)
		if !errors.Is(err, fs.ErrNotExist) && !*force {
			return diag.Errorf(config.FileName, 0, "this file already exists; --force replaces it")
		}
		projects, err := findProjects(command.Context(), out)
		if err != nil {
			return err
		}
		text, err := config.Starter(projects)
		if err == nil {
			err = publish.WriteFile(config.FileName, text)
		}
		if err == nil {
			out.line("Wrote " + config.FileName + " with " + plural(len(projects), "project") + ". Next: relnotes serve")
		}
		return err
	})
	return command
}

// findProjects returns the settings that give the same projects as a build without any does.
func findProjects(ctx context.Context, out *terminal) ([]config.Project, error) {
	locations, findings, err := discover.Find(ctx, ".")
	if err != nil {
		return nil, err
	}
	if len(locations) == 0 {
		return nil, errors.New("found no changelog here; run this in a folder that has a CHANGELOG.md, or in a checkout")
	}
	for _, d := range findings {
		if d.Severity == diag.Warning {
			out.diagnostic(d)
		}
	}
	entries, _, err := library.LoadEntries(ctx, library.Request{Locations: locations})
	var projects []config.Project
	for _, entry := range entries {
		project := config.Project{ID: entry.ID, Name: entry.Name, Repository: entry.Repository, Package: entry.Product}
		if entry.Product == "" && sharesSource(entry, entries) {
			project.Package = entry.Name
		}
		for _, document := range entry.Documents {
			project.Sources = append(project.Sources, filepath.ToSlash(document.Origin))
		}
		project.Sources = slices.Compact(project.Sources)
		projects = append(projects, project)
	}
	return projects, err
}

func sharesSource(entry *catalog.Entry, entries []*catalog.Entry) bool {
	return slices.ContainsFunc(entries, func(other *catalog.Entry) bool {
		return other != entry && slices.Contains(entry.Documents, other.Documents[0])
	})
}
