package fragments

import (
	"context"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/goccy/go-yaml"
)

const changesetDir = ".changeset"

var (
	changesetHeadings = []string{"Major Changes", "Minor Changes", "Patch Changes"}
	changesetSteps    = []string{"major", "minor", "patch"}
	notChangesets     = []string{"readme.md", "agents.md", "claude.md", "gemini.md"}

	changesetHeader = regexp.MustCompile(`^\s*---((?s:.*?))\n\s*---\s*`)
	// changesetCredit matches the lines by which a summary names its own PR or author, for GitHub's changelog.
	changesetCredit = regexp.MustCompile(`(?im)^(?:(?:pr|pull|pull request): *#?(\d+)|(?:author|user): *@?(\S+)) *$`)
)

func changesets(f *folder) *setup {
	if info, found := f.stat(changesetDir); !found || !info.IsDir() {
		return nil
	}
	return &setup{dirs: []string{changesetDir}, pending: func(context.Context) []batch { return readChangesets(f) }}
}

func readChangesets(f *folder) []batch {
	var config struct{ Ignore []string }
	var pre struct {
		Mode       string
		Changesets []string
	}
	// JSON is YAML too.
	if name, text := f.first(changesetDir + "/config.json"); name != "" {
		f.yaml(name, text, &config)
	}
	if name, text := f.first(changesetDir + "/pre.json"); name != "" {
		f.yaml(name, text, &pre)
	}
	var batches []batch
	for _, name := range f.list(changesetDir, false) {
		id, isMarkdown := strings.CutSuffix(path.Base(name), ".md")
		isInPrerelease := pre.Mode == "pre" && slices.Contains(pre.Changesets, id)
		if !isMarkdown || isInPrerelease || slices.Contains(notChangesets, strings.ToLower(path.Base(name))) {
			continue
		}
		e, steps := readChangeset(f, name)
		for _, item := range steps {
			pkg, step := fmt.Sprint(item.Key), slices.Index(changesetSteps, fmt.Sprint(item.Value))
			isIgnored := func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, pkg) }
			switch {
			case item.Value == "none" || slices.ContainsFunc(config.Ignore, isIgnored):
			case step < 0:
				f.warn(name, 1, fmt.Sprintf("%s is to be major, minor, patch or none, and not %v", pkg, item.Value))
			default:
				e.heading, e.action = changesetHeadings[step], changesetSteps[step] == "major"
				batches = addTo(batches, batch{Target: Target{Package: pkg}, headings: changesetHeadings}, e)
			}
		}
	}
	return batches
}

// readChangeset returns a changeset's summary, and the step that it gives to each package.
func readChangeset(f *folder, name string) (entry, yaml.MapSlice) {
	text, ok := f.text(name)
	header := changesetHeader.FindStringSubmatch(text)
	if ok && header == nil {
		f.warn(name, 1, `a changeset starts with its packages, between two lines of "---"`)
	}
	var steps yaml.MapSlice
	if header == nil || !f.yaml(name, header[1], &steps) {
		return entry{}, nil
	}
	summary := text[len(header[0]):]
	var credits []string
	for _, match := range changesetCredit.FindAllStringSubmatch(summary, -1) {
		credits = append(credits, signed("#", match[1])...)
		credits = append(credits, signed("@", match[2])...)
	}
	return entry{
		file: name, line: strings.Count(header[0], "\n") + 1,
		text: changesetCredit.ReplaceAllString(summary, ""), credit: strings.Join(credits, ", "),
	}, steps
}

// addTo adds an entry to the batch with the target of another, which is added first if there is none.
func addTo(batches []batch, empty batch, e entry) []batch {
	i := slices.IndexFunc(batches, func(b batch) bool { return b.Target == empty.Target })
	if i < 0 {
		i, batches = len(batches), append(batches, empty)
	}
	batches[i].entries = append(batches[i].entries, e)
	return batches
}

// signed returns each number or handle of a list with its sign.
func signed(sign, list string) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ' ' || r == ',' }) {
		words = append(words, sign+strings.TrimPrefix(word, sign))
	}
	return words
}
