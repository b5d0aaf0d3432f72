// Package krel reads the JSON that the Kubernetes release tool writes, one file a release.
package krel

import (
	"cmp"
	"encoding/json"
	"path"
	"slices"
	"strconv"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/credit"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/reader/kubernetes"
)

// Format is the release tool's JSON.
var Format = draft.Format{Claims: claims, Read: draft.Separately(read)}

type record struct {
	Text, Markdown string
	Author         string
	AuthorURL      string      `json:"author_url"`
	PRURL          string      `json:"pr_url"`
	PRNumber       json.Number `json:"pr_number"`
	Kinds, SIGs    []string
	Areas          []string
	ActionRequired bool   `json:"action_required"`
	DoNotPublish   bool   `json:"do_not_publish"`
	ReleaseVersion string `json:"release_version"`
	Documentation  []struct{ Description, URL, Type string }
}

// kinds maps the tool's kinds to ours. A note with several takes the first in this order.
var kinds = []struct {
	name, title string
	kind        model.Kind
}{
	{"deprecation", "Deprecation", model.Deprecation}, {"api-change", "API Change", model.APIChange},
	{"feature", "Feature", model.Feature}, {"bug", "Bug or Regression", model.Bug},
	{"regression", "Bug or Regression", model.Bug},
	{"documentation", "Documentation", model.Documentation}, {"dependency", "Dependency", model.DependencyChange},
	{"design", "Design", model.Other}, {"failing-test", "Failing Test", model.Other},
	{"cleanup", "Other (Cleanup or Flake)", model.Other}, {"flake", "Other (Cleanup or Flake)", model.Other},
	{"", "Uncategorized", model.Other},
}

func claims(input *draft.Input) bool {
	if _, named := namedVersion(input); named && strings.TrimSpace(input.Text) == "{}" {
		return true // a release with no notes
	}
	return input.HasKey("pr_number", "pr_url")
}

// namedVersion returns the release that an index, the file's folder or its own name says that it is about.
func namedVersion(input *draft.Input) (version.Version, bool) {
	if input.Release != "" {
		return version.Parse(input.Release, version.Semantic)
	}
	return input.NamedVersion(version.Semantic)
}

type placed struct {
	note     *model.Note
	version  version.Version
	kind     int // index into kinds
	pr, line int
}

func read(input *draft.Input) (*draft.Part, error) {
	b := draft.NewBuilder(input, model.Kubernetes)
	b.Authority = draft.Data
	if input.Linked == kubernetes.Repository {
		b.Project = "kubernetes"
	}
	named, isNamed := namedVersion(input)
	var notes []placed
	err := draft.EachRecord(input.File.Path, input.Text, func(r record, line int) {
		if r.DoNotPublish {
			return
		}
		p := placed{note: r.note(b.Repository), version: named, kind: r.kind(), pr: r.number(), line: line}
		if own, ok := version.Parse(r.ReleaseVersion, version.Semantic); !isNamed && ok {
			p.version = own
		} else if !isNamed {
			p.version = version.Unversioned
		}
		if p.note.Markdown == "" {
			b.Warn(line, "empty-note", "this record has no text, and is left out")
			return
		}
		notes = append(notes, p)
	})
	slices.SortStableFunc(notes, func(a, b placed) int {
		return cmp.Or(version.Compare(a.version, b.version), a.kind-b.kind, a.pr-b.pr)
	})
	if isNamed {
		b.Start(&model.Release{Version: named, Source: b.At(1)})
	}
	for _, p := range notes {
		if b.Release() == nil || version.Compare(b.Release().Version, p.version) != 0 {
			b.Start(&model.Release{Version: p.version, Source: b.At(p.line)})
		}
		if kind := kinds[p.kind]; len(b.Trail) == 0 || b.Trail[0].Title != kind.title {
			title := markdown.Block{Kind: markdown.Heading, Level: 1, Line: p.line}
			b.Enter(title, kind.title, draft.Meaning{Kind: kind.kind})
		}
		b.AddNote(p.note, p.line)
	}
	return b.Finish(), err
}

// number returns the PR's number, or 0 if the record has none.
func (r record) number() int {
	number, err := strconv.ParseFloat(cmp.Or(r.PRNumber.String(), path.Base(r.PRURL)), 64)
	if err != nil || !(number < 1e9) {
		return 0
	}
	return int(number)
}

func (r record) kind() int {
	for i, kind := range kinds {
		isKind := func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), kind.name) }
		if slices.ContainsFunc(r.Kinds, isKind) {
			return i
		}
	}
	return len(kinds) - 1
}

func (r record) note(repository string) *model.Note {
	text := strings.TrimSpace(charset.Clean(cmp.Or(strings.TrimSpace(r.Text), r.Markdown)))
	if !strings.Contains(text, "\n") {
		text = strings.TrimPrefix(strings.TrimPrefix(text, "- "), "* ")
	}
	text = markdown.Standalone(strings.ReplaceAll(text, "&#35;", "#"))
	note, found := kubernetes.Note(credit.Reader{Repository: repository}, text)
	note.ActionRequired = note.ActionRequired || r.ActionRequired
	if pr := r.number(); pr > 0 {
		number := strconv.Itoa(pr)
		note.AddLink(model.Link{Label: "#" + number, URL: webOnly(r.PRURL), Ref: "pr-" + number})
	}
	if author := strings.TrimSpace(charset.Clean(r.Author)); author != "" {
		note.AddAuthor(model.Link{Label: author, URL: webOnly(r.AuthorURL)})
	}
	for _, link := range found.Links {
		if !slices.Contains(note.Refs, link.Ref) {
			note.AddLink(link)
		}
	}
	for _, sig := range r.SIGs {
		note.AddGroup(kubernetes.SIG(charset.Clean(sig)))
	}
	addLabels(note, model.AreaLabel, r.Areas...)
	addLabels(note, model.KindLabel, r.Kinds...)
	for _, document := range r.Documentation {
		label := "docs"
		if strings.EqualFold(document.Type, "KEP") {
			label = "KEP"
		}
		if address := webOnly(document.URL); address != "" {
			note.AddLink(model.Link{Label: label, URL: address})
		}
		addLabels(note, model.DocumentationLabel, cmp.Or(document.Type, "external"))
	}
	return note
}

func addLabels(note *model.Note, prefix string, names ...string) {
	for _, name := range names {
		words := strings.Fields(strings.ToLower(charset.Clean(name)))
		if len(words) > 0 {
			note.AddLabel(prefix + strings.Join(words, "-"))
		}
	}
}

func webOnly(address string) string {
	address = strings.TrimSpace(charset.Clean(address))
	if markdown.Web(address) {
		return address
	}
	return ""
}
