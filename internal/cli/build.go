package cli

import (
	"context"
	"sync/atomic"

	"github.com/spf13/cobra"

	"relnotes/internal/config"
	"relnotes/internal/core/model"
	"relnotes/internal/output/asset"
	"relnotes/internal/output/publish"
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
		return writeSite(command.Context(), out, flags, args, *dir, site.Build)
	})
	return command
}

// producer makes the files of a site.
type producer func(context.Context, []*model.Project, config.Config, asset.Sink) error

func writeSite(ctx context.Context, out *terminal, flags *inputFlags, args []string, dir string, produce producer) error {
	in, err := flags.plan(args)
	if err != nil {
		return err
	}
	if err := publish.Check(dir, in.localPaths()); err != nil {
		return err
	}
	if err := in.load(ctx, out); err != nil {
		return err
	}
	if err := publish.Write(ctx, dir, func(sink asset.Sink) error { return in.produce(ctx, out, produce, sink) }); err != nil {
		return err
	}
	out.summary("Built "+dir, in)
	return nil
}

func (in *input) produce(ctx context.Context, out *terminal, produce producer, sink asset.Sink) error {
	const reportEvery = 200
	releases, notes := tally(in.projects)
	stage := "Rendering " + plural(releases, "release") + " with " + plural(notes, "note") + "…"
	out.progress(stage)
	var made atomic.Int64
	return produce(ctx, in.projects, in.Settings, func(name string, content []byte) error {
		if count := made.Add(1); count%reportEvery == 0 {
			out.progress(stage + " " + plural(int(count), "file"))
		}
		return sink(name, content)
	})
}
