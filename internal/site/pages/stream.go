package pages

import (
	"cmp"
	"slices"
	"strconv"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// A page of older releases has entriesInArchive entries. The first page has those that fill no such page yet, and
// enough more to have at least minEntriesInFront.
const entriesInArchive, minEntriesInFront = 10, 6

// Stream is one page's share of the releases, newest first.
type Stream struct {
	Entries []*Entry `json:"entries"`
	// Earlier is the address at which the stream goes on.
	Earlier string `json:"earlier,omitempty"`
}

// ArchiveParams is the data of archive.html, which shows older releases.
type ArchiveParams struct {
	Frame
	// Front is the address at which the stream starts.
	Front string `json:"front"`
	Stream
}

// archive is a page of older releases: its name in a URL, and its share of the stream.
type archive struct {
	name       string
	start, end int
}

// countedArchives cuts a stream into pages from its oldest entry on, so that a new one leaves them as they are.
// It also returns how many entries that leaves for the first page.
func countedArchives(entries int) (archives []archive, front int) {
	for front = entries; front-entriesInArchive >= minEntriesInFront; front -= entriesInArchive {
		archives = append(archives, archive{strconv.Itoa(len(archives) + 1), front - entriesInArchive, front})
	}
	slices.Reverse(archives)
	return archives, front
}

// lineArchives gives each release line a page. That is for releases in the order of their versions, among which a
// patch to an old line is new, and would move all the others to another page if they were counted.
func lineArchives(releases []*model.Release) (archives []archive, front int) {
	front = min(len(releases), entriesInArchive)
	if front == len(releases) {
		return nil, front
	}
	for i, release := range releases {
		name := route.Segment(release.Version.Line())
		if len(archives) == 0 || archives[len(archives)-1].name != name {
			archives = append(archives, archive{name: name, start: i})
		}
		archives[len(archives)-1].end = i + 1
	}
	return slices.DeleteFunc(archives, func(a archive) bool { return a.end <= front }), front
}

// paged is a stream with the pages that it is cut into.
type paged struct {
	entries  []*Entry
	archives []archive
	front    int
	// url is the first page's, and taken holds the names below it that other pages have.
	url   string
	taken route.Names
}

// pages returns the first page's share of the stream, and the further pages.
func (p paged) pages(frame Frame, title string) (Stream, []*Page) {
	urls := make([]string, len(p.archives))
	for i, a := range p.archives {
		urls[i] = p.url + p.taken.Claim("older-"+a.name) + "/"
	}
	first := Stream{Entries: p.entries[:p.front]}
	if len(urls) > 0 {
		first.Earlier = urls[0][1:]
		if p.archives[0].start < p.front {
			first.Earlier += "#" + p.entries[p.front].ID
		}
	}
	var pages []*Page
	for i, a := range p.archives {
		params := &ArchiveParams{Frame: frame, Front: p.url[1:], Stream: Stream{Entries: p.entries[a.start:a.end]}}
		if i+1 < len(urls) {
			params.Earlier = urls[i+1][1:]
		}
		pages = append(pages, newPage(urls[i], "archive", title, params))
	}
	return first, pages
}

func (b *builder) stream(frame Frame) (Stream, []*Page) {
	releases := slices.DeleteFunc(slices.Clone(b.project.Releases), isPlaceholder)
	stream := paged{url: route.Project(b.project), taken: route.Names{}}
	switch {
	case b.project.History == model.Linear:
		stream.archives, stream.front = countedArchives(len(releases))
	case isMostlyDated(releases):
		sortByDate(releases)
		stream.archives, stream.front = countedArchives(len(releases))
	default:
		stream.archives, stream.front = lineArchives(releases)
	}
	ids := route.Names{}
	for _, release := range releases {
		entry := b.entry(release)
		entry.ID = ids.Claim("release-" + route.Segment(release.Version.String()))
		stream.entries = append(stream.entries, entry)
	}
	return stream.pages(frame, b.project.Name)
}

// isPlaceholder reports whether a release is an "Unreleased" heading that only waits for the next change.
func isPlaceholder(release *model.Release) bool {
	return isUnreleased(release) && release.Empty()
}

func isMostlyDated(releases []*model.Release) bool {
	isDated := func(release *model.Release) bool { return release.Date != "" }
	undated := slices.DeleteFunc(slices.Clone(releases), isDated)
	return 2*len(undated) < len(releases)
}

// sortByDate takes releases from the highest version down. One without a date stays beside the version below it,
// but those above the highest that has one are taken to be yet to come.
func sortByDate(releases []*model.Release) {
	const future = "9999"
	dates := map[*model.Release]string{}
	below := ""
	for _, release := range slices.Backward(releases) {
		below = cmp.Or(release.Date, below)
		dates[release] = below
	}
	for _, release := range releases {
		if release.Date != "" {
			break
		}
		dates[release] = future
	}
	slices.SortStableFunc(releases, func(a, b *model.Release) int { return cmp.Compare(dates[b], dates[a]) })
}
