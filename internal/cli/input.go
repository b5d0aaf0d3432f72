package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"relnotes/internal/cli/demo"
	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/library"
	"relnotes/internal/input/source"
)

// input is what a command reads.
type input struct {
	library.Request
	started  time.Time
	strict   bool
	projects []*model.Project
	findings diag.List
}

// plan works out what to read, from the arguments, else the config, else the folder.
func (f *inputFlags) plan(args []string) (*input, error) {
	in := &input{started: time.Now(), strict: f.strict}
	baseURL, err := config.ParseBaseURL(f.baseURL)
	if err != nil {
		return in, usagef("--base-url must be %v", err)
	}
	if in.Settings, err = f.settings(); err != nil {
		return in, err
	}
	in.Settings.BaseURL = cmp.Or(baseURL, in.Settings.BaseURL)
	for _, arg := range args {
		location, err := parseLocation(arg)
		if err != nil {
			return in, err
		}
		in.Locations = append(in.Locations, location)
	}
	for _, arg := range f.lifecycle {
		location, err := parseLocation(arg)
		if err != nil {
			return in, err
		}
		in.Lifecycle = append(in.Lifecycle, location)
	}
	switch {
	case f.demo:
		in.Remote = in.remoteOptions(f.offline)
		return in, demo.Add(&in.Request)
	case len(args) > 0:
	case len(in.Settings.Projects) > 0:
		for _, project := range in.Settings.Projects {
			for _, location := range project.Sources {
				in.Locations = append(in.Locations, source.Relative(in.Settings.Dir(), project.ID, location))
			}
		}
	default:
		for _, name := range source.Discover(in.Settings.Dir()) {
			in.Locations = append(in.Locations, source.Relative(in.Settings.Dir(), "", name))
		}
		if len(in.Locations) == 0 {
			return in, errors.New("there is no CHANGELOG.md here and no [[project]] in " + config.FileName + "; name a source, as in 'relnotes build path/to/CHANGELOG.md', or try --demo")
		}
	}
	in.Remote = in.remoteOptions(f.offline)
	return in, nil
}

func (f *inputFlags) settings() (config.Config, error) {
	if f.config != "" {
		return config.Load(f.config)
	}
	if _, err := os.Lstat(config.FileName); err == nil && !f.demo {
		return config.Load(config.FileName)
	}
	return config.Config{}, nil
}

// parseLocation reads SOURCE or ID=SOURCE. A file whose own name has an "=" is still a file.
func parseLocation(arg string) (source.Location, error) {
	id, rest, assigned := strings.Cut(arg, "=")
	if _, err := os.Stat(arg); err == nil || !assigned || source.IsRemote(arg) {
		return source.Location{Source: arg}, nil
	}
	if err := config.CheckID(strings.ToLower(id)); err != nil {
		return source.Location{}, usageError{err}
	}
	return source.Location{Project: strings.ToLower(id), Source: rest}, nil
}

// localPaths returns the files, folders and globs on this machine that the input depends on.
func (in *input) localPaths() []string {
	paths := []string{in.Settings.Path, in.Settings.Logo, in.Settings.Theme}
	for _, location := range in.Locations {
		paths = append(paths, location.Source)
	}
	for _, project := range in.Settings.Projects {
		if project.Dates != "" {
			paths = append(paths, source.Relative(in.Settings.Dir(), project.ID, project.Dates).Source)
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" || source.IsRemote(path) })
}

// load reads the sources and prints the warnings.
func (in *input) load(ctx context.Context, out *terminal) error {
	const warningsOfEachSort = 3
	err := in.loadQuietly(ctx, out)
	out.report(slices.DeleteFunc(slices.Clone(in.findings), func(d diag.Diagnostic) bool { return d.Severity == diag.Notice }), warningsOfEachSort)
	return cmp.Or(err, in.checkStrict())
}

// loadQuietly leaves the findings for the caller to print.
func (in *input) loadQuietly(ctx context.Context, out *terminal) (err error) {
	out.progress("Reading sources…")
	defer out.progress("")
	in.projects, in.findings, err = library.Load(ctx, in.Request)
	return err
}

func (in *input) checkStrict() error {
	if warnings := in.findings.Count(diag.Warning); in.strict && warnings > 0 {
		return fmt.Errorf("%s, and --strict allows none", plural(warnings, "warning"))
	}
	return nil
}

// read plans and loads.
func (f *inputFlags) read(ctx context.Context, out *terminal, args []string) (*input, error) {
	in, err := f.plan(args)
	if err != nil {
		return nil, err
	}
	return in, in.load(ctx, out)
}
