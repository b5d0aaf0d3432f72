package kubernetes

import (
	"regexp"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/reader/credit"
	"relnotes/internal/input/reader/draft"
)

func (r reader) note(piece draft.Piece) {
	note, found := Note(r.credits, piece.Text)
	note.Markdown = piece.With(note.Markdown)
	found.Give(note)
	found.Report(piece.Line, r.Warn)
	r.AddNote(note, piece.Line)
}

// Note reads one note's Markdown: its text, its SIGs and its attribution.
func Note(credits credit.Reader, text string) (*model.Note, credit.Credit) {
	note := &model.Note{}
	body, found := cutCredits(credits, cutSIGs(text, note))
	note.Markdown = strings.TrimSpace(body)
	if note.Markdown == "" { // an attribution whose text was cut off
		note.Markdown = strings.TrimSpace(text)
	}
	return note, found
}

func (r reader) attributed(text string) bool {
	_, found := cutCredits(r.credits, text)
	return found.HasRef() || len(found.Links) > 0 && len(found.Authors) > 0
}

func (r reader) authored(text string) bool {
	_, found := cutCredits(r.credits, text)
	return len(found.Links) > 0 && len(found.Authors) > 0
}

type bracket struct {
	credit.Credit
	start, end int
}

// cutCredits takes a note's attributions out of its text. A bracket with a PR
// and an author always is one. One without an author may be a mere mention,
// and counts only at the end of a line.
func cutCredits(credits credit.Reader, text string) (string, credit.Credit) {
	var brackets []bracket
	authored := false
	for i := 0; i < len(text); i++ {
		next := strings.IndexByte(text[i:], '(')
		if next < 0 {
			break
		}
		i += next
		if i > 0 && text[i-1] == ']' {
			continue
		}
		if found, length := credits.Bracket(text[i:]); length > 0 && len(found.Links) > 0 {
			brackets = append(brackets, bracket{found, i, i + length})
			authored = authored || len(found.Authors) > 0
			i += length - 1
		}
	}
	var body strings.Builder
	var all credit.Credit
	done := 0
	for _, b := range brackets {
		namesPR := len(b.Links) > 0 && strings.Contains(b.Links[0].URL, "/pull/") && b.Links[0].Ref != ""
		if len(b.Authors) > 0 || endsLine(text[b.end:]) && (!authored || namesPR) {
			before := strings.TrimRight(text[done:b.start], " \n")
			body.WriteString(before)
			all.Add(b.Credit)
			done = b.end
			if strings.HasSuffix(before, ".") && strings.HasPrefix(text[done:], ".") {
				done++
			}
		}
	}
	if done == 0 {
		return text, all
	}
	return body.String() + text[done:], all
}

func endsLine(rest string) bool {
	rest = strings.TrimLeft(rest, " .,")
	return rest == "" || rest[0] == '\n' || strings.HasPrefix(rest, "[SIG ") || strings.HasPrefix(rest, "Courtesy of")
}

// seam is where one note ends and another starts inside a single bullet: a lost
// line break before "* ", or a second attribution after the first one's SIG tag.
var seam = regexp.MustCompile(`(\[@[^\]]+\]\([^)]*\)\))\* ()|(\) \[SIG [^\]]+\]) *\n *\n\s*()\(\[#`)

// unglue parts the notes that were run together in a piece.
func unglue(piece draft.Piece) []draft.Piece {
	var pieces []draft.Piece
	for strings.Contains(piece.Text, "))* ") || strings.Count(piece.Text, "([#") > 1 {
		span := seam.FindStringSubmatchIndex(piece.Text)
		if span == nil {
			break
		}
		end, next := max(span[3], span[7]), max(span[4], span[8])
		pieces = append(pieces, draft.Piece{Text: piece.Text[:end], Context: piece.Context, Line: piece.Line})
		piece.Line += strings.Count(piece.Text[:next], "\n")
		piece.Text = piece.Text[next:]
	}
	return append(pieces, piece)
}
