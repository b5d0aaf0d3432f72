package cli

import (
	"bytes"
	"context"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/output/export"
	"relnotes/internal/output/publish"
	"relnotes/internal/site"
)

// exportFlags are the flags that only export has.
type exportFlags struct {
	format                   *choice
	target, project, version string
}

func exportCommand(out *terminal) *cobra.Command {
	command := &cobra.Command{
		Use:   "export [SOURCE...]",
		Short: "Print the notes as JSON or Markdown, or write a site for stock Hugo",
		Example: `  relnotes export --format json > notes.json
  relnotes export --format markdown --version latest --out release-body.md
  relnotes export --format hugo --out hugo-site`,
	}
	flags, own := addInputFlags(command), &exportFlags{}
	flags.addBaseURL(command)
	own.format = addChoice(command, "format", "what to export", "json", "markdown", "hugo")
	command.Flags().StringVarP(&own.target, "out", "o", "", "write to `PATH`: a file, or a folder for hugo")
	command.Flags().StringVar(&own.project, "project", "", "export only the project with this `ID`")
	command.Flags().StringVar(&own.version, "version", "", "export only this `VERSION`, or latest")
	command.RunE = running(func(command *cobra.Command, args []string) error {
		switch {
		case own.format.value != "hugo":
		case own.target == "":
			return usagef("--format hugo needs --out DIR")
		case own.project != "" || own.version != "":
			return usagef("--project and --version are for --format json and markdown")
		default:
			return writeSite(command.Context(), out, flags, args, own.target, site.ExportHugo)
		}
		in, err := flags.plan(command.Context(), args)
		if err != nil {
			return err
		}
		if err := own.load(command.Context(), out, in); err != nil {
			return err
		}
		if own.target == "" || own.target == "-" {
			return own.write(command.OutOrStdout(), in.projects)
		}
		return own.save(out, in)
	})
	return command
}

// load leaves in the input only the projects that are to be exported.
func (f *exportFlags) load(ctx context.Context, out *terminal, in *input) error {
	if f.project == "" && f.version == "" {
		if err := in.load(ctx, out); err != nil {
			return err
		}
		err := f.checkTarget(in)
		// One document is about one thing: a checkout's root project, if it has one.
		mains := slices.DeleteFunc(slices.Clone(in.projects), func(p *model.Project) bool { return !p.Main })
		if f.format.value == "markdown" && len(mains) == 1 {
			in.projects = mains
		}
		return err
	}
	project, err := in.loadOne(ctx, out, f.project, f.version)
	if err != nil {
		return err
	}
	err = f.checkTarget(in)
	in.projects = []*model.Project{project}
	return err
}

func (f *exportFlags) write(w io.Writer, projects []*model.Project) error {
	asMarkdown := f.format.value == "markdown"
	if f.version == "" && asMarkdown {
		return export.Markdown(w, projects)
	}
	if f.version == "" {
		return export.Projects(w, projects)
	}
	release, err := analysis.FindRelease(projects[0], f.version)
	if err != nil {
		return err
	}
	if asMarkdown {
		return export.ReleaseMarkdown(w, release)
	}
	narrowed := *projects[0]
	narrowed.Releases = []*model.Release{release}
	return export.Projects(w, []*model.Project{&narrowed})
}

func (f *exportFlags) save(out *terminal, in *input) error {
	var encoded bytes.Buffer
	if err := f.write(&encoded, in.projects); err != nil {
		return err
	}
	if err := publish.WriteFile(f.target, encoded.Bytes()); err != nil {
		return err
	}
	out.summary("Wrote "+f.target, in)
	return nil
}

// checkTarget refuses a file that was read, by whatever name or link it is reached.
func (f *exportFlags) checkTarget(in *input) error {
	target, err := os.Stat(f.target)
	if err != nil || !target.Mode().IsRegular() {
		return nil
	}
	for _, path := range in.filesRead() {
		if source, err := os.Stat(path); err == nil && os.SameFile(source, target) {
			const message = "this file is one of the sources, so it is left alone; choose another with --out"
			return diag.Errorf(f.target, 0, message)
		}
	}
	return nil
}
