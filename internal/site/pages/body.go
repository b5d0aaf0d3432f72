package pages

import (
	"slices"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
)

// These cut a long list into several, so that the browser can skip those out of view.
const maxNotesInList, maxSymbolsInList = 30, 80

const manyNotes = 10

// Body is notes and prose under headings. The notes are one flat list, which the parts refer to, so that a layout
// can range over them without knowing of parts.
type Body struct {
	// Notes holds a Note in each fragment.
	Notes []*Fragment `json:"notes"`
	Parts []Part      `json:"parts"`

	// shown holds what each of Notes was made from.
	shown []*model.Note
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
	// Prerelease is set when it holds the notes of one.
	Prerelease bool `json:"prerelease,omitempty"`
	// Continued is set when it began on an earlier page.
	Continued bool `json:"continued,omitempty"`
	// Chores is set when it holds only upkeep, and is shown folded.
	Chores bool `json:"chores,omitempty"`
	// OneKind is set when its heading tells the kind of all its notes.
	OneKind bool    `json:"one_kind,omitempty"`
	Count   int     `json:"count"`
	Blocks  []Block `json:"blocks,omitempty"`
	// Caption is empty if it has no heading, or only names a monorepo's packages.
	Caption Caption `json:"caption,omitzero"`
}

// Caption is the fields of a Part that caption.html makes its heading of.
type Caption struct {
	Level     int        `json:"level,omitempty"`
	Title     string     `json:"title,omitempty"`
	Kind      model.Kind `json:"kind,omitempty"`
	Release   Link       `json:"release,omitzero"`
	Link      string     `json:"link,omitempty"`
	Date      string     `json:"date,omitempty"`
	Continued bool       `json:"continued,omitempty"`
	Chores    bool       `json:"chores,omitempty"`
}

// Partial implements Repeated.
func (Caption) Partial() Partial { return Partial{"caption.html", "rendered"} }

func captionOf(part Part) Caption {
	caption := Caption{
		Level: part.Level, Title: part.Title, Kind: part.Kind, Link: part.Link, Date: part.Date,
		Continued: part.Continued, Chores: part.Chores,
	}
	if part.Level > 0 && len(part.Releases) > 0 {
		caption.Release = *part.Releases[0]
	}
	return caption
}

// Block is either prose, or Count of the body's notes from Start on.
type Block struct {
	HTML  string `json:"html,omitempty"`
	Start int    `json:"start"`
	Count int    `json:"count"`
	// Many is set when they are enough for the browser to gain by skipping them.
	Many bool `json:"many,omitempty"`
	// Listing is set when the notes are Go symbols.
	Listing *Listing `json:"listing,omitempty"`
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

func newBody() Body { return Body{Notes: []*Fragment{}, Parts: []Part{}} }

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
	part.Caption = captionOf(part)
	var symbols []*model.Note
	for _, item := range s.items {
		switch {
		case item.Prose != nil:
			part.Blocks = append(part.Blocks, Block{HTML: b.linker().finish(item.Prose.HTML, item.Prose.Source.File)})
		case item.Note.Symbol != nil:
			symbols = append(symbols, item.Note)
		default:
			b.addNote(body, &part, item.Note)
		}
	}
	b.addListings(body, &part, symbols)
	return part
}

func (b *builder) addNote(body *Body, part *Part, note *model.Note) {
	last := len(part.Blocks) - 1
	if last < 0 || part.Blocks[last].Count == 0 || part.Blocks[last].Count == maxNotesInList {
		part.Blocks = append(part.Blocks, Block{Start: len(body.Notes)})
		last++
	}
	part.Blocks[last].Count++
	part.Blocks[last].Many = part.Blocks[last].Count >= manyNotes
	part.Count++
	body.append(note, b.note(note))
}

func (body *Body) append(note *model.Note, data *Fragment) {
	body.shown, body.Notes = append(body.shown, note), append(body.Notes, data)
}

func infersKinds(notes []*model.Note) bool {
	return slices.ContainsFunc(notes, func(note *model.Note) bool { return note.KindInferred })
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
			Releases: []*Link{b.linkToRelease(release)}, Prerelease: release.Version.Prerelease(),
		}
		sections = append(sections, section{part, itemsOf(own)})
	}
	body := b.body(sections)
	for i, note := range body.shown {
		if anchor := taken.Claim(note.ID); anchor != note.ID || len(note.Aliases) > 0 {
			body.Notes[i] = b.noteAt(note, anchor)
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
