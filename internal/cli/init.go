package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/input/library"
	"relnotes/internal/input/source"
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
		if _, err := os.Lstat(config.FileName); !errors.Is(err, fs.ErrNotExist) && !*force {
			return diag.Errorf(config.FileName, 0, "this file already exists; --force replaces it")
		}
		var projects []config.Project
		for _, dir := range source.ProjectDirs(".") {
			own := len(projects) // a monorepo's packages share a repository, but are projects of their own
			for _, name := range source.Discover(dir) {
				location := filepath.ToSlash(filepath.Join(dir, name))
				found, _, err := library.Load(command.Context(), library.Request{Locations: []source.Location{{Source: location}}})
				switch {
				case err != nil:
					d := asDiagnostic(err)
					d.Severity = diag.Warning
					out.diagnostic(d)
				case len(projects) > own:
					projects[own].Sources = append(projects[own].Sources, location)
				default:
					projects = append(projects, config.Project{ID: freeID(projects, dir, found[0].ID), Repository: found[0].Repository, Sources: []string{location}})
				}
			}
		}
		if len(projects) == 0 {
			return errors.New("found no changelog here; run this in a folder that has a CHANGELOG.md")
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

// freeID names the root's project as its content does, and a package after its folder.
func freeID(projects []config.Project, dir, found string) string {
	id := found
	if dir != "." {
		id = config.MakeID(filepath.Base(dir))
	}
	for slices.ContainsFunc(projects, func(p config.Project) bool { return p.ID == id }) {
		id += "-2"
	}
	return id
}
