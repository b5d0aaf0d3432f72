package pages

import (
	"slices"
	"strings"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/parallel"
	"relnotes/internal/output/export"
)

// maxElsewhere is the most other releases that a note links to.
const maxElsewhere = 40

// A note reads as a title and a body when its first paragraph is at most maxTitleBytes long, and what follows is at
// least minBodyBytes.
const maxTitleBytes, minBodyBytes = 200, 160

// Note is a note as note.html gets it: the fields of the JSON export, and what a page adds. Nothing in it depends
// on the page: its own URL and those in its text start at the site's root, with a slash.
type Note struct {
	export.Note
	// HTML is the note's text alone.
	HTML string `json:"html"`
	// Aliases are its further anchors on its release's page.
	Aliases []string `json:"aliases,omitempty"`
	// Anchor stands in for its id on a page where an earlier note has that id.
	Anchor   string `json:"anchor,omitempty"`
	Security bool   `json:"security,omitempty"`
	// Blank is set when it only says that there is nothing to say.
	Blank bool `json:"blank,omitempty"`
	// Titled is set when its first paragraph is the title of the others.
	Titled bool `json:"titled,omitempty"`
	// Notes with equal badges or bylines share them, so that each is rendered once.
	Badges *Badges `json:"badges,omitempty"`
	Byline *Byline `json:"byline,omitempty"`
	// AlsoIn links to the same change in other releases.
	AlsoIn   []Link   `json:"also_in,omitempty"`
	LikelyIn []Likely `json:"likely_in,omitempty"`
}

// Likely is the other releases that are inferred to have a note's change, on the same evidence.
type Likely struct {
	Reason   analysis.Reason `json:"reason"`
	Releases []Link          `json:"releases"`
}

// noteMaker makes the notes of one project.
type noteMaker struct {
	linker    linker
	groupURLs map[string]string // by slug
	sigs      bool
	badges    pool[Badges]
	bylines   pool[Byline]
}

// notesOf returns the data of a project's notes, by their Number.
func notesOf(project *model.Project, texts linker) []*Note {
	maker := &noteMaker{linker: texts, groupURLs: map[string]string{}}
	maker.sigs = project.Style.Traits().Grouping == model.BySIG
	for _, group := range project.Groups {
		maker.groupURLs[group.Slug] = group.URL
	}
	return parallel.Map(slices.Collect(project.Notes()), maker.note)
}

func (m *noteMaker) note(note *model.Note) *Note {
	data := &Note{
		Note: export.NoteOf(note), HTML: note.HTML, Aliases: note.Aliases,
		Security: note.IsSecurity(), Blank: note.Blank(), Titled: isTitled(note.HTML),
		Badges: m.badges.share(badgesOf(note)), Byline: m.bylines.share(m.byline(note)),
	}
	if note.Symbol == nil {
		data.HTML = m.linker.finish(note.HTML, note.Source.File, note.NotRefs...)
		addOtherReleases(data, note)
	}
	return data
}

func isTitled(html string) bool {
	first, rest, _ := strings.Cut(html, "</p>")
	return strings.HasPrefix(first, "<p>") && len(rest) >= minBodyBytes && len(textOf(first)) <= maxTitleBytes
}

// addOtherReleases adds the releases that have a note's change too, newest first.
func addOtherReleases(data *Note, note *model.Note) {
	seen := []*model.Release{note.Release}
	for _, other := range slices.Backward(note.Change.Notes) {
		if slices.Contains(seen, other.Release) || len(seen) > maxElsewhere {
			continue
		}
		seen = append(seen, other.Release)
		link := *linkTo(other.Release.Version.String(), other.URL)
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
