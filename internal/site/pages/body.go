package pages

import (
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// maxNotesInList cuts a long list into several, so that the browser can skip those out of view.
const maxNotesInList = 30

// Body is notes and prose under headings. The notes are one flat list, which the parts refer to, so that a layout
// can range over them without knowing of parts.
type Body struct {
	Notes []*Note `json:"notes"`
	Parts []Part  `json:"parts"`
}

// Part is a heading and what stands under it.
type Part struct {
	ID string `json:"id,omitempty"`
	// Level is the heading's, from 2 to 4. At 0, a title is a caption.
	Level int `json:"level"`
	// The heading is one of Title, as its author wrote it, Kind, whose label it takes, and Releases.
	Title    string     `json:"title,omitempty"`
	Kind     model.Kind `json:"kind,omitempty"`
	Releases []*Link    `json:"releases,omitempty"`
	// Link is where the title leads on the web.
	Link string `json:"link,omitempty"`
	Date string `json:"date,omitempty"`
	// Continued is set when it began on an earlier page.
	Continued bool `json:"continued,omitempty"`
	// Chores is set when it holds only upkeep, and is shown folded.
	Chores bool `json:"chores,omitempty"`
	// OneKind is set when its heading tells the kind of all its notes.
	OneKind bool    `json:"one_kind,omitempty"`
	Count   int     `json:"count"`
	Blocks  []Block `json:"blocks,omitempty"`
}

// Block is either prose, or Count of the body's notes from Start on.
type Block struct {
	HTML  string `json:"html,omitempty"`
	Start int    `json:"start"`
	Count int    `json:"count"`
}

// section is a part that is not yet in a body, with its items.
type section struct {
	Part
	items []model.Item
}

func itemsOf(notes []*model.Note) []model.Item {
	items := make([]model.Item, len(notes))
	for i, note := range notes {
		items[i].Note = note
	}
	return items
}

func notesIn(items []model.Item) []*model.Note {
	var notes []*model.Note
	for _, item := range items {
		if item.Note != nil {
			notes = append(notes, item.Note)
		}
	}
	return notes
}

func newBody() Body { return Body{Notes: []*Note{}, Parts: []Part{}} }

func (b *builder) body(sections []section) Body {
	body := newBody()
	for _, s := range sections {
		body.Parts = append(body.Parts, b.fill(&body, s))
	}
	return body
}

// fill adds a section's notes to a body, and returns the part that shows them.
func (b *builder) fill(body *Body, s section) Part {
	part := s.Part
	for _, item := range s.items {
		if item.Note != nil {
			body.addNote(&part, b.notes[item.Note.Number])
		} else {
			part.Blocks = append(part.Blocks, Block{HTML: b.linker.finish(item.Prose.HTML, item.Prose.Source.File)})
		}
	}
	return part
}

func (body *Body) addNote(part *Part, note *Note) {
	last := len(part.Blocks) - 1
	if last < 0 || part.Blocks[last].Count == 0 || part.Blocks[last].Count == maxNotesInList {
		part.Blocks = append(part.Blocks, Block{Start: len(body.Notes)})
		last++
	}
	part.Blocks[last].Count++
	part.Count++
	body.Notes = append(body.Notes, note)
}

func (body *Body) infersKinds() bool {
	return slices.ContainsFunc(body.Notes, func(note *Note) bool { return note.KindInferred })
}

func releaseAnchor(release *model.Release) string {
	return "v" + route.Segment(release.Version.String())
}

// byRelease returns notes of several releases, in a part for each. A note has its id as its anchor, unless an
// earlier one has that, or a heading in taken.
func (b *builder) byRelease(notes []*model.Note, level int, taken route.Names) Body {
	var sections []section
	for release, own := range model.ByRelease(notes) {
		part := Part{
			ID: taken.Claim(releaseAnchor(release)), Level: level, Date: release.Date,
			Releases: []*Link{linkTo(release.Version.String(), release.URL)},
		}
		sections = append(sections, section{part, itemsOf(own)})
	}
	body := b.body(sections)
	for i, note := range body.Notes {
		anchor := taken.Claim(note.ID)
		if anchor != note.ID {
			repeated := *note
			repeated.Anchor = anchor
			body.Notes[i] = &repeated
		}
	}
	return body
}

// oncePerChange keeps the first note of each change.
func oncePerChange(notes []*model.Note) []*model.Note {
	seen := map[*model.Change]bool{}
	return slices.DeleteFunc(slices.Clone(notes), func(note *model.Note) bool {
		if len(note.Change.Notes) == 1 {
			return false
		}
		repeated := seen[note.Change]
		seen[note.Change] = true
		return repeated
	})
}
