package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/diag"
	"relnotes/internal/input/exported"
	"relnotes/internal/input/userfiles"
	"relnotes/internal/output/export"
)

// diffFlags are the flags that only diff has.
type diffFlags struct {
	project      string
	affects      []string
	format       *choice
	only, failOn *concerns
	filter       analysis.Filter
}

func diffCommand(out *terminal) *cobra.Command {
	command := &cobra.Command{
		Use:   "diff FROM TO [SOURCE...]",
		Short: "Print what an upgrade changes",
		Example: `  relnotes diff 1.24.9 1.27.3 CHANGELOG/
  relnotes diff 2.1.0 latest --affects deploy/ --only affected --fail-on affected
  relnotes diff 1.3.1 1.5.0 --demo --project tidewater --format json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 {
				return usagef("diff needs two versions: FROM and TO")
			}
			return nil
		},
	}
	flags, own := addInputFlags(command), &diffFlags{}
	command.Flags().StringVar(&own.project, "project", "", "the `ID` of the project, if several have both versions")
	command.Flags().StringArrayVar(&own.affects, "affects", nil,
		"check the code, config and manifests at `PATH`: a file, a folder, a glob, or - for standard input")
	own.format = addChoice(command, "format", "how to print it", "markdown", "json")
	own.only = addConcerns(command, "only", "print only these", analysis.Affected, analysis.Action, analysis.Security)
	own.failOn = addConcerns(command, "fail-on", "exit with 3 if there are any of these",
		analysis.Affected, analysis.Action, analysis.Security)
	addFilterFlags(command, &own.filter)
	command.RunE = running(func(command *cobra.Command, args []string) error {
		files, err := own.readFiles(command.Context(), command.InOrStdin())
		if err != nil {
			return err
		}
		in, err := flags.plan(command.Context(), args[2:])
		if err != nil {
			return err
		}
		if len(own.affects) == 0 { // What a reader's files use may have been retired in any release.
			in.Range = &exported.Range{From: args[0], To: args[1]}
		}
		project, err := in.loadOne(command.Context(), out, own.project, args[0], args[1])
		if err != nil {
			return err
		}
		if err := resolveFilter(&own.filter, project); err != nil {
			return err
		}
		upgrade, err := analysis.Diff(project, args[0], args[1], files.Files...)
		if err != nil {
			return err
		}
		upgrade = upgrade.Filtered(own.filter)
		if len(files.Skipped) > 0 {
			skipped := analysis.Caveat{Reason: analysis.SkippedFiles, Names: files.Skipped}
			upgrade.Unchecked = append(upgrade.Unchecked, skipped)
		}
		if err := own.print(command.OutOrStdout(), upgrade); err != nil {
			return err
		}
		return own.verdict(upgrade)
	})
	return command
}

func (f *diffFlags) readFiles(ctx context.Context, stdin io.Reader) (*userfiles.Set, error) {
	needsFiles := slices.Contains(slices.Concat(f.only.chosen, f.failOn.chosen), analysis.Affected)
	if needsFiles && len(f.affects) == 0 {
		return nil, usagef("to tell what affects you, name your code, config or manifests with --affects")
	}
	set, err := userfiles.Read(ctx, f.affects, stdin)
	if err != nil {
		return nil, err
	}
	hasText := func(file affect.File) bool { return strings.TrimSpace(file.Text) != "" }
	// When the command that feeds a pipe fails, the check must not pass.
	if slices.Contains(f.failOn.chosen, analysis.Affected) && !slices.ContainsFunc(set.Files, hasText) {
		return nil, errors.New("all that --affects names is empty, so nothing could be checked")
	}
	return set, nil
}

func (f *diffFlags) print(w io.Writer, upgrade *analysis.Upgrade) error {
	if f.format.value == "markdown" {
		return export.UpgradeMarkdown(w, upgrade, f.only.chosen...)
	}
	if len(f.only.chosen) > 0 {
		upgrade = upgrade.Only(f.only.chosen...)
	}
	return export.UpgradeJSON(w, upgrade)
}

var concernNouns = map[analysis.Concern]string{
	analysis.Affected: "finding",
	analysis.Action:   "action",
	analysis.Security: "security finding",
}

func (f *diffFlags) verdict(upgrade *analysis.Upgrade) error {
	var found []string
	for _, concern := range f.failOn.chosen {
		if count := upgrade.Count(concern); count > 0 {
			found = append(found, fmt.Sprintf("%s (--fail-on %s)", plural(count, concernNouns[concern]), concern))
		}
	}
	if len(found) == 0 {
		return nil
	}
	return finding{errors.New("this upgrade has " + strings.Join(found, " and "))}
}

// concerns is a flag that may be repeated, or given a list with commas.
type concerns struct {
	allowed []string
	chosen  []analysis.Concern
}

func addConcerns(command *cobra.Command, name, usage string, allowed ...analysis.Concern) *concerns {
	c := &concerns{}
	for _, concern := range allowed {
		c.allowed = append(c.allowed, string(concern))
	}
	command.Flags().Var(c, name, usage)
	completions := cobra.FixedCompletions(c.allowed, cobra.ShellCompDirectiveNoFileComp)
	_ = command.RegisterFlagCompletionFunc(name, completions) // the flag was just added
	return c
}

func (c *concerns) String() string { return "" }
func (c *concerns) Type() string   { return strings.Join(c.allowed, "|") }

func (c *concerns) Set(list string) error {
	for value := range strings.SplitSeq(strings.ToLower(list), ",") {
		value = strings.TrimSpace(value)
		if !slices.Contains(c.allowed, value) {
			return fmt.Errorf("it must be %s%s", strings.Join(c.allowed, " or "), diag.Suggest(value, c.allowed))
		}
		if !slices.Contains(c.chosen, analysis.Concern(value)) {
			c.chosen = append(c.chosen, analysis.Concern(value))
		}
	}
	return nil
}
