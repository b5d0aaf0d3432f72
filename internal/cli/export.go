package cli

import (
	"bytes"

	"github.com/spf13/cobra"

	"relnotes/internal/output/export"
	"relnotes/internal/output/publish"
	"relnotes/internal/site"
)

func exportCommand(out *terminal) *cobra.Command {
	command := &cobra.Command{
		Use:   "export [SOURCE...]",
		Short: "Print the notes as JSON, or write a site for stock Hugo",
		Example: `  relnotes export --format json > notes.json
  relnotes export --format hugo --out hugo-site`,
	}
	flags := addInputFlags(command)
	flags.addBaseURL(command)
	format := addChoice(command, "format", "what to export", "json", "hugo")
	target := command.Flags().StringP("out", "o", "", "write to `PATH`: a file for json, a folder for hugo")
	command.RunE = running(func(command *cobra.Command, args []string) error {
		if format.value == "hugo" {
			if *target == "" {
				return usagef("--format hugo needs --out DIR")
			}
			return writeSite(command.Context(), out, flags, args, *target, site.ExportHugo)
		}
		in, err := flags.read(command.Context(), out, args)
		if err != nil {
			return err
		}
		if *target == "" || *target == "-" {
			return export.Projects(command.OutOrStdout(), in.projects)
		}
		var encoded bytes.Buffer
		if err := export.Projects(&encoded, in.projects); err != nil {
			return err
		}
		if err := publish.WriteFile(*target, encoded.Bytes()); err != nil {
			return err
		}
		out.summary("Wrote "+*target, in)
		return nil
	})
	return command
}
