// Package goapi reads the API lists in a Go installation's api folder.
package goapi

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
)

// Format is Go's API lists. A line says that something exists, not that it is
// new, so the lists are read together, oldest first.
var Format = draft.Format{Claims: claims, Read: read}

func claims(input *draft.Input) bool { return IsList(input.Text) }

// IsList reports whether text has API lines and, beside them, only comments.
func IsList(text string) bool {
	found := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" && line[0] != '#' && !strings.HasPrefix(line, "pkg ") {
			return false
		}
		found = found || IsLine(line)
	}
	return found
}

var listName = regexp.MustCompile(`(?i)^go(1(?:\.\d+)?)\.txt$`)

// list is one file, with the lines about each symbol merged.
type list struct {
	*draft.Builder
	version version.Version
	entries []*entry
	damaged []markdown.Block
}

// entry is what one list says of one symbol: that it exists, or that it is deprecated.
type entry struct {
	symbolKey
	deprecated           bool
	declarations, values []string
	platforms            []string // "" stands for all
	proposals            []string
	line                 int
}

type symbolKey struct{ pkg, name string }

func read(inputs []*draft.Input) ([]*draft.Part, error) {
	lists := parallel.Map(inputs, parseList)
	// Lines of no known release come last: they count only if no release has them.
	rank := map[bool]int{true: 1}
	slices.SortStableFunc(lists, func(a, b *list) int {
		return cmp.Or(rank[a.version.IsUnversioned()]-rank[b.version.IsUnversioned()],
			version.Compare(a.version, b.version))
	})
	histories := map[string]history{}
	parts := make([]*draft.Part, len(lists))
	for i, l := range lists {
		if histories[l.Input.Project] == nil {
			histories[l.Input.Project] = history{}
		}
		parts[i] = l.build(histories[l.Input.Project])
	}
	return parts, nil
}

func parseList(input *draft.Input) *list {
	l := &list{Builder: draft.NewBuilder(input, model.Go), version: version.Unversioned}
	l.Project, l.Repository = "go", "https://github.com/golang/go"
	if match := listName.FindStringSubmatch(input.File.Name); match != nil {
		if match[1] == "1" {
			match[1] = "1.0"
		}
		if named, ok := version.Parse(match[1], version.Semantic); ok {
			l.version = named
		}
	}
	type entryKey struct {
		symbolKey
		deprecated bool
	}
	entries := map[entryKey]*entry{}
	number := 0
	for text := range strings.Lines(input.Text) {
		number++
		text = strings.TrimSpace(text)
		if text == "" || text[0] == '#' {
			continue
		}
		parsed, ok := parseLine(text)
		if !ok {
			const message = "this is not a whole line of a Go API list; it is shown as text: %s"
			l.Warn(number, "bad-line", message, diag.Excerpt(text))
			l.damaged = append(l.damaged, markdown.Block{Kind: markdown.Code, Line: number, Text: "    " + text})
			continue
		}
		key := entryKey{symbolKey{parsed.pkg, parsed.name}, parsed.deprecated}
		e := entries[key]
		if e == nil {
			e = &entry{symbolKey: key.symbolKey, deprecated: parsed.deprecated, line: number}
			entries[key] = e
			l.entries = append(l.entries, e)
		}
		e.add(parsed)
	}
	return l
}

func (e *entry) add(l line) {
	e.platforms = with(e.platforms, l.platform)
	if l.proposal != "" {
		e.proposals = with(e.proposals, l.proposal)
	}
	if l.value != "" {
		e.values = with(e.values, l.value)
	} else {
		e.declarations = with(e.declarations, l.declaration)
	}
}

// with adds a value to a short list unless it is there. No real list comes near the cap.
func with(list []string, value string) []string {
	if len(list) >= 200 || slices.Contains(list, value) {
		return list
	}
	return append(list, value)
}

var eventSections = []struct {
	event model.SymbolEvent
	title string
	kind  model.Kind
}{
	{model.SymbolDeprecated, "Deprecated", model.Deprecation},
	{model.SymbolChanged, "Changed declarations", model.APIChange},
	{model.SymbolAdded, "New symbols", model.Feature},
	{model.SymbolPorted, "On new platforms", model.Other},
}

func (l *list) build(past history) *draft.Part {
	slices.SortStableFunc(l.entries, func(a, b *entry) int {
		return cmp.Or(cmp.Compare(a.pkg, b.pkg), cmp.Compare(a.name, b.name))
	})
	byEvent := map[model.SymbolEvent][]*model.Note{}
	for _, e := range l.entries {
		if note := past.record(e); note != nil {
			byEvent[note.Symbol.Event] = append(byEvent[note.Symbol.Event], note)
		}
	}
	if l.version.IsUnversioned() && len(byEvent)+len(l.damaged) == 0 {
		return l.Finish()
	}
	l.Start(&model.Release{Version: l.version, Source: l.At(1)})
	for _, block := range l.damaged {
		l.AddProse(block)
	}
	for _, section := range eventSections {
		pkg := ""
		for _, note := range byEvent[section.event] {
			if pkg == "" {
				title := markdown.Block{Kind: markdown.Heading, Level: 1, Line: note.Source.Line}
				l.Enter(title, section.title, draft.Meaning{Kind: section.kind})
			}
			if pkg != note.Symbol.Package {
				pkg = note.Symbol.Package
				title := markdown.Block{Kind: markdown.Heading, Level: 2, Line: note.Source.Line}
				l.Enter(title, pkg, draft.Meaning{Group: model.GroupName{Slug: pkg, Name: pkg}})
			}
			l.AddNote(note, note.Source.Line)
			note.Section = section.title
		}
	}
	part := l.Finish()
	labelSections(part.Releases[0])
	return part
}

// labelSections marks the headings of the events as our own words.
func labelSections(release *model.Release) {
	for _, written := range release.Sections {
		for _, section := range eventSections {
			if written.Depth == 0 && written.Title == section.title {
				written.Label = labelOf(section.event)
			}
		}
	}
}
