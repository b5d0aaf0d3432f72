package pages

import (
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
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
	ChangeCount int `json:"change_count"`
	// Latest is the newest version that the group's page shows.
	Latest string `json:"latest"`
}

// GroupParams is the data of group.html.
type GroupParams struct {
	Frame
	Group string `json:"group"`
	// Counted says what Count counts: "notes", "changes" or "symbols".
	Counted string `json:"counted"`
	Count   int    `json:"count"`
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
	ChangeCount int `json:"change_count"`
}

func (b *builder) groupPages() []*Page {
	project := b.project
	if len(project.Groups) == 0 {
		return nil
	}
	index := &GroupsParams{Frame: b.frame("groups")}
	for _, group := range project.Groups {
		index.Index = append(index.Index, GroupEntry{
			Link: *linkTo(group.Name, group.URL), ChangeCount: len(oncePerChange(group.Notes)),
			Latest: b.listed(group)[0].Release.Version.String(),
		})
	}
	pagesOf := b.componentPages
	switch project.Style.Traits().Grouping {
	case model.BySIG:
		pagesOf = b.sigPages
	case model.ByPackage:
		pagesOf = b.packagePages
	}
	indexPage := newPage(route.Groups(project), "groups", b.title("title_groups_"+route.GroupNoun(project)), index)
	return append([]*Page{indexPage}, slices.Concat(parallel.Map(project.Groups, pagesOf)...)...)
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
func lineColumns(notes []*model.Note) []column {
	var lines []column
	for release, own := range model.ByRelease(notes) {
		name := release.Version.Line()
		if len(lines) == 0 || lines[len(lines)-1].label != name {
			lines = append(lines, column{label: name, url: own[0].URL})
		}
		lines[len(lines)-1].notes = append(lines[len(lines)-1].notes, own...)
	}
	return lines
}

func releaseColumns(notes []*model.Note) []column {
	var columns []column
	for release, own := range model.ByRelease(notes) {
		columns = append(columns, column{release.Version.String(), own[0].URL, own})
	}
	return columns
}

func (b *builder) groupParams(group *model.Group, notes []*model.Note) GroupParams {
	params := GroupParams{
		Frame: b.frame("groups"), Group: group.Slug, Counted: "notes", Count: len(notes),
		Filters: filtersOf(notes, false),
	}
	params.Feed = group.URL[1:] + "index.xml"
	return params
}

// listing returns the pages that list some notes of a group, by release. Only the first has the chart.
func (b *builder) listing(url, title string, shared GroupParams, notes []*model.Note) []*Page {
	var bodies []Body
	for _, some := range route.Split(notes) {
		bodies = append(bodies, b.byRelease(some, 2, route.Names{}))
	}
	if len(shared.KindCounts) > 0 {
		shared.Facets = facetsOf(bodies)
	}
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

func (b *builder) componentPages(group *model.Group) []*Page {
	params := b.groupParams(group, group.Notes)
	params.Graph = historyChart(releaseColumns(group.Notes), lineColumns(group.Notes))
	return b.listing(group.URL, group.Name, params, group.Notes)
}

// sigPages returns a SIG's overview and its page for each release line.
func (b *builder) sigPages(group *model.Group) []*Page {
	words := b.options.Labels
	title := words.T("title_sig", labels.Values{"Group": group.Name})
	notes := b.listed(group)
	overview := b.groupParams(group, nil)
	overview.Counted, overview.Count = "changes", len(oncePerChange(notes))
	overview.Recent = len(notes) > maxRecentNotes

	var pages []*Page
	lines := lineColumns(notes)
	for i, line := range lines {
		url := group.URL + route.Segment(line.label) + "/"
		lines[i].url = url
		link := LinePage{*linkTo(line.label, url), len(oncePerChange(line.notes))}
		overview.LinePages = append(overview.LinePages, link)
		params := b.groupParams(group, line.notes)
		params.Parent, params.Graph = linkTo(title, group.URL), chartOf(releaseColumns(line.notes), PerRelease)
		lineTitle := words.T("title_sig_line", labels.Values{"Group": group.Name, "Line": line.label})
		pages = append(pages, b.listing(url, lineTitle, params, line.notes)...)
	}
	overview.Graph = chartOf(lines, PerLine)
	return append(b.listing(group.URL, title, overview, notes[:min(len(notes), maxRecentNotes)]), pages...)
}

func (b *builder) packagePages(group *model.Group) []*Page {
	notes := b.listed(group)
	params := b.groupParams(group, notes)
	symbols := map[*[]*model.Note]bool{}
	for _, note := range group.Notes {
		if note.Symbol != nil {
			symbols[note.Symbol.History] = true
		}
	}
	params.Counted, params.Count = "symbols", len(symbols)
	params.Graph = chartOf(releaseColumns(group.Notes), PerRelease)
	return b.listing(group.URL, group.Name, params, notes)
}
