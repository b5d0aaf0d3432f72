package draft

import (
	"slices"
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
	maxContextBytes = 60
	maxNameBytes    = 30
	maxNameWords    = 2
	maxSplitDepth   = 6
)

// Split returns a bullet as one piece, unless the bullets nested in it have
// their own attributions: then each of those is a piece.
func Split(item markdown.Block, attributed func(string) bool) []Piece {
	return split(item, "", attributed, 0)
}

func split(item markdown.Block, context string, attributed func(string) bool, depth int) []Piece {
	whole := []Piece{{item.Text, context, item.Line}}
	if !strings.Contains(item.Text, "\n") || depth == maxSplitDepth {
		return whole
	}
	lead, children := Nested(item)
	if lead == "" || len(children) == 0 {
		return whole
	}
	owns := make([]bool, len(children))
	owners := 0
	for i, child := range children {
		owns[i] = attributed(child.Text) && !refersBack(child.Text)
		if owns[i] {
			owners++
		}
	}
	if owners == 0 {
		return whole
	}
	leadOwns := attributed(lead)
	if owners == 1 && !leadOwns && (len(children) > 1 || !isName(lead)) {
		return whole
	}

	var pieces []Piece
	inner := context
	if !leadOwns && len(lead) <= maxContextBytes && !strings.Contains(lead, "\n") {
		inner = Piece{Context: context}.With(strings.TrimRight(lead, ":： "))
		lead = ""
	}
	leadLines := []string{lead}
	for i, child := range children {
		if leadOwns && !owns[i] || lead != "" && refersBack(child.Text) {
			leadLines = append(leadLines, child.Raw)
		} else {
			pieces = append(pieces, split(child, inner, attributed, depth+1)...)
		}
	}
	if lead == "" {
		return pieces
	}
	return append([]Piece{{strings.Join(leadLines, "\n"), context, item.Line}}, pieces...)
}

// refersBack reports whether a nested bullet has its subject in the bullet above it.
func refersBack(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return slices.Contains([]string{"It", "It's", "It’s", "Its", "They", "Their"}, first)
}

// isName reports whether a bullet only names the topic of those nested in it.
func isName(lead string) bool {
	return len(lead) <= maxNameBytes && len(strings.Fields(lead)) <= maxNameWords
}

// Nested returns what precedes a bullet's nested bullets, and those, each with the blocks that follow it.
func Nested(item markdown.Block) (lead string, children []markdown.Block) {
	blocks := item.Children
	lead, blocks = cutUntilItem(blocks)
	for len(blocks) > 0 {
		child := blocks[0]
		following, rest := cutUntilItem(blocks[1:])
		child.Children = slices.Concat(child.Children, blocks[1:len(blocks)-len(rest)])
		blocks = rest
		if following != "" {
			child.Text += "\n\n" + following
			child.Raw += "\n\n" + following
		}
		children = append(children, child)
	}
	return lead, children
}

// cutUntilItem returns the blocks before the first item as one text, and the rest.
func cutUntilItem(blocks []markdown.Block) (string, []markdown.Block) {
	var texts []string
	for len(blocks) > 0 && blocks[0].Kind != markdown.Item {
		texts = append(texts, blocks[0].Raw)
		blocks = blocks[1:]
	}
	return strings.Join(texts, "\n\n"), blocks
}
