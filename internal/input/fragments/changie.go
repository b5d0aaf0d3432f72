package fragments

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

type changieConfig struct {
	ChangesDir    string `yaml:"changesDir"`
	UnreleasedDir string `yaml:"unreleasedDir"`
	ChangelogPath string `yaml:"changelogPath"`
	ChangeFormat  string `yaml:"changeFormat"`
	Kinds         []changieKind
	Projects      []struct{ Key, Changelog string }
}

type changieKind struct {
	Key, Label   string
	ChangeFormat string `yaml:"changeFormat"`
}

type changieChange struct {
	Project, Component, Kind, Body string
	Time                           time.Time
	Custom                         map[string]string

	file string
}

// changieCredits gives the custom fields that are an attribution, by their usual names, and the sign of each.
var changieCredits = []struct {
	key  *regexp.Regexp
	sign string
}{
	{regexp.MustCompile(`(?i)^(?:github)?(?:issues?|prs?|pull_?(?:request)?s?)_?(?:number|id)?$`), "#"},
	{regexp.MustCompile(`(?i)^(?:authors?|contributors?|github_?(?:name|user(?:name)?))$`), "@"},
}

func changie(f *folder) *setup {
	name, text := f.first(".changie.yaml", ".changie.yml")
	var config changieConfig
	if name == "" || !f.yaml(name, text, &config) {
		return nil
	}
	dir := path.Join(cmp.Or(config.ChangesDir, ".changes"), cmp.Or(config.UnreleasedDir, "unreleased"))
	return &setup{dirs: []string{dir}, pending: func(context.Context) []batch { return config.read(f, dir) }}
}

func (c changieConfig) read(f *folder, dir string) []batch {
	var changes []changieChange
	for _, name := range f.list(dir, false) {
		if path.Ext(name) != ".yaml" {
			continue
		}
		change := changieChange{file: name}
		if text, ok := f.text(name); ok && f.yaml(name, text, &change) {
			changes = append(changes, change)
		}
	}
	slices.SortStableFunc(changes, func(a, b changieChange) int { return a.Time.Compare(b.Time) })
	var headings []string
	for _, kind := range c.Kinds {
		headings = append(headings, kind.Label)
	}
	var batches []batch
	for _, change := range changes {
		target := Target{Package: change.Project, Changelog: filepath.Join(f.dir, cmp.Or(c.ChangelogPath, "CHANGELOG.md"))}
		for _, project := range c.Projects {
			if project.Key == change.Project {
				target.Changelog = filepath.Join(f.dir, project.Changelog)
			}
		}
		if e := c.entry(change); e.text != "" {
			batches = addTo(batches, batch{Target: target, headings: headings}, e)
		}
	}
	return batches
}

func (c changieConfig) entry(change changieChange) entry {
	kind := changieKind{Label: change.Kind}
	for _, known := range c.Kinds {
		if cmp.Or(known.Key, known.Label) == change.Kind {
			kind = known
		}
	}
	// A field that the format does not show is not meant for readers.
	format := cmp.Or(kind.ChangeFormat, c.ChangeFormat)
	var credits []string
	for _, credit := range changieCredits {
		for _, key := range slices.Sorted(maps.Keys(change.Custom)) {
			if credit.key.MatchString(key) && (format == "" || strings.Contains(format, key)) {
				credits = append(credits, signed(credit.sign, change.Custom[key])...)
			}
		}
	}
	e := entry{file: change.file, line: 1, heading: kind.Label, group: change.Component}
	e.credit = strings.Join(slices.DeleteFunc(credits, func(credit string) bool { return len(credit) == 1 }), ", ")
	e.text = cmp.Or(strings.TrimSpace(change.Body), e.credit)
	return e
}
