package pages

import (
	"cmp"
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// maxUndatedEntries is how many projects without dates have their latest release on the home page.
const maxUndatedEntries = 10

// HomeParams is the data of home.html on a site of several projects.
type HomeParams struct {
	Frame
	Shelf []Card `json:"shelf"`
	Stream
	// Undated holds the latest release of projects that have no dates, and so no place in the stream.
	Undated []*Entry `json:"undated,omitempty"`
}

// Card is a project on the home page.
type Card struct {
	ID string `json:"id"`
	// Name leaves out the scope that all the projects share.
	Name string `json:"name"`
	Totals
	Latest Chip `json:"latest"`
}

// soleHomeParams is the data of home.html on a site of one project, whose page it repeats.
type soleHomeParams struct {
	*ProjectParams
	Shelf []Card `json:"shelf"`
}

// shipment is a release with the builder of its project.
type shipment struct {
	*model.Release
	of *builder
}

func (s shipment) link() *Link { return linkTo(s.of.shortName+" "+s.of.version(s.Release), s.URL) }

func homePages(builders []*builder) []*Page {
	var shelf []Card
	ids := route.Names{}
	for _, b := range builders {
		shelf = append(shelf, Card{b.project.ID, b.shortName, b.totals(), b.chipOf(b.project.Latest())})
		ids.Claim(b.project.ID)
	}
	if len(builders) == 1 {
		overview, _ := builders[0].overview()
		return []*Page{newPage("/", "home", "", soleHomeParams{overview, shelf})}
	}
	dated, undated := shipments(builders)
	stream := paged{entries: entriesOf(dated), url: "/", taken: ids}
	stream.archives, stream.front = countedArchives(len(stream.entries))
	params := &HomeParams{Frame: Frame{Feed: "index.xml"}, Shelf: shelf, Undated: entriesOf(undated)}
	params.Undated = params.Undated[:min(len(params.Undated), maxUndatedEntries)]
	var older []*Page
	params.Stream, older = stream.pages(params.Frame, "")
	return append([]*Page{newPage("/", "home", "", params)}, older...)
}

// shipments returns all releases that have a date, newest first, and the latest of each project that has none.
// Those that wait to come out lead.
func shipments(builders []*builder) (dated, undated []shipment) {
	var waiting []shipment
	for _, b := range builders {
		before := len(dated)
		for _, release := range b.project.Releases {
			switch {
			case release.Waiting && !isPlaceholder(release):
				waiting = append(waiting, shipment{release, b})
			case release.Date != "" && !isUnreleased(release):
				dated = append(dated, shipment{release, b})
			}
		}
		if len(dated) == before && !b.project.Latest().Waiting {
			undated = append(undated, shipment{b.project.Latest(), b})
		}
	}
	slices.SortStableFunc(dated, func(a, b shipment) int { return cmp.Compare(b.Date, a.Date) })
	return append(waiting, dated...), undated
}

// entriesOf gives each release an entry, but one to all that a monorepo made on one day.
func entriesOf(all []shipment) []*Entry {
	type day struct {
		family, date string
		waiting      bool
	}
	var batches [][]shipment
	places := map[day]int{}
	for _, s := range all {
		key := day{s.of.project.Family, s.Date, s.Waiting}
		place, known := places[key]
		if !known || key.family == "" {
			place = len(batches)
			places[key] = place
			batches = append(batches, nil)
		}
		batches[place] = append(batches[place], s)
	}
	entries := []*Entry{}
	ids := route.Names{}
	for _, batch := range batches {
		first := batch[0]
		var entry *Entry
		if len(batch) == 1 && !first.isBump() {
			entry = first.of.entry(first.Release)
			entry.Project = first.of.shortName
		} else {
			entry = familyEntry(batch)
		}
		entry.ID = ids.Claim("release-" + first.of.project.ID + "-" + route.Segment(first.Version.String()))
		entries = append(entries, entry)
	}
	return entries
}
