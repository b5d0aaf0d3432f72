package markdown

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"relnotes/internal/input/charset"
)

// lineParser finds headings and labels more forgivingly than CommonMark:
// ##1.2.0 is a heading, and an underlined title or a label ends the list
// above it even when no blank line comes between.
type lineParser struct{}

type lineNode struct {
	ast.BaseBlock
	kind         BlockKind
	level        int
	text, marker string
	underline    byte
	// pending is set while the underline is still to be consumed.
	pending bool
}

var lineKind = ast.NewNodeKind("Line")

func (*lineNode) Kind() ast.NodeKind              { return lineKind }
func (n *lineNode) Dump(source []byte, depth int) { ast.DumpHelper(n, source, depth, nil, nil) }

var (
	hashes = regexp.MustCompile(`^(?:(#{1,6})(?:[ \t]+|$)|(#{2,6})([^#\s])|` +
		`(#)(\[?[vV]?\d+\.\d|\[?[A-Z][a-z]+(?: ?[Ll]og)?\]?$))`)
	boldLabel  = regexp.MustCompile(`^(?:\*\*([^*]+)\*\*|__([^_]+)__)[:：]?$`)
	htmlTitle  = regexp.MustCompile(`^(?i)<h([1-6])[^>]*>(.*)</h[1-6]>$`)
	underlines = map[byte]int{'=': 1, '-': 2, '~': 3, '^': 3, '+': 3}
)

const maxLabel = 60

// IsBold reports whether all of a text is in bold, but for a colon after it.
func IsBold(markdown string) bool {
	return (strings.HasPrefix(markdown, "**") || strings.HasPrefix(markdown, "__")) && boldLabel.MatchString(markdown)
}

func (lineParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if parent.Kind() != ast.KindDocument {
		return nil, parser.NoChildren
	}
	raw, segment := reader.PeekLine()
	line := bytes.TrimSpace(raw)
	if len(line) == 0 || len(line) > 1000 || isItem(string(line[:min(3, len(line))])) {
		return nil, parser.NoChildren
	}
	following := reader.Source()[segment.Stop:]
	node := headingNode(line, following)
	if node == nil && raw[0] != ' ' && !goesOn(line, context.LastOpenedBlock().Node) {
		node = labelNode(line, following)
	}
	if node == nil {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

// goesOn reports whether a line is the wrapped end of the paragraph that is open, as "follows:" may be.
func goesOn(line []byte, open ast.Node) bool {
	isParagraph := open != nil && open.Kind() == ast.KindParagraph && open.Parent().Kind() == ast.KindDocument
	return isParagraph && charset.StartsLower(string(line))
}

func headingNode(line, following []byte) *lineNode {
	if line[0] == '#' {
		if match := hashes.FindSubmatch(line); match != nil {
			level := len(match[1]) + len(match[2]) + len(match[4])
			title := strings.TrimSpace(string(line[level:]))
			if open := strings.TrimRight(title, "#"); open == "" || strings.HasSuffix(open, " ") {
				title = strings.TrimSpace(open)
			}
			return &lineNode{kind: Heading, level: level, text: title, marker: string(line[:level])}
		}
	}
	if line[0] == '<' {
		if match := htmlTitle.FindSubmatch(line); match != nil {
			return &lineNode{kind: Heading, level: int(match[1][0] - '0'), text: string(match[2])}
		}
	}
	if level := underlineLevel(line, following); level > 0 {
		underline := bytes.TrimLeft(following, " \t")[0]
		return &lineNode{kind: Heading, level: level, text: string(line), underline: underline, pending: true}
	}
	return nil
}

func underlineLevel(title, following []byte) int {
	next, _, _ := bytes.Cut(following, []byte("\n"))
	next = bytes.TrimSpace(next)
	if len(next) < 2 || bytes.Count(next, next[:1]) != len(next) || len(title) > 200 {
		return 0
	}
	if bytes.HasPrefix(title, []byte("```")) || bytes.Count(title, title[:1]) == len(title) {
		return 0
	}
	level := underlines[next[0]]
	if level == 3 && len(next) != utf8.RuneCount(title) { // otherwise ~~~ opens a fence
		return 0
	}
	return level
}

func labelNode(line, following []byte) *lineNode {
	if len(line) > maxLabel+4 {
		return nil
	}
	following = bytes.TrimLeft(following, " \n")
	if !isItem(string(following[:min(3, len(following))])) {
		return nil
	}
	if line[0] == '*' || line[0] == '_' {
		if match := boldLabel.FindSubmatch(line); match != nil {
			return &lineNode{kind: Label, text: string(match[1]) + string(match[2])}
		}
	}
	label := string(line)
	first, _ := utf8.DecodeRuneInString(label)
	colon := strings.HasSuffix(label, ":") || strings.HasSuffix(label, "：")
	const maxLabelWords = 4
	isName := len(strings.Fields(label)) <= maxLabelWords && !strings.ContainsAny(label, ".,`")
	if colon && isName && first != '>' && (first < '0' || first > '9') {
		return &lineNode{kind: Label, text: label}
	}
	return nil
}

func (lineParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	if line := node.(*lineNode); line.pending {
		line.pending = false
		reader.AdvanceToEOL()
		return parser.Continue | parser.NoChildren
	}
	return parser.Close
}

func (lineParser) Trigger() []byte                             { return nil }
func (lineParser) Close(ast.Node, text.Reader, parser.Context) {}
func (lineParser) CanInterruptParagraph() bool                 { return true }
func (lineParser) CanAcceptIndentedLine() bool                 { return false }
