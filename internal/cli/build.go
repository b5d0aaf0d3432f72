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
	"relnotes/internal/site/hosting"
	"relnotes/internal/site/theme"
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

func writeSite(
	ctx context.Context, out *terminal, flags *inputFlags, args []string, dir string, produce producer,
) error {
	in, err := flags.plan(ctx, args)
	if err != nil {
		return err
	}
	if err := publish.Check(dir, in.localPaths()); err != nil {
		return err
	}
	if address, from := findBaseURL(dir, in.Settings); in.Settings.BaseURL == "" && address != "" {
		in.Settings.BaseURL = address
		out.line("The site's address is " + address + ", from " + from + "; --base-url sets another")
	}
	in.passedOver = append(in.passedOver, theme.Check(in.Settings)...)
	if err := in.load(ctx, out); err != nil {
		return err
	}
	// Only now is it known which images the texts show, and which files a folder or a glob holds.
	if err := publish.Check(dir, in.filesRead()); err != nil {
		return err
	}
	var files int
	err = publish.Write(ctx, dir, func(sink asset.Sink) (err error) {
		files, err = in.produce(ctx, out, produce, sink)
		return err
	})
	if err != nil {
		return err
	}
	if files > hosting.CloudflareFileLimit {
		// This comes after the check of --strict, as it is no fault of the input and other hosts have no such limit.
		const message = "the site has %d files, and Cloudflare Pages takes at most %d on its free plan"
		in.findings.Warn(dir, 0, "many-files", message, files, hosting.CloudflareFileLimit)
		out.diagnostic(in.findings[len(in.findings)-1])
	}
	in.suggestReleases(out)
	out.summary("Built "+dir, in)
	return nil
}

// produce reports its progress, and returns the number of files.
func (in *input) produce(ctx context.Context, out *terminal, produce producer, sink asset.Sink) (int, error) {
	const reportEvery = 200
	releases, notes := tally(in.projects)
	stage := "Rendering " + plural(releases, "release") + " with " + plural(notes, "note") + "…"
	out.progress(stage)
	var made atomic.Int64
	err := produce(ctx, in.projects, in.Settings, func(name string, content []byte) error {
		count := made.Add(1)
		if count%reportEvery == 0 {
			out.progress(stage + " " + plural(int(count), "file"))
		}
		return sink(name, content)
	})
	return int(made.Load()), err
}
