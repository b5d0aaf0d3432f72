// Package cli is the command line: flags, subcommands, exit codes and all that is printed.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"relnotes/internal/cli/memory"
)

const (
	exitBadInput = 1
	exitBadUsage = 2
)

// failure marks an error as the input's fault. Any other error is one of usage.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// usageError is a wrong use of the command that only shows once it runs.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs the program and returns its exit code.
func Main() int {
	memory.Fit()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	out := newTerminal(os.Stderr)
	defer context.AfterFunc(ctx, func() {
		// A command gets a moment to tidy up. Ending it then is safe too: the last good site is still in place.
		stop()
		time.Sleep(2 * time.Second)
		out.error(context.Cause(ctx))
		os.Exit(exitBadInput)
	})()
	command, err := newRoot(out).ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	out.error(err)
	if _, ok := errors.AsType[failure](err); ok {
		return exitBadInput
	}
	out.line("Run '" + command.CommandPath() + " --help' for usage.")
	return exitBadUsage
}

// running wraps a command's work, so that its errors count as bad input.
func running(work func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(command *cobra.Command, args []string) error {
		err := work(command, args)
		if _, usage := errors.AsType[usageError](err); usage || err == nil {
			return err
		}
		return failure{err}
	}
}

func newRoot(out *terminal) *cobra.Command {
	root := &cobra.Command{
		Use:   "relnotes",
		Short: "Turn changelogs into a site to browse, link into, search and compare",
		Long: `relnotes turns changelogs into a static site to browse, link into, search and compare.

A SOURCE is a file, folder, glob, https:// URL, github:OWNER/REPO/PATH@REF or
github-releases:OWNER/REPO. ID=SOURCE puts it in the project ID. With no SOURCE,
relnotes reads relnotes.toml, or else the changelog in this folder.`,
		Example: `  relnotes serve --demo        try it on the built-in sample
  relnotes serve               preview this repository's changelog
  relnotes build --out public  write the site
  relnotes diff 1.2.0 2.0.0    see what an upgrade changes`,
		Version:       programVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("relnotes {{.Version}}\n")
	root.SetFlagErrorFunc(suggestFlag)
	root.AddCommand(buildCommand(out), serveCommand(out), exportCommand(out), diffCommand(out), checkCommand(out), initCommand(out), &cobra.Command{
		Use: "version", Short: "Print the version", Example: "  relnotes version", Args: cobra.NoArgs,
		RunE: running(func(command *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(command.OutOrStdout(), "relnotes", root.Version)
			return err
		}),
	})
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Example = "  source <(relnotes completion bash)"
		completion.RunE = func(*cobra.Command, []string) error { return usagef("name a shell: bash, zsh, fish or powershell") }
	}
	return root
}

func programVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "0.1.0-dev"
}
