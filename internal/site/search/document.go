package search

import (
	"cmp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// document is one possible hit: a change, a Go symbol, a stretch of prose or a dependency row.
type document struct {
	// project is that of the first place. In a monorepo, later places may be in other projects.
	project    *model.Project
	newest     int // the order of the project's newest release that has it, or -1
	notes      []ownedNote
	dependency *model.Dependency
	texts      []string // every wording
	shown      []string // the same, with their line breaks
	places     []place  // project by project, oldest first
}

type ownedNote struct {
	*model.Note
	project *model.Project
}

// place is where a document stands in the site.
type place struct {
	project *model.Project
	release *model.Release // nil for the project's own page
	anchor  string
	page    int
	text    int // index into texts
}

func (p place) isFinal() bool { return p.release == nil || !p.release.Version.Prerelease() }

// add puts a document in a place. lines is its text with line breaks, if it has any.
func (d *document) add(at place, text, lines string) {
	at.text = slices.Index(d.texts, text)
	if at.text < 0 {
		at.text = len(d.texts)
		d.texts, d.shown = append(d.texts, text), append(d.shown, cmp.Or(lines, text))
	}
	if len(d.places) == 0 || d.places[len(d.places)-1] != at {
		d.places = append(d.places, at)
	}
	if at.project == d.project && at.release != nil {
		d.newest = at.release.Order
	}
}

// symbol returns the Go symbol that the document is about, if any.
func (d *document) symbol() *model.Symbol {
	if len(d.notes) == 0 {
		return nil
	}
	return d.notes[0].Symbol
}

// documentsOf returns the documents project by project, oldest first, so that the higher number wins a tie.
func documentsOf(projects []*model.Project) []*document {
	var all []*document
	families := map[string]map[any]*document{}
	for _, project := range projects {
		c := collector{project: project, known: families[project.Family]}
		if c.known == nil {
			c.known = make(map[any]*document, len(project.Changes))
		}
		if project.Family != "" {
			families[project.Family] = c.known
		}
		c.addProject()
		slices.SortStableFunc(c.added, func(a, b *document) int { return cmp.Compare(a.newest, b.newest) })
		all = append(all, c.added...)
	}
	return all
}

// collector makes the documents of one project.
type collector struct {
	project *model.Project
	known   map[any]*document // by what makes two things one hit; the projects of a family share it
	added   []*document
}

func (c *collector) find(key any) *document {
	d := c.known[key]
	if d == nil {
		d = &document{project: c.project, newest: -1}
		c.known[key] = d
		c.added = append(c.added, d)
	}
	return d
}

func (c *collector) addProject() {
	for _, section := range c.project.Intro {
		for _, item := range section.Items {
			c.addProse(nil, section, item.Prose)
		}
	}
	for _, release := range slices.Backward(c.project.Releases) {
		for _, row := range release.Dependencies {
			c.addDependency(release, row)
		}
		// Going backward lets the first on the page win among equals.
		for _, section := range slices.Backward(release.Sections) {
			for _, item := range slices.Backward(section.Items) {
				if item.Prose != nil {
					c.addProse(release, section, item.Prose)
				} else {
					c.addNote(item.Note)
				}
			}
		}
	}
}

func (c *collector) addProse(release *model.Release, section *model.Section, prose *model.Prose) {
	if section.Role == model.Downloads || len(prose.Plain) <= len("Full Changelog") {
		return
	}
	at := place{project: c.project, release: release, anchor: section.ID, page: prose.Page}
	if section.Role == model.Dependencies && release != nil {
		at.page = release.Pages - 1
	}
	titled := func(text string) string { return strings.TrimPrefix(section.Title+": "+text, ": ") }
	c.find(titled(prose.Plain)).add(at, titled(prose.Plain), titled(cmp.Or(prose.Lines, prose.Plain)))
}

func (c *collector) addDependency(release *model.Release, row model.Dependency) {
	row.URL = ""
	d := c.find(row)
	d.dependency = &row
	at := place{project: c.project, release: release, anchor: route.DependenciesAnchor, page: release.Pages - 1}
	d.add(at, row.Module+": "+cmp.Or(row.From, "added")+" → "+cmp.Or(row.To, "removed"), "")
}

func (c *collector) addNote(note *model.Note) {
	d := c.find(c.keyOf(note))
	text := note.Plain
	if note.Symbol != nil && len(d.texts) > 0 {
		text = d.texts[0]
	}
	d.notes = append(d.notes, ownedNote{note, c.project})
	d.add(place{project: c.project, release: note.Release, anchor: note.ID, page: note.Page}, text, note.Lines)
}

// sharedChange names a change that several packages of a monorepo may list.
type sharedChange struct{ pr, text string }

// keyOf makes one hit of a change, of a Go symbol with all its ports, and of a PR in all the packages of a monorepo.
func (c *collector) keyOf(note *model.Note) any {
	symbol := note.Symbol
	if symbol != nil && (symbol.Event == model.SymbolAdded || symbol.Event == model.SymbolPorted) {
		return symbol.History
	}
	if c.project.Family == "" {
		return note.Change
	}
	first := note.Change.Notes[0]
	pr := slices.IndexFunc(first.Refs, func(ref string) bool { return strings.HasPrefix(ref, "pr-") })
	if pr < 0 || first.RefsCited {
		return sharedChange{text: first.Plain}
	}
	return sharedChange{pr: first.Refs[pr]}
}
