package cli

import (
	"bytes"
	"context"

	"github.com/spf13/cobra"

	"relnotes/internal/asset"
	"relnotes/internal/export"
	"relnotes/internal/publish"
	"relnotes/internal/site"
)

func buildCommand(out *terminal) *cobra.Command {
	command := &cobra.Command{
		Use:   "build [SOURCE...]",
		Short: "Write the site",
		Example: `  relnotes build
  relnotes build CHANGELOG.md --out site --base-url https://example.org/notes/
  relnotes build server=server/CHANGELOG.md cli=github-releases:example/cli`,
	}
	flags := addInputFlags(command)
	flags.addBaseURL(command)
	dir := command.Flags().StringP("out", "o", "public", "write the site to `DIR`")
	_ = command.MarkFlagDirname("out") // the flag was just added
	command.RunE = running(func(command *cobra.Command, args []string) error {
		return writeSite(command.Context(), out, flags, args, *dir, func(s *site.Site) (asset.Files, error) { return s.Files, nil })
	})
	return command
}

// writeSite builds a site, and writes to dir the files that choose takes from it.
func writeSite(ctx context.Context, out *terminal, flags *inputFlags, args []string, dir string, choose func(*site.Site) (asset.Files, error)) error {
	in, err := flags.plan(args)
	if err != nil {
		return err
	}
	if err := publish.Check(dir, in.localPaths()); err != nil {
		return err
	}
	built, err := in.build(ctx, out)
	if err != nil {
		return err
	}
	files, err := choose(built)
	if err != nil {
		return err
	}
	out.progress("Writing " + plural(len(files), "file") + "…")
	if err := publish.Write(ctx, dir, files); err != nil {
		return err
	}
	out.summary("Built "+dir, in)
	return nil
}

func (in *input) build(ctx context.Context, out *terminal) (*site.Site, error) {
	if err := in.load(ctx, out); err != nil {
		return nil, err
	}
	releases, notes := tally(in.projects)
	out.progress("Rendering and indexing " + plural(releases, "release") + " with " + plural(notes, "note") + "…")
	return site.Build(ctx, in.projects, in.Settings)
}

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
			return writeSite(command.Context(), out, flags, args, *target, (*site.Site).HugoProject)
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
