package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/source"
	"relnotes/internal/output/export"
)

func diffCommand(out *terminal) *cobra.Command {
	command := &cobra.Command{
		Use:   "diff FROM TO [SOURCE...]",
		Short: "Print what an upgrade changes",
		Example: `  relnotes diff 1.24.9 1.27.3 CHANGELOG/
  relnotes diff 2.1.0 latest --affects deploy.yaml
  relnotes diff 1.3.1 1.5.0 --demo --project tidewater --format json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 {
				return usagef("diff needs two versions: FROM and TO")
			}
			return nil
		},
	}
	flags := addInputFlags(command)
	id := command.Flags().String("project", "", "the `ID` of the project, if several have both versions")
	affects := command.Flags().StringArray("affects", nil, "put first the notes that name a flag, gate, API version or metric in `FILE` (- for standard input)")
	format := addChoice(command, "format", "how to print it", "markdown", "json")
	command.RunE = running(func(command *cobra.Command, args []string) error {
		pasted, err := readAll(*affects, command.InOrStdin())
		if err != nil {
			return err
		}
		in, err := flags.read(command.Context(), out, args[2:])
		if err != nil {
			return err
		}
		project, err := chooseProject(in.projects, strings.ToLower(*id), args[0], args[1])
		if err != nil {
			return err
		}
		upgrade, err := analysis.Diff(project, args[0], args[1])
		if err != nil {
			return err
		}
		if upgrade.Prioritise(pasted); format.value == "json" {
			return export.UpgradeJSON(command.OutOrStdout(), upgrade)
		}
		return export.UpgradeMarkdown(command.OutOrStdout(), project, upgrade)
	})
	return command
}

func readAll(names []string, stdin io.Reader) (string, error) {
	var texts []string
	for _, name := range names {
		var data []byte
		var err error
		if name == "-" {
			data, err = io.ReadAll(io.LimitReader(stdin, source.MaxBytes))
		} else {
			data, err = os.ReadFile(name)
		}
		text, _, decodeErr := charset.Decode(data)
		if err = cmp.Or(err, decodeErr); err != nil {
			return "", diag.Errorf(name, 0, "cannot read the file for --affects: %v", err)
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, "\n"), nil
}

// chooseProject returns the named project or, with no name, the one that has the most of the versions.
func chooseProject(projects []*model.Project, id string, versions ...string) (*model.Project, error) {
	var ids []string
	having := make([][]*model.Project, len(versions)+1)
	for _, project := range projects {
		if project.ID == id {
			return project, nil
		}
		count := 0
		for _, version := range versions {
			if _, err := analysis.FindRelease(project, version); err == nil {
				count++
			}
		}
		ids, having[count] = append(ids, project.ID), append(having[count], project)
	}
	if id != "" {
		return nil, fmt.Errorf("there is no project %q%s; the projects are %s", id, diag.Suggest(id, ids), strings.Join(ids, ", "))
	}
	for len(having[len(having)-1]) == 0 {
		having = having[:len(having)-1]
	}
	if best := having[len(having)-1]; len(best) == 1 {
		return best[0], nil
	}
	return nil, usagef("say which project with --project; the projects are %s", strings.Join(ids, ", "))
}
