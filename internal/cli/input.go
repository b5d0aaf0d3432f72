package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"relnotes/internal/cli/demo"
	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/catalog"
	"relnotes/internal/input/discover"
	"relnotes/internal/input/library"
	"relnotes/internal/input/source"
)

// input is what a command reads.
type input struct {
	library.Request
	started  time.Time
	strict   bool
	projects []*model.Project
	entries  []*catalog.Entry // the projects, with where they came from
	findings diag.List
	memory   *discover.Memory
	// searched is set when the sources were found and not named. passedOver is what that search had to say.
	searched   bool
	passedOver diag.List
}

// plan works out what to read, from the arguments, else the config, else the folder.
func (f *inputFlags) plan(ctx context.Context, args []string) (*input, error) {
	in := &input{started: time.Now(), strict: f.strict, memory: &f.searches}
	in.Unreleased = f.unreleased
	baseURL, err := config.ParseBaseURL(f.baseURL)
	if err != nil {
		return in, usagef("--base-url must be %v", err)
	}
	in.Settings, err = f.settings()
	if err != nil {
		return in, err
	}
	in.Settings.BaseURL = cmp.Or(baseURL, in.Settings.BaseURL)
	in.Remote = in.remoteOptions(f.offline)
	for _, arg := range args {
		location, err := parseLocation(arg)
		if err != nil {
			return in, err
		}
		err = in.add(ctx, location)
		if err != nil {
			return in, err
		}
	}
	if in.Lifecycle, err = parseLocations(f.lifecycle); err != nil {
		return in, err
	}
	if in.Advisories, err = parseLocations(f.advisories); err != nil {
		return in, err
	}
	switch {
	case f.demo:
		return in, demo.Add(&in.Request)
	case len(args) > 0:
	case len(in.Settings.Projects) > 0:
		for _, project := range in.Settings.Projects {
			for _, location := range project.Sources {
				in.Locations = append(in.Locations, source.Relative(in.Settings.Dir(), project.ID, location))
			}
		}
	default:
		err = in.search(ctx, source.Location{Source: in.Settings.Dir()})
		if err == nil && len(in.Locations) == 0 {
			err = errors.New("there is no CHANGELOG.md here, no Git history and no [[project]] in " + config.FileName +
				"; name a source, as in 'relnotes build path/to/CHANGELOG.md', or try --demo")
		}
	}
	return in, err
}

// add adds a source that an argument names.
func (in *input) add(ctx context.Context, location source.Location) error {
	if in.memory.NeedsSearch(ctx, location.Source) {
		return in.search(ctx, location)
	}
	in.Locations = append(in.Locations, location)
	return nil
}

// search adds the sources that are found in a folder.
func (in *input) search(ctx context.Context, folder source.Location) error {
	found, passedOver, err := in.memory.Find(ctx, folder.Source)
	for _, location := range found {
		location.Project = folder.Project
		in.Locations = append(in.Locations, location)
	}
	in.searched, in.passedOver = true, append(in.passedOver, passedOver...)
	return err
}

// chosen says which sources a search chose.
func (in *input) chosen() string {
	const maxNamed = 8
	var names []string
	for _, location := range in.Locations[:min(len(in.Locations), maxNamed)] {
		name := filepath.ToSlash(location.Source)
		if path, isGit := source.GitPath(location.Source); isGit && source.NamesFile(path) {
			name += " (as it is at the tags)"
		} else if isGit {
			name += " (tags and commits)"
		}
		names = append(names, name)
	}
	if len(in.Locations) > maxNamed {
		names = append(names, fmt.Sprintf("and %d more, which 'relnotes init' lists", len(in.Locations)-maxNamed))
	}
	return "Reading " + strings.Join(names, ", ")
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

func parseLocations(args []string) ([]source.Location, error) {
	var locations []source.Location
	for _, arg := range args {
		location, err := parseLocation(arg)
		if err != nil {
			return nil, err
		}
		locations = append(locations, location)
	}
	return locations, nil
}

// localPaths returns the files, folders and globs on this machine that the input depends on.
func (in *input) localPaths() []string {
	paths := []string{in.Settings.Path, in.Settings.Logo, in.Settings.Theme}
	for _, location := range slices.Concat(in.Locations, in.Lifecycle, in.Advisories) {
		paths = append(paths, location.Source)
	}
	for _, project := range in.Settings.Projects {
		single := []string{project.DatesSource(), project.DocsInventory}
		for _, name := range slices.Concat(single, project.Lifecycle, project.Advisories) {
			if name != "" {
				paths = append(paths, source.Relative(in.Settings.Dir(), project.ID, name).Source)
			}
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		return path == "" || source.IsRemote(path) || strings.HasPrefix(path, source.GitPrefix)
	})
}

// load reads the sources and prints the warnings.
func (in *input) load(ctx context.Context, out *terminal) error {
	const warningsOfEachSort = 3
	err := in.loadQuietly(ctx, out)
	isNotice := func(d diag.Diagnostic) bool { return d.Severity == diag.Notice }
	out.report(slices.DeleteFunc(slices.Clone(in.findings), isNotice), warningsOfEachSort)
	return cmp.Or(err, in.checkStrict())
}

// loadQuietly leaves the findings for the caller to print.
func (in *input) loadQuietly(ctx context.Context, out *terminal) (err error) {
	if in.searched {
		out.line(in.chosen())
	}
	out.progress("Reading sources…")
	defer out.progress("")
	in.entries, in.findings, err = library.LoadEntries(ctx, in.Request)
	in.projects = library.ProjectsOf(in.entries)
	in.findings = slices.Concat(in.passedOver, in.findings)
	return err
}

func (in *input) checkStrict() error {
	warnings := in.findings.Count(diag.Warning)
	if in.strict && warnings > 0 {
		return fmt.Errorf("%s, and --strict allows none", plural(warnings, "warning"))
	}
	return nil
}
