package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/input/discover"
)

// inputFlags are the flags of every command that reads.
type inputFlags struct {
	config                string
	demo, strict, offline bool
	unreleased            bool
	baseURL               string
	lifecycle, advisories []string
	// searches lasts from one of serve's builds to the next.
	searches discover.Memory
}

func addInputFlags(command *cobra.Command) *inputFlags {
	f := &inputFlags{}
	flags := command.Flags()
	flags.StringVar(&f.config, "config", "", "read settings from `FILE` instead of "+config.FileName)
	flags.BoolVar(&f.demo, "demo", false, "read the built-in sample")
	flags.BoolVar(&f.strict, "strict", false, "fail if there is a warning")
	flags.BoolVar(&f.offline, "offline", false, "take remote sources from the download cache, and fetch nothing")
	flags.BoolVar(&f.unreleased, "unreleased", false, "also take untagged commits, pending fragments and scheduled posts")
	flags.StringArrayVar(&f.lifecycle, "lifecycle", nil,
		"read a table of API versions or feature gates from `SOURCE`, or from ID=SOURCE")
	flags.StringArrayVar(&f.advisories, "advisories", nil,
		"read OSV records from `SOURCE`, or from ID=SOURCE: a file, a folder or a zip")
	_ = command.MarkFlagFilename("config", "toml") // the flag was just added
	return f
}

func (f *inputFlags) addBaseURL(command *cobra.Command) {
	command.Flags().StringVar(&f.baseURL, "base-url", "", "the `URL` that the site will be served at")
}

func suggestFlag(command *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var known []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { known = append(known, "--"+flag.Name) })
	typed := unknown.GetSpecifiedName()
	if group := unknown.GetSpecifiedShortnames(); group != "" {
		typed = group
	}
	return fmt.Errorf("%w%s", err, diag.Suggest("--"+typed, known))
}

// choice is a flag with a fixed set of values.
type choice struct {
	value   string
	allowed []string
}

func addChoice(command *cobra.Command, name, usage string, allowed ...string) *choice {
	c := &choice{allowed[0], allowed}
	command.Flags().Var(c, name, usage)
	completions := cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp)
	_ = command.RegisterFlagCompletionFunc(name, completions) // the flag was just added
	return c
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	for _, allowed := range c.allowed {
		if strings.EqualFold(value, allowed) {
			c.value = allowed
			return nil
		}
	}
	return fmt.Errorf("it must be %s%s", strings.Join(c.allowed, " or "), diag.Suggest(value, c.allowed))
}
