package pages

import (
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// ProjectParams is the data of project.html.
type ProjectParams struct {
	Frame
	Totals
	Latest *Link `json:"latest"`
	Stream
	Graph        *Chart `json:"graph,omitempty"`
	ReleaseLines []Line `json:"release_lines"`
	// Marks tells which marks any release has, so that the key explains only those.
	Marks Marks `json:"marks"`
	// Preface is the changelog's text that belongs to no release.
	Preface *Body `json:"preface,omitempty"`
	// Moved leads from the anchors of the changelog's own page to the releases.
	Moved []Moved `json:"moved,omitempty"`
}

// Totals is the size of a project.
type Totals struct {
	ReleaseCount int `json:"release_count"`
	NoteCount    int `json:"note_count"`
}

// Line is a release line, newest release first.
type Line struct {
	ID        string `json:"id"`
	Title     string `json:"title"`
	NoteCount int    `json:"note_count"`
	Releases  []Chip `json:"releases"`
}

// Chip is a release in a list of versions.
type Chip struct {
	Link
	Released  string `json:"released,omitempty"`
	NoteCount int    `json:"note_count"`
	Marks
}

// Marks is what a release is flagged with.
type Marks struct {
	Prerelease bool `json:"prerelease,omitempty"`
	Yanked     bool `json:"yanked,omitempty"`
	Waiting    bool `json:"waiting,omitempty"`
	Security   bool `json:"security,omitempty"`
	Action     bool `json:"action,omitempty"`
}

// ForwardParams is the data of forward.html, whose page only leads to another.
type ForwardParams struct {
	Frame
	Target string `json:"target"`
}

func marksOf(releases ...*model.Release) Marks {
	var marks Marks
	for _, release := range releases {
		marks.Prerelease = marks.Prerelease || release.Version.Prerelease()
		marks.Yanked = marks.Yanked || release.Yanked
		marks.Waiting = marks.Waiting || release.Waiting
		marks.Security = marks.Security || slices.ContainsFunc(release.Notes, (*model.Note).IsSecurity)
		marks.Action = marks.Action || slices.ContainsFunc(release.Notes, requiresAction)
	}
	return marks
}

func (b *builder) chipOf(release *model.Release) Chip {
	return Chip{*b.linkToRelease(release), release.Date, len(release.Notes), marksOf(release)}
}

func (b *builder) totals() Totals {
	totals := Totals{ReleaseCount: len(b.project.Releases)}
	for _, release := range b.project.Releases {
		totals.NoteCount += len(release.Notes)
	}
	return totals
}

// projectPages returns a project's own page, and those of its older releases.
func (b *builder) projectPages() []*Page {
	params, older := b.overview()
	return append([]*Page{newPage(route.Project(b.project), "project", b.project.Name, params)}, older...)
}

func (b *builder) overview() (*ProjectParams, []*Page) {
	project := b.project
	params := &ProjectParams{
		Frame: b.frame("project"), Totals: b.totals(), Marks: marksOf(project.Releases...), Preface: b.preface(),
		Latest: b.linkToRelease(project.Latest()),
	}
	params.Feed = route.Project(project)[1:] + "index.xml"
	var byLine, byRelease []column
	ids := route.Names{}
	for _, l := range b.lines() {
		notes := l.notes()
		id := ids.Claim("line-" + route.Segment(l.releases[0].Version.Line()))
		entry := Line{ID: id, Title: l.name, NoteCount: len(notes)}
		for _, release := range l.releases {
			entry.Releases = append(entry.Releases, b.chipOf(release))
			byRelease = append(byRelease, column{b.version(release), release.URL, release.Notes})
		}
		params.ReleaseLines = append(params.ReleaseLines, entry)
		byLine = append(byLine, column{l.name, route.Project(project) + "#" + id, notes})
	}
	params.Graph = historyChart(byRelease, byLine)
	var older []*Page
	params.Stream, older = b.stream(params.Frame)
	params.Moved = b.oldAnchors(params.Stream)
	return params, older
}

func (b *builder) preface() *Body {
	var sections []section
	for _, written := range b.project.Intro {
		if len(written.Items) > 0 || written.Depth > 0 {
			// Only a release's notes have data of their own.
			prose := slices.DeleteFunc(slices.Clone(written.Items), isNote)
			sections = append(sections, section{Part{Title: written.Title}, prose})
		}
	}
	if sections == nil {
		return nil
	}
	return new(b.body(sections))
}

// latestPage forwards to the latest release on hosts that read no _redirects.
func (b *builder) latestPage() *Page {
	latest := b.project.Latest()
	return b.forward(route.Latest(b.project), b.project.Name+" "+b.version(latest), latest.URL)
}

func (b *builder) forward(url, title, target string) *Page {
	params := &ForwardParams{Frame: b.frame(""), Target: target[1:]}
	params.Unlisted = true
	return newPage(url, "forward", title, params)
}
