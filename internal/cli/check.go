package cli

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/diag"
	"relnotes/internal/input/since"
	"relnotes/internal/output/export"
)

func checkCommand(out *terminal) *cobra.Command {
	command := &cobra.Command{
		Use:   "check [SOURCE...]",
		Short: "Report what is wrong with the changelogs, and write nothing",
		Example: `  relnotes check
  relnotes check --since main --strict
  relnotes check --strict --format json CHANGELOG.md`,
	}
	flags := addInputFlags(command)
	format := addChoice(command, "format", "how to report", "text", "json")
	all := command.Flags().Bool("all", false, "list every finding, not only the first few of each sort")
	ref := command.Flags().String("since", "", "show and check only the entries added or changed since this Git `REF`")
	command.RunE = running(func(command *cobra.Command, args []string) error {
		if command.Flags().Changed("since") && *ref == "" {
			return usagef("--since needs a branch, a tag or a commit, such as main")
		}
		var entries []since.Entry
		in, err := flags.plan(command.Context(), args)
		if err == nil {
			entries, err = in.check(command.Context(), out, *ref)
		}
		report := newReport(in, err)
		if format.value == "json" {
			if *ref != "" {
				report.Entries = reportEntries(entries)
			}
			annotated := annotate(command.ErrOrStderr(), report.annotations(entries))
			return cmp.Or(export.Write(command.OutOrStdout(), report), annotated, err, in.checkStrict())
		}
		stdout := command.OutOrStdout()
		printed := cmp.Or(printEntries(stdout, entries), annotate(stdout, report.annotations(entries)))
		each := 5
		if *all {
			each = math.MaxInt - 1
		}
		out.report(in.findings, each)
		if err == nil && *ref != "" {
			out.line("Checked since " + *ref + ": " + plural(len(entries), "change") + " to the notes, " +
				plural(report.Warnings, "warning"))
		} else if err == nil {
			out.summary("Checked", in)
		}
		return cmp.Or(printed, err, in.checkStrict())
	})
	return command
}

// check reads the sources and gathers the findings. Given a ref, it keeps only those about what has changed since,
// and returns the entries that have.
func (in *input) check(ctx context.Context, out *terminal, ref string) ([]since.Entry, error) {
	in.Unreleased = in.Unreleased || ref != "" // A new entry may be a fragment or a commit.
	err := in.loadQuietly(ctx, out)
	for _, project := range in.projects {
		in.findings = append(in.findings, analysis.Lint(project)...)
	}
	if err != nil || ref == "" {
		return nil, err
	}
	review, err := since.Compare(ctx, ref, in.entries, in.findings, in.Settings.Path)
	in.findings = review.Findings
	return review.Entries, err
}

type report struct {
	Projects    int           `json:"projects"`
	Releases    int           `json:"releases"`
	Notes       int           `json:"notes"`
	Errors      int           `json:"errors"`
	Warnings    int           `json:"warnings"`
	Diagnostics diag.List     `json:"diagnostics"`
	Entries     []entryReport `json:"entries,omitzero"`
}

func newReport(in *input, err error) report {
	findings := append(diag.List{}, in.findings...)
	findings.Sort()
	if err != nil {
		findings = append(findings, asDiagnostic(err))
	}
	releases, notes := tally(in.projects)
	return report{
		Projects: len(in.projects), Releases: releases, Notes: notes,
		Errors: findings.Count(diag.Error), Warnings: findings.Count(diag.Warning), Diagnostics: findings,
	}
}

// annotations returns what belongs beside the lines of a pull request: the faults, and how each new entry was read.
func (r report) annotations(entries []since.Entry) diag.List {
	isNotice := func(d diag.Diagnostic) bool { return d.Severity == diag.Notice }
	return append(slices.DeleteFunc(slices.Clone(r.Diagnostics), isNotice), asNotices(entries)...)
}
