package pages

import (
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/site/labels"
)

// maxRecentNotes is how many notes a SIG's overview shows.
const maxRecentNotes = 30

// GroupsParams is the data of groups.html.
type GroupsParams struct {
	Frame
	Index []GroupEntry `json:"index"`
}

// GroupEntry is one line in the index of a project's groups.
type GroupEntry struct {
	Link
	Size
	// Latest is the newest version that the group's page shows.
	Latest string `json:"latest"`
}

// Size is how much a group's page has. The links to that page give the same.
type Size struct {
	// Counted says what Count counts: "notes" or "symbols".
	Counted string `json:"counted"`
	Count   int    `json:"count"`
}

// GroupParams is the data of group.html.
type GroupParams struct {
	Frame
	Group string `json:"group"`
	Size
	// Parent leads from one release line of a SIG to its overview.
	Parent *Link `json:"parent,omitempty"`
	// LinePages leads the other way. Recent is set when the overview leaves notes to those.
	LinePages []LinePage `json:"line_pages,omitempty"`
	Recent    bool       `json:"recent,omitempty"`
	Graph     *Chart     `json:"graph,omitempty"`
	Paging    *Paging    `json:"paging,omitempty"`
	Filters
	Headings []Heading `json:"headings,omitempty"`
	Body
	Moved []Moved `json:"moved,omitempty"`
}

// LinePage links to a SIG's notes in one release line.
type LinePage struct {
	Link
	Count int `json:"count"`
}

func (b *builder) groupIndex() *Page {
	project := b.project
	index := &GroupsParams{Frame: b.frame("groups")}
	for _, group := range project.Groups {
		notes := b.listed(group)
		index.Index = append(index.Index, GroupEntry{
			Link: *linkTo(group.Name, group.URL), Size: sizeOf(notes), Latest: b.version(notes[0].Release),
		})
	}
	return newPage(route.Groups(project), "groups", b.title("title_groups_"+route.GroupNoun(project)), index)
}

func (b *builder) groupPages(group *model.Group) []*Page {
	if b.project.Style.Traits().Grouping == model.BySIG {
		return b.sigPages(group)
	}
	notes := b.listed(group)
	params := b.groupParams(group, notes)
	params.Graph = historyChart(b.releaseColumns(notes), b.lineColumns(notes))
	return b.listing(group.URL, group.Name, params, notes)
}

// sizeOf counts a Go symbol once, however often it changed.
func sizeOf(notes []*model.Note) Size {
	symbols := map[*[]*model.Note]bool{}
	for _, note := range notes {
		if note.Symbol == nil {
			return Size{"notes", len(notes)}
		}
		symbols[note.Symbol.History] = true
	}
	return Size{"symbols", len(symbols)}
}

// listed returns the notes that a group's pages show.
func (b *builder) listed(group *model.Group) []*model.Note {
	switch b.project.Style.Traits().Grouping {
	case model.BySIG:
		return withoutRepeats(group.Notes)
	case model.ByPackage:
		return withoutPorts(group.Notes)
	}
	return group.Notes
}

