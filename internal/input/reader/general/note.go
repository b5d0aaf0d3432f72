package general

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/credit"
	"relnotes/internal/input/reader/draft"
)

// NoteReader reads single notes: their attributions and scopes. It is safe for concurrent use.
type NoteReader struct {
	credits *credit.Reader
	scopes  scopes
}

// NewNoteReader returns a reader for the notes of a repository, which may be
// unknown. It judges what is doubtful in one note by texts, which are all of them.
func NewNoteReader(repository string, texts []string) *NoteReader {
	habits := credit.Survey(strings.Join(texts, "\n"))
	return &NoteReader{credit.NewReader(repository, habits), surveyScopes(texts)}
}

// Read returns the note that a Markdown text is, standing under no heading.
func (r *NoteReader) Read(text string) *model.Note {
	note, _ := r.read(draft.Piece{Text: text}, nil)
	return note
}

// colonInEmphasis is in a bullet such as "**client:**", which gets another colon when it is put before a note.
var colonInEmphasis = regexp.MustCompile(`:([*_]+)(: |$)`)

func (r *NoteReader) read(piece draft.Piece, trail []draft.Heading) (*model.Note, credit.Credit) {
	piece.Context = colonInEmphasis.ReplaceAllString(piece.Context, "$1$2")
	text, found := r.credits.Cut(piece.Text)
	text = cmp.Or(text, piece.Text)
	note := &model.Note{Text: model.Text{Markdown: piece.With(text)}}
	found.Give(note)
	cited := r.credits.Cited(text)
	note.NotRefs = cited.NotRefs
	if len(note.Refs) == 0 && len(cited.Links) > 0 {
		note.RefsCited = !strings.HasPrefix(text, "[") // Rust links the whole sentence to its own PR.
		for _, link := range cited.Links {
			if !slices.Contains(note.Refs, link.Ref) {
				note.AddLink(link)
			}
		}
	}
	if piece.Context != "" {
		note.Headings = []string{markdown.Plain(piece.Context)}
		note.AddGroup(contextGroup(note.Headings[0]))
	}
	r.scopes.add(note, text, slices.ContainsFunc(trail, func(above draft.Heading) bool { return above.Kind != "" }))
	return note, found
}

// attributed reports whether a nested bullet is a note with a ref of its own,
// and not the attribution of the bullet that it stands in.
func (r *NoteReader) attributed(text string) bool {
	body, found := r.credits.Cut(text)
	return body != "" && found.HasRef()
}

// noter adds the notes of one document to its builder.
type noter struct {
	*draft.Builder
	notes *NoteReader
}

func newNoter(b *draft.Builder, blocks []markdown.Block) *noter {
	var texts []string
	for _, block := range blocks {
		if block.Kind == markdown.Item {
			texts = append(texts, block.Text)
		}
	}
	return &noter{b, &NoteReader{credit.NewReader(b.Repository, b.Habits()), surveyScopes(texts)}}
}

// add adds the notes of a bullet, or a paragraph as one note. What is no change becomes prose.
func (n *noter) add(block markdown.Block) {
	if isNoChange(block.Text) {
		n.AddProse(block)
		return
	}
	pieces := []draft.Piece{{Text: block.Text, Line: block.Line}}
	if block.Kind == markdown.Item {
		pieces = draft.Split(block, n.notes.attributed)
	}
	for _, piece := range pieces {
		note, found := n.notes.read(piece, n.Trail)
		found.Report(piece.Line, n.Warn)
		n.AddNote(note, piece.Line)
	}
}
