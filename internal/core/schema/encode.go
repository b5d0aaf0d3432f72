package schema

import (
	"time"

	"relnotes/internal/core/model"
)

// Each is a map over items whose result is never nil, and so never null.
func Each[T, R any](items []T, one func(T) R) []R {
	results := make([]R, len(items))
	for i, item := range items {
		results[i] = one(item)
	}
	return results
}

// List returns a list that is never null.
func List(items []string) []string {
	if items == nil {
		return []string{}
	}
	return items
}

// ExportOf returns the JSON of whole projects.
func ExportOf(projects []*model.Project) Export {
	return Export{Version, Each(projects, func(p *model.Project) Project {
		return Project{AboutOf(p), Each(p.Releases, ReleaseOf)}
	})}
}

// AboutOf returns the JSON of a project, less its releases.
func AboutOf(p *model.Project) About {
	about := About{
		ID: p.ID, Name: p.Name, Repository: p.Repository, History: p.History, HistoryInferred: p.HistoryInferred,
		Style: p.Style, GroupNames: map[string]string{},
		Prose: proseOf(p.Intro), Sections: Each(p.Intro, sectionOf), Records: p.Records,
	}
	for _, group := range p.Groups {
		if group.Name != group.Slug {
			about.GroupNames[group.Slug] = group.Name
		}
	}
	if tables := p.Lifecycle; tables.HasAPIs || tables.HasGates {
		about.Lifecycle = &Lifecycle{tables.HasAPIs, tables.HasGates, tables.OtherProducts, Each(tables.Events, eventOf)}
	}
	return about
}

func eventOf(e *model.Event) Event {
	return Event{
		Name: e.Name, Gate: e.Gate, Kind: e.Kind, Type: e.Type, Version: e.Version.String(),
		Replacement: e.Replacement, Default: e.Default, New: e.New, Source: SourceOf(e.Source),
	}
}

// VersionOf returns a release's version as the JSON has it.
func VersionOf(r *model.Release) string { return r.Version.String() }

// HeadOf returns the JSON of a release, less its text.
func HeadOf(r *model.Release) Head {
	head := Head{
		Version: VersionOf(r), Prerelease: r.Version.Prerelease(), URL: r.URL, Title: r.Title, Yanked: r.Yanked,
		BuildsOn: Each(r.Parents(), VersionOf), Missing: r.Missing, Aside: r.Aside, Late: r.Late,
		Waiting: r.Waiting, FromCommits: r.FromCommits,
		Debian: r.Version.IsDebian(), Renumbered: r.Version.IsRenumbered(), Source: SourceOf(r.Source),
	}
	if r.Date != "" {
		head.Date, head.DateFrom = &r.Date, &r.DateFrom
	}
	if !r.Time.IsZero() {
		head.Time = r.Time.Format(time.RFC3339)
	}
	if r.Tag != nil {
		head.Tag = &Tag{r.Tag.Name, r.Tag.Date}
	}
	if r.Post != nil {
		head.Post = &Post{r.Post.Description, r.Post.Tags, r.Post.Unnumbered}
	}
	return head
}

// ReleaseOf returns the JSON of a release.
func ReleaseOf(r *model.Release) Release {
	return Release{
		Head: HeadOf(r), Notes: Each(r.Notes, NoteOf), Prose: proseOf(r.Sections),
		Sections: Each(r.Sections, sectionOf), Dependencies: Each(r.Dependencies, DependencyOf),
	}
}

func sectionOf(s *model.Section) Section {
	letters := Each(s.Items, func(item model.Item) byte {
		if item.Note != nil {
			return NoteItem
		}
		return ProseItem
	})
	return Section{s.Title, s.Heading, s.Label, s.Link, s.Depth, Roles[s.Role], string(letters)}
}

// NoteOf returns the JSON of a note.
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
		Refs:           List(n.Refs),
		Authors:        n.AuthorNames(),
		Groups:         n.GroupSlugs(),
		ActionRequired: n.ActionRequired,
		MayBreak:       n.MayBreak,
		Labels:         List(n.Labels),
		CVEs:           List(n.CVEs),
		Advisories:     List(n.Advisories),
		Source:         SourceOf(n.Source),
		Links:          Each(n.Links, func(link model.Link) Link { return Link(link) }),
		Aliases:        n.Aliases,
		Chore:          n.Chore,
		RefsCited:      n.RefsCited,
		Relanded:       n.Relanded,
		Commit:         (*Commit)(n.Commit),
	}
	if a := n.Advisory; a != nil {
		note.Severity, note.Advisory = a.Severity, &Advisory{a.Title, a.Affected, a.Fixed}
	}
	if n.Symbol != nil {
		note.Event, note.Platforms = n.Symbol.Event, n.Symbol.Platforms
	}
	return note
}

// proseOf also lists, with no text, the headings that no note names as its section.
func proseOf(sections []*model.Section) []Prose {
	all := []Prose{}
	for _, section := range sections {
		if len(section.Items) == 0 && section.Role != model.Dependencies {
			all = append(all, Prose{Section: section.Title, Source: SourceOf(section.Source)})
		}
		for _, item := range section.Items {
			if p := item.Prose; p != nil {
				all = append(all, Prose{
					Section: section.Title, Markdown: p.Markdown, Source: SourceOf(p.Source),
					Kind: p.Kind, ActionRequired: p.ActionRequired, MayBreak: p.MayBreak, Warning: p.Warning,
				})
			}
		}
	}
	return all
}

// SourceOf returns the JSON of a position.
func SourceOf(at model.Position) Source { return Source{at.File.Name, at.Line} }

// DependencyOf returns the JSON of a dependency's row.
func DependencyOf(row model.Dependency) Dependency { return Dependency{row.Module, row.From, row.To} }
