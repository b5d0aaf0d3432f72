// Package markdown reads changelog Markdown with goldmark: Outline cuts a
// document into blocks with line numbers, and Render turns one text into safe
// HTML and plain text.
package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"relnotes/internal/input/charset"
)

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
	lines, definitions, problems := prepare(strings.Join(lines, "\n"))
	blocks := outlineContainers(lines)
	if len(definitions) > 0 {
		definitions.inlineAll(blocks)
	}
	return blocks, problems
}

// Cut is like Outline for a part of a document that Outline has cleaned, which starts at a line.
func Cut(part string, line int) []Block { return outline(strings.Split(part, "\n"), line) }

// outline lets goldmark find where blocks start.
func outline(lines []string, firstLine int) []Block {
	c := cutter{firstLine: firstLine, ends: make([]int, len(lines))}
	source := []byte(strings.Join(lines, "\n") + "\n")
	end := -1
	for i, line := range lines {
		end += len(line) + 1
		c.ends[i] = end
	}
	return c.blocks(nodesIn(outlineParser.Parse(text.NewReader(source))), lines, firstLine, 0)
}

// cutter makes blocks of goldmark's nodes.
type cutter struct {
	firstLine int
	ends      []int // the offset at which each line ends
}

func (c cutter) lineOf(node ast.Node) int {
	index, _ := slices.BinarySearch(c.ends, node.Pos())
	return c.firstLine + min(index, len(c.ends)-1)
}

// blocks shares out lines, which start at firstLine, among nodes. Each runs up to the next,
// so no line can fall between two.
func (c cutter) blocks(nodes []ast.Node, lines []string, firstLine, depth int) []Block {
	blocks := make([]Block, 0, len(nodes))
	indexOf := func(i int) int {
		if i == len(nodes) {
			return len(lines)
		}
		return min(c.lineOf(nodes[i])-firstLine, len(lines))
	}
	for i, node := range nodes {
		start := indexOf(i)
		own := lines[start:indexOf(i+1)]
		for len(own) > 0 && isBlank(own[len(own)-1]) {
			own = own[:len(own)-1]
		}
		if len(own) == 0 || node.Kind() == ast.KindThematicBreak && depth == 0 {
			continue
		}
		block := Block{Line: firstLine + start}
		block.Indent, block.Tight = indentOf(own[0]), start > 0 && !isBlank(lines[start-1])
		if node.Kind() == ast.KindCodeBlock && isItem(own[0]) && depth == 0 { // a list that is merely indented too far
			blocks = append(blocks, outline(dedent(own, block.Indent), block.Line)...)
			continue
		}
		c.fill(&block, node, own, depth)
		if block.Text != "" {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// nodesIn returns a node's children, with the items of a list in its place.
func nodesIn(parent ast.Node) []ast.Node {
	var nodes []ast.Node
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() == ast.KindList {
			nodes = append(nodes, nodesIn(node)...)
		} else {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func (c cutter) fill(b *Block, node ast.Node, lines []string, depth int) {
	b.Raw = strings.Join(dedent(lines, b.Indent), "\n")
	switch node := node.(type) {
	case *lineNode:
		b.Kind, b.Level, b.Text = node.kind, node.level, node.text
		b.Marker, b.Underline = node.marker, node.underline
	case *ast.ListItem:
		content := itemContent(lines)
		b.Kind, b.Text = Item, strings.TrimSpace(strings.Join(content, "\n"))
		b.Marker = strings.TrimSpace(lines[0][:markerWidth(lines[0])])
		b.Children = c.children(node, content, depth+1)
	case *ast.FencedCodeBlock:
		b.Kind, b.Text = Code, b.Raw
	case *ast.CodeBlock:
		b.Raw = strings.Join(lines, "\n")
		b.Kind, b.Text = Code, b.Raw
	default:
		b.Kind, b.Text = Paragraph, strings.TrimSpace(b.Raw)
	}
	b.Bold = b.Kind != Code && IsBold(b.Raw)
}

// children cuts an item's content. What goldmark found on the item's first line is its lead, whatever
// the gap or the second marker before it.
func (c cutter) children(item ast.Node, content []string, depth int) []Block {
	line, nodes := c.lineOf(item), nodesIn(item)
	if len(nodes) > 0 && nodes[0].Kind() == ast.KindListItem && markerWidth(content[0]) == 0 && content[0] != "" {
		nodes = append(nodesIn(nodes[0]), nodes[1:]...)
	}
	if depth > MaxDepth && len(nodes) > 1 {
		nodes = nodes[:1]
	}
	if len(nodes) > 0 && (nodes[0].Kind() == ast.KindCodeBlock || depth > MaxDepth) {
		lead := ast.NewParagraph()
		lead.Lines().Append(text.NewSegment(nodes[0].Pos(), nodes[0].Pos()))
		nodes[0] = lead
	}
	return c.blocks(nodes, content, line, depth)
}

// itemContent drops the marker, with any number of spaces after it, and a doubled marker ("* - text").
func itemContent(lines []string) []string {
	width := markerWidth(lines[0])
	first := lines[0][width:]
	if len(first) > 2 && first[1] == ' ' && isItem(first) {
		first = strings.TrimLeft(first[2:], " ")
	}
	content := dedent(lines, min(width, indentOf(lines[0])+4))
	content[0] = first
	return content
}

// markerWidth returns the column at which an item's text starts, or 0 for a line that is no item.
func markerWidth(line string) int {
	rest := strings.TrimLeft(line, " ")
	signs, length := "-*+", charset.Digits.Span(rest)
	if length > 0 {
		signs = ".)"
	}
	const mostDigits = 9
	if length > mostDigits || length == len(rest) || strings.IndexByte(signs, rest[length]) < 0 {
		return 0
	}
	text := strings.TrimLeft(rest[length+1:], " \t")
	if text != "" && len(text) == len(rest[length+1:]) {
		return 0
	}
	return len(line) - len(text)
}

func dedent(lines []string, width int) []string {
	out := make([]string, len(lines))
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
