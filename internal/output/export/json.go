// Package export writes projects and upgrades in the formats that programs and people rely on.
package export

import (
	"encoding/json"
	"io"

	"relnotes/internal/core/model"
)

// Schema is the version of the JSON. Fields are only ever added to it.
const Schema = 1

type projectJSON struct {
	ID         string        `json:"id"`
	Name       string        `json:"name"`
	Repository string        `json:"repository,omitempty"`
	History    model.History `json:"history"`
	Prose      []proseJSON   `json:"prose"`
	Releases   []releaseJSON `json:"releases"`
}

type releaseJSON struct {
	Version      string            `json:"version"`
	Date         *string           `json:"date"`
	DateFrom     *model.DateSource `json:"date_from"`
	Prerelease   bool              `json:"prerelease"`
	URL          string            `json:"url"`
	Title        string            `json:"title,omitempty"`
	Yanked       bool              `json:"yanked"`
	Notes        []Note            `json:"notes"`
	Prose        []proseJSON       `json:"prose"`
	Dependencies []dependencyJSON  `json:"dependencies"`
}

// Note is a note as programs see it: in the JSON, and in the front matter of the Hugo export.
type Note struct {
	ID             string     `json:"id"`
	URL            string     `json:"url"`
	Change         string     `json:"change"`
	Kind           model.Kind `json:"kind"`
	KindInferred   bool       `json:"kind_inferred"`
	Section        string     `json:"section"`
	Text           string     `json:"text"`
	Markdown       string     `json:"markdown"`
	Refs           []string   `json:"refs"`
	Authors        []string   `json:"authors"`
	Groups         []string   `json:"groups"`
	ActionRequired bool       `json:"action_required"`
	MayBreak       bool       `json:"may_break"`
	Labels         []string   `json:"labels"`
	CVEs           []string   `json:"cves"`
	Advisories     []string   `json:"advisories"`
	Source         Source     `json:"source"`
	Links          []Link     `json:"links"`

	Severity  string            `json:"severity,omitempty"`
	Event     model.SymbolEvent `json:"event,omitempty"`
	Platforms []string          `json:"platforms,omitempty"`
}

// Source is where something stands in the changelog.
type Source struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// Link is one part of a note's attribution.
type Link struct {
	Label string `json:"label"`
	URL   string `json:"url"`
}

type proseJSON struct {
	Section  string `json:"section"`
	Markdown string `json:"markdown"`
	Source   Source `json:"source"`
}

type dependencyJSON struct {
	Module string `json:"module"`
	From   string `json:"from"`
	To     string `json:"to"`
}

// convert is like a map over items whose result is never nil, and so never null.
func convert[T, R any](items []T, one func(T) R) []R {
	results := make([]R, len(items))
	for i, item := range items {
		results[i] = one(item)
	}
	return results
}

func list(items []string) []string {
	if items == nil {
		return []string{}
	}
	return items
}

func sourceOf(at model.Position) Source { return Source{at.File.Name, at.Line} }

func linkOf(link model.Link) Link { return Link{link.Label, link.URL} }

// NoteOf returns a note's exported form. Its lists are never nil.
func NoteOf(n *model.Note) Note {
	note := Note{
		ID:             n.ID,
		URL:            n.URL,
		Change:         n.Change.ID,
		Kind:           n.Kind,
		KindInferred:   n.KindInferred,
		Section:        n.Section,
		Text:           n.Plain,
		Markdown:       n.Markdown,
		Refs:           list(n.Refs),
		Authors:        n.AuthorNames(),
		Groups:         n.GroupSlugs(),
		ActionRequired: n.ActionRequired,
		MayBreak:       n.MayBreak,
		Labels:         list(n.Labels),
		CVEs:           list(n.CVEs),
		Advisories:     list(n.Advisories),
		Source:         sourceOf(n.Source),
		Links:          convert(n.Links, linkOf),
	}
	if n.Advisory != nil {
		note.Severity = n.Advisory.Severity
	}
	if n.Symbol != nil {
		note.Event, note.Platforms = n.Symbol.Event, n.Symbol.Platforms
	}
	return note
}

// proseOf also lists, with no text, the headings that no note names as its section.
func proseOf(sections []*model.Section) []proseJSON {
	prose := []proseJSON{}
	for _, section := range sections {
		if len(section.Items) == 0 && section.Role != model.Dependencies {
			prose = append(prose, proseJSON{section.Title, "", sourceOf(section.Source)})
		}
		for _, item := range section.Items {
			if item.Prose != nil {
				prose = append(prose, proseJSON{section.Title, item.Prose.Markdown, sourceOf(item.Prose.Source)})
			}
		}
	}
	return prose
}

func dependencyOf(row model.Dependency) dependencyJSON {
	return dependencyJSON{row.Module, row.From, row.To}
}

func releaseOf(r *model.Release) releaseJSON {
	release := releaseJSON{
		Version: r.Version.String(), URL: r.URL, Title: r.Title, Yanked: r.Yanked, Prerelease: r.Version.Prerelease(),
		Notes: convert(r.Notes, NoteOf), Prose: proseOf(r.Sections),
		Dependencies: convert(r.Dependencies, dependencyOf),
	}
	if r.Date != "" {
		release.Date, release.DateFrom = &r.Date, &r.DateFrom
	}
	return release
}

// Release returns the JSON of one release, as plain data to encode.
func Release(release *model.Release) any { return releaseOf(release) }

// Projects writes all projects as JSON.
func Projects(w io.Writer, projects []*model.Project) error {
	return Write(w, struct {
		Schema   int           `json:"schema"`
		Projects []projectJSON `json:"projects"`
	}{Schema, convert(projects, func(p *model.Project) projectJSON {
		return projectJSON{p.ID, p.Name, p.Repository, p.History, proseOf(p.Intro), convert(p.Releases, releaseOf)}
	})})
}

// Write writes any value as indented JSON.
func Write(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	return encoder.Encode(value)
}
