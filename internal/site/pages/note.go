package pages

import (
	"slices"
	"strings"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/schema"
	"relnotes/internal/site/prose"
)

// maxElsewhere is the most other releases that a note links to.
const maxElsewhere = 40

// A note reads as a title and a body when its first paragraph is at most maxTitleBytes long, and what follows is at
// least minBodyBytes.
const maxTitleBytes, minBodyBytes = 200, 160

// Note is a note as note.html gets it: the fields of the JSON export, and what a page adds. Nothing in it depends
// on the page: its own URL and those in its text start at the site's root, with a slash.
type Note struct {
	schema.Note
	// HTML is the note's text alone.
	HTML string `json:"html"`
	// Anchor stands in for its id on a page where an earlier note has that id.
	Anchor   string `json:"anchor,omitempty"`
	Security bool   `json:"security,omitempty"`
	// Blank is set when it only says that there is nothing to say.
	Blank bool `json:"blank,omitempty"`
	// Titled is set when its first paragraph is the title of the others.
	Titled bool `json:"titled,omitempty"`
	// Filters is what it answers to in the filters of labels, as in "label=area/kubelet has=kep".
	Filters string `json:"filters,omitempty"`
	Badges  Badges `json:"badges,omitzero"`
	// Notes with equal bylines share them, so that each is rendered once.
	Byline *Fragment `json:"byline,omitempty"`
	// AlsoIn links to the same change in other releases.
	AlsoIn   []SharedLink `json:"also_in,omitempty"`
	LikelyIn []Likely     `json:"likely_in,omitempty"`
	Symbol
}

// Likely is the other releases that are inferred to have a note's change, on the same evidence.
type Likely struct {
	Reason   analysis.Reason `json:"reason"`
	Releases []SharedLink    `json:"releases"`
}

// note returns a note as all the pages that show it share it.
func (b *builder) note(note *model.Note) *Fragment {
	return b.notes.share(note, partialsOf(note), func() any { return b.noteData(note) })
}

// noteAt returns a note for a page of several releases, on which it answers to one anchor alone.
func (b *builder) noteAt(note *model.Note, anchor string) *Fragment {
	return &Fragment{Partials: partialsOf(note), Data: func() any {
		data := b.noteData(note)
		data.Anchor, data.Aliases = anchor, nil
		return data
	}}
}

func partialsOf(note *model.Note) []Partial {
	if note.Symbol != nil {
		return symbolPartials
	}
	return notePartials
}

func (b *builder) noteData(note *model.Note) *Note {
	data := &Note{Note: schema.NoteOf(note)}
	if note.Symbol != nil {
		data.HTML, data.Symbol = prose.Translate(note.HTML, b.words), b.symbolOf(note)
		return data
	}
	data.HTML = b.linker().finish(note.HTML, note.Source.File, note.NotRefs...)
	data.Security, data.Blank, data.Titled = note.IsSecurity(), note.Blank(), isTitled(note.HTML)
	data.Filters = strings.Join(labelFilters(note), " ")
	data.Badges, data.Byline = badgesOf(note), b.bylineOf(note)
	for i, link := range data.Links {
		if link.Label == "docs" && note.HasDocs() { // the release tool's JSON has no word of its own for such a link
			data.Links[i].Label = b.words.T("link_docs", nil)
		}
	}
	b.addOtherReleases(data, note)
	return data
}

func isTitled(html string) bool {
	first, rest, _ := strings.Cut(html, "</p>")
	return strings.HasPrefix(first, "<p>") && len(rest) >= minBodyBytes && len(textOf(first)) <= maxTitleBytes
}

// addOtherReleases adds the releases that have a note's change too, newest first.
func (b *builder) addOtherReleases(data *Note, note *model.Note) {
	seen := []*model.Release{note.Release}
	for _, other := range slices.Backward(note.Change.Notes) {
		if slices.Contains(seen, other.Release) || len(seen) > maxElsewhere {
			continue
		}
		seen = append(seen, other.Release)
		link := SharedLink(*linkTo(b.version(other.Release), other.URL))
		reason := analysis.ReasonFor(note, other)
		if !reason.Inferred() {
			data.AlsoIn = append(data.AlsoIn, link)
			continue
		}
		at := slices.IndexFunc(data.LikelyIn, func(likely Likely) bool { return likely.Reason == reason })
		if at < 0 {
			at = len(data.LikelyIn)
			data.LikelyIn = append(data.LikelyIn, Likely{Reason: reason})
		}
		data.LikelyIn[at].Releases = append(data.LikelyIn[at].Releases, link)
	}
}

// excerpt returns the start of a note's text, or an advisory's title.
func excerpt(note *model.Note) string {
	const maxExcerptRunes = 150
	if note.Advisory != nil {
		return note.Advisory.Title
	}
	if note.Plain == "" {
		return note.ID
	}
	return shorten(note.Plain, maxExcerptRunes)
}

// shorten cuts a text that is too long at a space, unless that would lose more than half of it.
func shorten(text string, maxRunes int) string {
	runes := 0
	for end := range text {
		if runes == maxRunes {
			space := strings.LastIndexByte(text[:end], ' ')
			if space > end/2 {
				end = space
			}
			return text[:end] + "…"
		}
		runes++
	}
	return text
}
