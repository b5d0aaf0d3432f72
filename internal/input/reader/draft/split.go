package draft

import (
	"strings"

	"relnotes/internal/input/markdown"
)

// Piece is the Markdown of one note.
type Piece struct {
	Text string
	// Context is the short bullet that the piece was nested in, such as "kubeadm".
	Context string
	Line    int
}

// With returns text, which is the piece's text less its attribution, under the piece's context.
func (p Piece) With(text string) string {
	if p.Context == "" {
		return text
	}
	return p.Context + ": " + text
}

const (
	maxContext = 60
	maxDepth   = 6
)

// Split returns a bullet as one piece, unless the bullets nested in it have
// their own attributions: then each of those is a piece.
func Split(item markdown.Block, attributed func(string) bool) []Piece {
	return split(item, "", attributed, 0)
}

func split(item markdown.Block, context string, attributed func(string) bool, depth int) []Piece {
	whole := []Piece{{item.Text, context, item.Line}}
	if !strings.Contains(item.Text, "\n") || depth == maxDepth {
		return whole
	}
	lead, children := nested(item)
	if lead == "" || len(children) == 0 {
		return whole
	}
	owners := 0
	for _, child := range children {
		if attributed(child.Text) {
			owners++
		}
	}
	leadOwns := attributed(lead)
	isName := len(strings.Fields(lead)) <= 2 && owners == len(children) && len(lead) <= maxContext/2
	if owners == 0 || owners == 1 && !leadOwns && !isName {
		return whole
	}

	var pieces []Piece
	inner := context
	if !leadOwns && len(lead) <= maxContext && !strings.Contains(lead, "\n") {
		inner, lead = Piece{Context: context}.With(strings.TrimRight(lead, ":： ")), ""
	}
	for _, child := range children {
		if leadOwns && !attributed(child.Text) {
			lead += "\n" + child.Raw
		} else {
			pieces = append(pieces, split(child, inner, attributed, depth+1)...)
		}
	}
	if lead == "" {
		return pieces
	}
	return append([]Piece{{lead, context, item.Line}}, pieces...)
}

// nested returns what precedes a bullet's nested bullets, and those, each with the blocks that follow it.
func nested(item markdown.Block) (lead string, children []markdown.Block) {
	var leading []string
	for _, block := range item.Children() {
		switch {
		case block.Kind == markdown.Item:
			children = append(children, block)
		case len(children) == 0:
			leading = append(leading, block.Raw)
		default:
			last := &children[len(children)-1]
			last.Text += "\n\n" + block.Raw
			last.Raw += "\n\n" + block.Raw
		}
	}
	return strings.Join(leading, "\n\n"), children
}
