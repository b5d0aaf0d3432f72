package pages

import (
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// An outline lists inner headings only while it has at most maxInnerEntries, and never has more than maxEntries.
const maxInnerEntries, maxEntries = 200, 400

// Heading is one line of "On this page".
type Heading struct {
	ID string `json:"id"`
	// Page is the address of the page that has it, if that is another, and Root then the way from this one to the root.
	Page string `json:"page,omitempty"`
	Root string `json:"root,omitempty"`
	// Its text is Title, or else the label of Kind, or else that of chores.
	Title string     `json:"title,omitempty"`
	Kind  model.Kind `json:"kind,omitempty"`
	Inner bool       `json:"inner,omitempty"`
	Count int        `json:"count"`
	// Covers lists the ids of the parts below it whose notes it counts too. A pointer keeps headings comparable.
	Covers *[]string `json:"covers,omitempty"`
}

// Partial implements Repeated.
func (Heading) Partial() Partial { return Partial{"heading.html", "rendered"} }

// outlineOf lists the headings in the bodies of all the pages at an address, as seen from one of them.
func outlineOf(url string, bodies []Body, here int) []Heading {
	var headings []Heading
	var open []int // the indexes of the outer and inner heading that the next part is under
	for page, body := range bodies {
		for _, part := range body.Parts {
			if isListed(part) {
				heading := headingOf(part)
				if page != here {
					heading.Page, heading.Root = route.Paged(url, page)[1:], route.Root(route.Paged(url, here))
				}
				open = append(open[:min(len(open), part.Level-2)], len(headings))
				headings = append(headings, heading)
			}
			for _, at := range open {
				headings[at].add(part)
			}
		}
	}
	if len(headings) > maxInnerEntries {
		headings = slices.DeleteFunc(headings, func(heading Heading) bool { return heading.Inner })
	}
	return headings[:min(len(headings), maxEntries)]
}

// isListed leaves out a remark that was typed as a heading, such as "(No, really, you MUST read this)".
func isListed(part Part) bool {
	return (part.Level == 2 || part.Level == 3) && !part.Continued && !strings.HasPrefix(part.Title, "(")
}

func headingOf(part Part) Heading {
	heading := Heading{ID: part.ID, Title: part.Title, Kind: part.Kind, Inner: part.Level > 2}
	if len(part.Releases) > 0 {
		heading.Title = part.Releases[0].Title
	}
	return heading
}

func (h *Heading) add(part Part) {
	h.Count += part.Count
	switch {
	case part.Count == 0, part.ID == h.ID:
	case h.Covers == nil:
		h.Covers = &[]string{part.ID}
	case !slices.Contains(*h.Covers, part.ID):
		*h.Covers = append(*h.Covers, part.ID)
	}
}
