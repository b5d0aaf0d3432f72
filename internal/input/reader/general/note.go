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

// NoteReader reads single notes: their attributions, kinds and scopes. It is safe for concurrent use.
type NoteReader struct {
	credits *credit.Reader
	// wordScopes is set when the notes often start with "name: ", as HashiCorp's do.
	wordScopes bool
}

// NewNoteReader returns a reader for the notes of a repository, which may be
// unknown. It judges what is doubtful in one note by texts, which are all of them.
func NewNoteReader(repository string, texts []string) *NoteReader {
	habits := credit.Survey(strings.Join(texts, "\n"))
	return &NoteReader{credit.NewReader(repository, habits), usesWordScopes(texts)}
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
		trail = withContext(trail, note, markdown.Plain(piece.Context))
	}
	r.classify(note, text, settingOf(trail))
	return note, found
}

// withContext reads the bullet that a note is nested in as a heading if it says what one would, else as a scope.
func withContext(trail []draft.Heading, note *model.Note, name string) []draft.Heading {
	const maxScopeWords = 2
	meaning := meaningOf(name)
	if meaning.Kind == "" && !meaning.ActionRequired && len(strings.Fields(name)) <= maxScopeWords {
		addScope(note, name)
	}
	return append(slices.Clip(trail), draft.Heading{Meaning: meaning, Title: name})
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
	return &noter{b, &NoteReader{credit.NewReader(b.Repository, b.Habits()), usesWordScopes(texts)}}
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
