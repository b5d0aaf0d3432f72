// Package cli is the command line: flags, subcommands, exit codes and all that is printed.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/spf13/cobra"
)

const (
	exitBadInput = 1
	exitBadUsage = 2
	exitFound    = 3
)

// failure marks an error as the input's fault. Any other error is one of usage.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// finding is the outcome of a check that the user asked to fail on.
type finding struct{ error }

// usageError is a wrong use of the command that only shows once it runs.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs the program and returns its exit code.
func Main() int {
	// The collector works harder near the limit of the container or the machine. Where neither is known, there is none.
	_, _ = memlimit.Set(memlimit.WithProvider(memlimit.ApplyFallback(memlimit.FromCgroup, memlimit.FromSystem)))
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
	if _, ok := errors.AsType[finding](err); ok {
		return exitFound
	}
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

A SOURCE is a file, a folder, a glob, an https:// URL, or one of

  git:PATH                           the tags and commits of a local repository
  github:OWNER/REPO/PATH@REF         files on GitHub
  github-releases:OWNER/REPO         releases on GitHub,
  gitlab-releases:HOST/PATH          on GitLab,
  forgejo-releases:HOST/OWNER/REPO   or on Forgejo or Gitea

ID=SOURCE puts it in the project ID. With no SOURCE, relnotes reads relnotes.toml,
or else the changelogs in this folder, or else its Git history.`,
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
	root.AddCommand(buildCommand(out), serveCommand(out), exportCommand(out), diffCommand(out))
	root.AddCommand(checkCommand(out), initCommand(out), versionCommand())
	root.InitDefaultCompletionCmd()
	completion, _, err := root.Find([]string{"completion"})
	if err == nil {
		completion.Example = "  source <(relnotes completion bash)"
		completion.RunE = func(*cobra.Command, []string) error {
			return usagef("name a shell: bash, zsh, fish or powershell")
		}
	}
	return root
}
