// Package markdown reads changelog Markdown with goldmark: Outline cuts a
// document into blocks with line numbers, and Render turns one text into safe
// HTML and plain text.
package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// BlockKind is what a block is.
type BlockKind int

// A Label is a line such as **Fixed bugs:** that stands in for a heading. A SectionEnd has no text:
// other syntaxes use it to say that what follows is no longer under the nearest heading.
const (
	Paragraph BlockKind = iota
	Heading
	Label
	Item
	Code
	SectionEnd
)

// Block is one top-level block. Each item of a list is a block of its own.
type Block struct {
	Kind   BlockKind
	Level  int    // of a heading
	Line   int    // of its first line, counted from 1
	Indent int    // spaces before it
	Tight  bool   // no blank line precedes it
	Text   string // its Markdown, without list marker, heading marks or indentation
	Raw    string // its lines as they stand
}

// Problem is damage that Outline worked around.
type Problem struct {
	Line    int
	Message string
	// Include is set if it is no damage, but another syntax's call for a file that is not read.
	Include bool
}

var outlineParser = parser.NewParser(parser.WithBlockParsers(
	util.Prioritized(lineParser{}, 50),
	util.Prioritized(parser.NewThematicBreakParser(), 200),
	util.Prioritized(parser.NewListParser(), 300),
	util.Prioritized(parser.NewListItemParser(), 400),
	util.Prioritized(parser.NewCodeBlockParser(), 500),
	util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
	util.Prioritized(parser.NewBlockquoteParser(), 800),
	util.Prioritized(paragraphParser{parser.NewParagraphParser()}, 1000),
))

// paragraphParser empties each paragraph, so that goldmark's inline pass has
// nothing to do: an outline only needs to know where blocks start.
type paragraphParser struct{ parser.BlockParser }

func (paragraphParser) Close(node ast.Node, _ text.Reader, _ parser.Context) {
	start := node.Lines().At(0).Start
	node.Lines().SetSliced(0, 1)
	node.Lines().Set(0, text.NewSegment(start, start))
}

// Outline cuts a document into blocks. Every line belongs to a block except
// for blank lines, rules, comments and link definitions. The links that use
// those definitions are rewritten inline, so each block stands on its own.
func Outline(document string) ([]Block, []Problem) {
	lines := strings.Split(document, "\n")
	for i, line := range lines {
		lines[i] = normaliseIndent(line)
	}
	definitions, problems := prepare(lines)
	blocks := outlineContainers(lines)
	if len(definitions) > 0 {
		for i := range blocks {
			if block := &blocks[i]; block.Kind != Code {
				block.Text, block.Raw = definitions.inline(block.Text), definitions.inline(block.Raw)
			}
		}
	}
	return blocks, problems
}

// Children cuts a list item's own text into blocks.
func (b Block) Children() []Block {
	return outline(strings.Split(b.Text, "\n"), b.Line)
}

// outline lets goldmark find where blocks start; each runs up to the next, so no line can fall between two.
func outline(lines []string, firstLine int) []Block {
	size := len(lines)
	for _, line := range lines {
		size += len(line)
	}
	source := make([]byte, 0, size)
	for _, line := range lines {
		source = append(append(source, line...), '\n')
	}
	nodes := topLevel(outlineParser.Parse(text.NewReader(source)))
	starts := make([]int, len(nodes)+1)
	line, end := 0, len(lines[0])
	for i, node := range nodes {
		for node.Pos() > end && line+1 < len(lines) {
			line++
			end += len(lines[line]) + 1
		}
		starts[i] = line
	}
	starts[len(nodes)] = len(lines)

	blocks := make([]Block, 0, len(nodes))
	for i, node := range nodes {
		own := lines[starts[i]:starts[i+1]]
		for len(own) > 0 && isBlank(own[len(own)-1]) {
			own = own[:len(own)-1]
		}
		if len(own) == 0 || node.Kind() == ast.KindThematicBreak {
			continue
		}
		block := Block{Line: firstLine + starts[i], Indent: indentOf(own[0]), Raw: strings.Join(own, "\n")}
		block.Tight = starts[i] > 0 && !isBlank(lines[starts[i]-1])
		if node.Kind() == ast.KindCodeBlock && isItem(own[0]) { // a list that is merely indented too far
			blocks = append(blocks, outline(dedent(own, block.Indent), block.Line)...)
			continue
		}
		block.fill(node, own)
		if block.Text != "" {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func topLevel(document ast.Node) []ast.Node {
	var nodes []ast.Node
	for node := document.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() != ast.KindList {
			nodes = append(nodes, node)
			continue
		}
		for item := node.FirstChild(); item != nil; item = item.NextSibling() {
			nodes = append(nodes, item)
		}
	}
	return nodes
}

var marker = regexp.MustCompile(`^ *(?:[-*+]|\d{1,9}[.)])(?:[ \t]+|$)`)

func (b *Block) fill(node ast.Node, lines []string) {
	switch node := node.(type) {
	case *lineNode:
		b.Kind, b.Level, b.Text = node.kind, node.level, node.text
	case *ast.ListItem:
		b.Kind, b.Text = Item, itemText(lines)
	case *ast.FencedCodeBlock:
		b.Kind, b.Text = Code, strings.Join(dedent(lines, b.Indent), "\n")
	case *ast.CodeBlock:
		b.Kind, b.Text = Code, b.Raw
	default:
		b.Kind, b.Text = Paragraph, strings.TrimSpace(strings.Join(dedent(lines, b.Indent), "\n"))
	}
}

// itemText drops the marker, with any number of spaces after it, and a doubled marker ("* - text").
func itemText(lines []string) string {
	width := markerWidth(lines[0])
	first := lines[0][width:]
	if len(first) > 2 && first[1] == ' ' && isItem(first) {
		first = strings.TrimLeft(first[2:], " ")
	}
	if len(lines) == 1 {
		return strings.TrimSpace(first)
	}
	rest := dedent(lines[1:], min(width, indentOf(lines[0])+4))
	return strings.TrimSpace(strings.Join(slices.Insert(rest, 0, first), "\n"))
}

func markerWidth(line string) int {
	if len(line) > 2 && line[0] == '-' && line[1] == ' ' && line[2] > ' ' { // as nearly all are
		return 2
	}
	return len(marker.FindString(line))
}

func dedent(lines []string, width int) []string {
	out := make([]string, len(lines), len(lines)+1)
	for i, line := range lines {
		out[i] = line[min(width, indentOf(line)):]
	}
	return out
}

// normaliseIndent turns the tabs before and after a marker into spaces, and a typed bullet into a Markdown one.
func normaliseIndent(line string) string {
	body := strings.TrimLeft(line, " \t")
	indent := line[:len(line)-len(body)]
	if rest, ok := strings.CutPrefix(body, "• "); ok {
		body = "- " + rest
	} else if rest, ok := strings.CutPrefix(body, "・"); ok {
		body = "- " + rest
	} else if isItem(body) && body[1] == '\t' {
		body = body[:1] + " " + body[2:]
	} else if !strings.Contains(indent, "\t") {
		return line
	}
	width, _ := util.IndentWidth([]byte(indent), 0)
	return strings.Repeat(" ", width) + body
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }
func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

func isItem(line string) bool {
	line = strings.TrimLeft(line, " ")
	return len(line) > 2 && strings.IndexByte("-*+", line[0]) >= 0 && (line[1] == ' ' || line[1] == '\t')
}
