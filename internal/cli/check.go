package cli

import (
	"cmp"
	"math"

	"github.com/spf13/cobra"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/diag"
	"relnotes/internal/output/export"
)

func checkCommand(out *terminal) *cobra.Command {
	command := &cobra.Command{
		Use:   "check [SOURCE...]",
		Short: "Report what is wrong with the changelogs, and write nothing",
		Example: `  relnotes check
  relnotes check --strict --format json CHANGELOG.md`,
	}
	flags := addInputFlags(command)
	format := addChoice(command, "format", "how to report", "text", "json")
	all := command.Flags().Bool("all", false, "list every finding, not only the first few of each sort")
	command.RunE = running(func(command *cobra.Command, args []string) error {
		in, err := flags.plan(command.Context(), args)
		if err == nil {
			err = in.loadQuietly(command.Context(), out)
		}
		for _, project := range in.projects {
			in.findings = append(in.findings, analysis.Lint(project)...)
		}
		if format.value == "json" {
			return cmp.Or(export.Write(command.OutOrStdout(), newReport(in, err)), err, in.checkStrict())
		}
		each := 5
		if *all {
			each = math.MaxInt - 1
		}
		out.report(in.findings, each)
		if err == nil {
			out.summary("Checked", in)
		}
		return cmp.Or(err, in.checkStrict())
	})
	return command
}

type report struct {
	Projects    int       `json:"projects"`
	Releases    int       `json:"releases"`
	Notes       int       `json:"notes"`
	Errors      int       `json:"errors"`
	Warnings    int       `json:"warnings"`
	Diagnostics diag.List `json:"diagnostics"`
}

func newReport(in *input, err error) report {
	findings := append(diag.List{}, in.findings...)
	findings.Sort()
	if err != nil {
		findings = append(findings, asDiagnostic(err))
	}
	releases, notes := tally(in.projects)
	return report{len(in.projects), releases, notes, findings.Count(diag.Error), findings.Count(diag.Warning), findings}
}
