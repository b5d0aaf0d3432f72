package plain

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/heading"
	"relnotes/internal/input/syntax"
)

func isItem(node markdown.Block) bool { return node.Kind == markdown.Item }

func isTitle(node markdown.Block) bool {
	return node.Kind == markdown.Heading || node.Kind == markdown.Label || node.Kind == markdown.SectionEnd
}

// isBulleted reports whether a file writes its changes as bullets more than as paragraphs.
func isBulleted(bodies [][]markdown.Block) bool {
	balance := 0
	for _, node := range slices.Concat(bodies...) {
		if isItem(node) {
			balance += 2
		} else if node.Kind == markdown.Paragraph {
			balance--
		}
	}
	return balance > 0
}

// withNotes makes bullets of the paragraphs of a release that are its changes. Those beside bullets only explain them.
func withNotes(body []markdown.Block, bulleted bool) []markdown.Block {
	hasBullets := bulleted && slices.ContainsFunc(body, isItem)
	var nodes []markdown.Block
	if len(body) > 0 && body[0].Kind == markdown.Paragraph && heading.IsStatusLine(body[0].Text) {
		nodes, body = append(nodes, body[0]), body[1:]
	}
	for start := 0; start < len(body); {
		end := start + 1
		for end < len(body) && !isTitle(body[end]) {
			end++
		}
		section := body[start:end]
		introduces := start == 0 && end < len(body) && end == 1 || introduction.MatchString(section[0].Text)
		isUntitled := !isTitle(section[0]) || section[0].Kind == markdown.SectionEnd
		if introduces || hasBullets && (isUntitled || slices.ContainsFunc(section, isItem)) {
			nodes = append(nodes, section...)
		} else {
			nodes = append(nodes, asItems(section)...)
		}
		start = end
	}
	return nodes
}

var introduction = regexp.MustCompile(`(?i)^(?:introduction|overview|summary|about):?$`)

// asItems makes each paragraph a bullet, which takes in the code and the list that it announces.
func asItems(section []markdown.Block) []markdown.Block {
	var nodes []markdown.Block
	open, announced := false, false
	for _, node := range section {
		isParagraph := node.Kind == markdown.Paragraph
		switch {
		case open && (node.Kind == markdown.Code || announced && !isTitle(node)):
			last := &nodes[len(nodes)-1]
			*last = syntax.Item(last.Line, append(last.Children, node)...)
		case isParagraph && !isNoNote.MatchString(node.Text) && !isLogEntry(syntax.Line{Text: node.Text}):
			nodes, open = append(nodes, syntax.Item(node.Line, node)), true
		default:
			nodes, open = append(nodes, node), false
		}
		announced = isParagraph && strings.HasSuffix(node.Text, ":") || announced && isItem(node)
	}
	return nodes
}

// isNoNote is the licence at the end of a file, an editor's settings, or a line that says that nothing changed.
var isNoNote = regexp.MustCompile(`(?i)^(?:copyright\b|copying and distribution|permission is granted|` +
	`local variables:|no (?:\S+ )?changes?\b)`)