// withoutRepeats drops the pre-release notes that a final release among notes repeats.
func withoutRepeats(notes []*model.Note) []*model.Note {
	final := make(map[[2]string]bool, len(notes)/2)
	key := func(note *model.Note) [2]string { return [2]string{note.Release.Version.Line(), note.ID} }
	for _, note := range notes {
		if !note.Release.Version.Prerelease() {
			final[key(note)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(notes), func(note *model.Note) bool {
		return note.Release.Version.Prerelease() && final[key(note)]
	})
}

// withoutPorts drops the notes that only bring a symbol to another platform, which the note that adds it lists.
// Those of the newest release stay if it has no others, so that the page shows when the package last changed.
func withoutPorts(notes []*model.Note) []*model.Note {
	isPort := func(note *model.Note) bool { return note.Symbol != nil && note.Symbol.Event == model.SymbolPorted }
	kept := slices.DeleteFunc(slices.Clone(notes), isPort)
	for newest, own := range model.ByRelease(notes) {
		if len(kept) == 0 || kept[0].Release != newest {
			kept = slices.Concat(own, kept)
		}
		break
	}
	return kept
}

// lineColumns returns the runs of notes that are of one release line.
func (b *builder) lineColumns(notes []*model.Note) []column {
	var lines []column
	for release, own := range model.ByRelease(notes) {
		name := b.lineName(release)
		if len(lines) == 0 || lines[len(lines)-1].label != name {
			lines = append(lines, column{label: name, url: own[0].URL})
		}
		lines[len(lines)-1].notes = append(lines[len(lines)-1].notes, own...)
	}
	return lines
}

func (b *builder) releaseColumns(notes []*model.Note) []column {
	var columns []column
	for release, own := range model.ByRelease(notes) {
		columns = append(columns, column{b.version(release), own[0].URL, own})
	}
	return columns
}

func (b *builder) groupParams(group *model.Group, notes []*model.Note) GroupParams {
	params := GroupParams{Frame: b.frame("groups"), Group: group.Slug, Size: sizeOf(notes), Filters: filtersOf(notes)}
	params.GroupCounts = nil
	params.Feed = group.URL[1:] + "index.xml"
	return params
}

// listing returns the pages that list some notes of a group, by release. Only the first has the chart.
func (b *builder) listing(url, title string, shared GroupParams, notes []*model.Note) []*Page {
	var bodies []Body
	for _, some := range route.Split(notes) {
		bodies = append(bodies, b.byRelease(some, 2, route.Names{}))
	}
	shared.Facets = facetsOf(bodies)
	pages := make([]*Page, len(bodies))
	for page, body := range bodies {
		params := shared
		params.Body, params.Paging = body, pagingOf(url, len(bodies), page)
		params.Headings, params.Moved = outlineOf(url, bodies, page), headingsElsewhere(url, bodies, page)
		if page > 0 {
			params.Graph = nil
		}
		pages[page] = newPage(route.Paged(url, page), "group", title, &params)
	}
	return pages
}

// headingsElsewhere leads from a page to the releases that it lacks. Each new note moves older ones towards the next
// page, so a link to any of them may have been made when it was here.
func headingsElsewhere(url string, bodies []Body, here int) []Moved {
	known := map[string]bool{}
	for _, part := range bodies[here].Parts {
		known[part.ID] = true
	}
	var moved []Moved
	for page, body := range bodies {
		for _, part := range body.Parts {
			if !known[part.ID] {
				known[part.ID] = true
				moved = append(moved, Moved{part.ID, route.Paged(url, page)[1:] + "#" + part.ID})
			}
		}
	}
	return moved
}

// sigPages returns a SIG's overview and its page for each release line.
func (b *builder) sigPages(group *model.Group) []*Page {
	words := b.words
	title := words.T("title_sig", labels.Values{"Group": group.Name})
	notes := b.listed(group)
	overview := b.groupParams(group, notes)
	overview.Filters, overview.Recent = Filters{}, len(notes) > maxRecentNotes

	var pages []*Page
	lines := b.lineColumns(notes)
	for i, line := range lines {
		url := group.URL + route.Segment(line.notes[0].Release.Version.Line()) + "/"
		lines[i].url = url
		link := LinePage{*linkTo(line.label, url), len(line.notes)}
		overview.LinePages = append(overview.LinePages, link)
		params := b.groupParams(group, line.notes)
		params.Parent, params.Graph = linkTo(title, group.URL), chartOf(b.releaseColumns(line.notes), PerRelease)
		lineTitle := words.T("title_sig_line", labels.Values{"Group": group.Name, "Line": line.label})
		pages = append(pages, b.listing(url, lineTitle, params, line.notes)...)
	}
	overview.Graph = chartOf(lines, PerLine)
	return append(b.listing(group.URL, title, overview, notes[:min(len(notes), maxRecentNotes)]), pages...)
}
