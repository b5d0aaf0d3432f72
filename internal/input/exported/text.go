package exported

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/schema"
	"relnotes/internal/input/charset"
	"relnotes/internal/input/markdown"
)

var errItems = errors.New(`its "sections" do not list each of its notes and its prose once`)

func cleaned(texts []string) []string { return schema.Each(texts, charset.Clean) }

// fill gives a release its text.
func (r *restoring) fill(release *model.Release, written schema.Release) (err error) {
	if written.Version != release.Version.String() {
		return fmt.Errorf("it is about %q, and not %s", written.Version, release.Version)
	}
	release.Sections, err = r.sections(written, release.Source)
	if err != nil {
		return fmt.Errorf("%s: %w", written.Version, err)
	}
	for _, section := range release.Sections {
		for _, item := range section.Items {
			if item.Note != nil {
				item.Note.Release = release
				release.Notes = append(release.Notes, item.Note)
			}
		}
	}
	for _, row := range written.Dependencies {
		release.Dependencies = append(release.Dependencies, model.Dependency{
			Module: charset.Clean(row.Module), From: charset.Clean(row.From), To: charset.Clean(row.To),
		})
	}
	return nil
}

// sections deals notes and prose out to their headings. Only an empty heading's line is known; the others have start.
func (r *restoring) sections(written schema.Release, start model.Position) ([]*model.Section, error) {
	const deepest = 6
	notes := written.Notes
	prose := slices.DeleteFunc(slices.Clone(written.Prose), func(p schema.Prose) bool { return p.Markdown == "" })
	empty := slices.DeleteFunc(slices.Clone(written.Prose), func(p schema.Prose) bool { return p.Markdown != "" })
	if written.Sections == nil {
		written.Sections = outlineOf(notes, prose)
	}
	var sections []*model.Section
	for _, s := range written.Sections {
		section := &model.Section{
			Title: charset.Clean(s.Title), Heading: s.Heading, Label: s.Label, Link: web(s.Link), Source: start,
			Depth: min(max(s.Depth, 0), deepest), Role: model.Role(max(slices.Index(schema.Roles[:], s.Role), 0)),
		}
		if s.Items == "" && len(empty) > 0 && empty[0].Section == s.Title {
			section.Source, empty = r.position(empty[0].Source), empty[1:]
		}
		for _, letter := range s.Items {
			var item model.Item
			var err error
			switch {
			case letter == schema.NoteItem && len(notes) > 0:
				item.Note, err = r.note(notes[0])
				notes = notes[1:]
			case letter == schema.ProseItem && len(prose) > 0:
				item.Prose, prose = r.prose(prose[0]), prose[1:]
			default:
				err = errItems
			}
			if err != nil {
				return nil, err
			}
			section.Items = append(section.Items, item)
		}
		sections = append(sections, section)
	}
	if len(notes)+len(prose) > 0 {
		return nil, errItems
	}
	return sections, nil
}

// outlineOf returns the sections of JSON that lists none, going by each item's own heading and line.
func outlineOf(notes []schema.Note, prose []schema.Prose) []schema.Section {
	var sections []schema.Section
	add := func(title string, letter rune) {
		if len(sections) == 0 || sections[len(sections)-1].Title != title {
			sections = append(sections, schema.Section{Title: title})
		}
		sections[len(sections)-1].Items += string(letter)
	}
	for len(notes)+len(prose) > 0 {
		if len(notes) == 0 || len(prose) > 0 && prose[0].Source.Line < notes[0].Source.Line {
			add(prose[0].Section, schema.ProseItem)
			prose = prose[1:]
		} else {
			add(notes[0].Section, schema.NoteItem)
			notes = notes[1:]
		}
	}
	return sections
}

func kindOf(kind model.Kind) model.Kind {
	if kind.Index() < 0 {
		return model.Other
	}
	return kind
}

// textOf renders Markdown. The images that it shows are not in the JSON, so their words stand for them.
func textOf(text string) model.Text {
	return markdown.Options{}.Render(charset.Clean(text))
}

func (r *restoring) prose(p schema.Prose) *model.Prose {
	return &model.Prose{
		Text: textOf(p.Markdown), Source: r.position(p.Source), Warning: p.Warning,
		Kind: kindOf(p.Kind), ActionRequired: p.ActionRequired, MayBreak: p.MayBreak,
	}
}

func (r *restoring) note(n schema.Note) (*model.Note, error) {
	note := &model.Note{
		Text: textOf(n.Markdown), Change: &model.Change{ID: n.Change},
		Kind: kindOf(n.Kind), KindInferred: n.KindInferred, Chore: n.Chore, Section: charset.Clean(n.Section),
		Refs: cleaned(n.Refs), RefsCited: n.RefsCited, Labels: cleaned(n.Labels),
		ActionRequired: n.ActionRequired, MayBreak: n.MayBreak, Relanded: n.Relanded,
		CVEs: cleaned(n.CVEs), Advisories: cleaned(n.Advisories),
		Commit: (*model.Commit)(n.Commit), Source: r.position(n.Source),
	}
	note.Plain = charset.Clean(n.Text)
	if r.hasAnchors {
		note.ID, note.Aliases = charset.Clean(n.ID), cleaned(n.Aliases)
	}
	for _, link := range n.Links {
		note.Links = append(note.Links, model.Link{Label: charset.Clean(link.Label), URL: web(link.URL), Ref: link.Ref})
	}
	for _, author := range n.Authors {
		note.Authors = append(note.Authors, model.Link{Label: charset.Clean(author)})
	}
	for _, slug := range n.Groups {
		if !fs.ValidPath(slug) || slug == "." || strings.ContainsAny(slug, `?#\`) {
			return nil, fmt.Errorf("%q cannot name a group", slug)
		}
		note.AddGroup(model.GroupName{Slug: slug, Name: charset.Clean(cmp.Or(r.groupNames[slug], slug))})
	}
	if a := n.Advisory; a != nil {
		note.Advisory = &model.Advisory{
			Title: charset.Clean(a.Title), Severity: n.Severity, Affected: a.Affected, Fixed: a.Fixed,
		}
	}
	if n.Event != "" && len(n.Refs) > 0 {
		if !slices.Contains(model.SymbolEvents, n.Event) {
			return nil, fmt.Errorf("%q is not an event of a symbol", n.Event)
		}
		note.Symbol = &model.Symbol{Event: n.Event, Platforms: n.Platforms}
	}
	return note, nil
}
