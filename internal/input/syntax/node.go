package syntax

import (
	"cmp"
	"strings"

	"relnotes/internal/input/markdown"
)

// Node is a block, with the blocks inside it.
type Node struct {
	Kind  markdown.BlockKind
	Line  int
	Level int // of a heading
	// Text is the Markdown of a heading, a label or a paragraph, or a code block with its fences.
	Text string
	// Marker is the "1." of a numbered item.
	Marker string
	// Children is what an item holds. A paragraph that has some is a quote, which Text may open with "[!NOTE]".
	Children []Node
}

// Paragraph returns a node of Markdown, whose lines cannot be mistaken for the starts of other blocks.
func Paragraph(line int, text string) Node {
	return Node{Kind: markdown.Paragraph, Line: line, Text: guardLines(text)}
}

// Heading returns a heading, whose text is Markdown.
func Heading(line, level int, text string) Node {
	const deepest = 6
	return Node{Kind: markdown.Heading, Line: line, Level: min(level, deepest), Text: text}
}

// Label returns a line that stands in for a heading, below every real one.
func Label(line int, text string) Node { return Node{Kind: markdown.Label, Line: line, Text: text} }

// SectionEnd returns a node after which what follows no longer stands under the nearest heading.
func SectionEnd(line int) Node { return Node{Kind: markdown.SectionEnd, Line: line} }

// Item returns a bullet.
func Item(line int, children ...Node) Node {
	return Node{Kind: markdown.Item, Line: line, Children: children}
}

// Alert returns a box of one of the types of GitHub or Sphinx, such as "warning". The title may be empty.
func Alert(line int, kind, title string, children []Node) Node {
	opening := strings.TrimSpace("[!" + strings.ToUpper(kind) + "] " + title)
	// An empty child makes a quote of an alert that has only its title.
	children = append([]Node{{Line: line}}, children...)
	return Node{Kind: markdown.Paragraph, Line: line, Text: opening, Children: children}
}

// Code returns a code block. The language may be empty.
func Code(line int, language, text string) Node {
	fence := "```"
	if strings.Contains(text, fence) {
		fence = strings.Repeat("`", longestTicks(text)+1)
	}
	if strings.ContainsAny(language, "` ") {
		language = ""
	}
	return Node{Kind: markdown.Code, Line: line, Text: fence + language + "\n" + text + "\n" + fence}
}

// Table returns a table whose cells are Markdown. Its first row is its header.
func Table(line int, rows [][]string) Node {
	columns := 0
	for _, row := range rows {
		columns = max(columns, len(row))
	}
	var lines []string
	for i, row := range rows {
		text := "|"
		for _, cell := range row {
			text += " " + cellCleaner.Replace(cell) + " |"
		}
		if i == 0 {
			text += strings.Repeat(" |", columns-len(row)) + "\n|" + strings.Repeat(" --- |", columns)
		}
		lines = append(lines, text)
	}
	return Node{Kind: markdown.Paragraph, Line: line, Text: strings.Join(lines, "\n")}
}

var cellCleaner = strings.NewReplacer("\n", " ", "|", `\|`)

// Blocks returns the nodes of a whole document as blocks.
func Blocks(nodes []Node) []markdown.Block {
	blocks := make([]markdown.Block, 0, len(nodes))
	for _, node := range nodes {
		block := markdown.Block{Kind: node.Kind, Level: node.Level, Line: node.Line, Text: node.content()}
		block.Raw = block.Text
		if node.Kind == markdown.Item {
			block.Raw = node.marked(block.Text)
		}
		if block.Text != "" || node.Kind == markdown.SectionEnd {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// content returns a node's Markdown, without an item's marker.
func (n Node) content() string {
	switch {
	case n.Kind == markdown.Item:
		return joinNodes(n.Children)
	case len(n.Children) > 0:
		quoted := strings.TrimSpace(n.Text + "\n" + joinNodes(n.Children))
		return strings.ReplaceAll("> "+strings.ReplaceAll(quoted, "\n", "\n> "), "> \n", ">\n")
	}
	return n.Text
}

// marked puts an item's marker before its content, and indents the rest to match.
func (n Node) marked(content string) string {
	marker := cmp.Or(n.Marker, "-") + " "
	lines := strings.Split(content, "\n")
	for i := 1; i < len(lines); i++ {
		if lines[i] != "" {
			lines[i] = strings.Repeat(" ", len(marker)) + lines[i]
		}
	}
	return marker + strings.Join(lines, "\n")
}

// joinNodes keeps each node as far from the first as it is in the source, where Markdown
// allows, since the line of a nested note is counted from that of its bullet.
func joinNodes(nodes []Node) string {
	var out strings.Builder
	line := 0
	for _, node := range nodes {
		text := node.content()
		if text == "" {
			continue
		}
		fewestBreaks := 2
		switch node.Kind {
		case markdown.Item:
			text = node.marked(text)
			if node.Marker == "" || node.Marker == "1." || node.Line == line+1 {
				fewestBreaks = 1
			}
		case markdown.Heading, markdown.Label:
			text = "**" + text + "**"
		}
		if out.Len() == 0 {
			line = node.Line
		} else {
			breaks := max(fewestBreaks, node.Line-line)
			out.WriteString(strings.Repeat("\n", breaks))
			line += breaks
		}
		out.WriteString(text)
		line += strings.Count(text, "\n")
	}
	return out.String()
}
