package syntax

import (
	"slices"
	"strings"

	"relnotes/internal/input/markdown"
)

func leaf(kind markdown.BlockKind, line int, text string) markdown.Block {
	return markdown.Block{Kind: kind, Line: line, Text: text, Raw: text}
}

// Paragraph returns a block of Markdown, whose lines cannot be mistaken for the starts of other blocks.
func Paragraph(line int, text string) markdown.Block {
	block := leaf(markdown.Paragraph, line, guardLines(text))
	block.Bold = markdown.IsBold(text)
	return block
}

// Heading returns a heading, whose text is Markdown.
func Heading(line, level int, text string) markdown.Block {
	const deepest = 6
	block := leaf(markdown.Heading, line, text)
	block.Level = min(level, deepest)
	return block
}

// Release returns a heading that is known to start a release. It stands above all others.
func Release(line int, declared markdown.Declaration, text string) markdown.Block {
	block := Heading(line, 0, text)
	block.Declared = declared
	return block
}

// Label returns a line that stands in for a heading, below every real one.
func Label(line int, text string) markdown.Block { return leaf(markdown.Label, line, text) }

// SectionEnd returns a block after which what follows no longer stands under the nearest heading.
func SectionEnd(line int) markdown.Block { return leaf(markdown.SectionEnd, line, "") }

// Item returns a bullet.
func Item(line int, children ...markdown.Block) markdown.Block {
	return MarkedItem(line, "-", children...)
}

// MarkedItem returns an item whose marker was typed as given. One with a number, such as "(2)", keeps that.
func MarkedItem(line int, marker string, children ...markdown.Block) markdown.Block {
	children = withoutEmpty(children)
	item := leaf(markdown.Item, line, join(children))
	item.Marker, item.Children = marker, children
	sign := "- "
	if number := strings.Trim(marker, "()."); number != "" && strings.Trim(number, "0123456789") == "" {
		sign = number + ". "
	}
	item.Raw = sign + prefixLines(item.Text, strings.Repeat(" ", len(sign)))
	return item
}

// Rewrite returns blocks with each one that is no item replaced by what change makes of it, at any depth.
func Rewrite(blocks []markdown.Block, change func(markdown.Block) []markdown.Block) []markdown.Block {
	var result []markdown.Block
	for _, block := range blocks {
		if block.Kind == markdown.Item {
			result = append(result, Refill(block, Rewrite(block.Children, change)))
		} else {
			result = append(result, change(block)...)
		}
	}
	return result
}

// Refill returns an item with other children. If they are the same, it stays as it was typed.
func Refill(item markdown.Block, children []markdown.Block) markdown.Block {
	if slices.EqualFunc(item.Children, children, func(a, b markdown.Block) bool { return a.Raw == b.Raw }) {
		return item
	}
	filled := MarkedItem(item.Line, item.Marker, children...)
	filled.Layout = item.Layout
	return filled
}

// Alert returns a box of one of the types of GitHub or Sphinx, such as "warning". The title may be empty.
func Alert(line int, kind, title string, content []markdown.Block) markdown.Block {
	opening := strings.TrimSpace("[!" + strings.ToUpper(kind) + "] " + title)
	quoted := strings.TrimSpace(opening + "\n" + join(withoutEmpty(content)))
	return leaf(markdown.Paragraph, line, "> "+prefixLines(quoted, "> "))
}

// Code returns a code block. The language may be empty.
func Code(line int, language, text string) markdown.Block {
	fence := "```"
	if strings.Contains(text, fence) {
		fence = strings.Repeat("`", longestTicks(text)+1)
	}
	if strings.ContainsAny(language, "` ") {
		language = ""
	}
	return leaf(markdown.Code, line, fence+language+"\n"+text+"\n"+fence)
}

// Table returns a table whose cells are Markdown. Its first row is its header.
func Table(line int, rows [][]string) markdown.Block {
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
	return leaf(markdown.Paragraph, line, strings.Join(lines, "\n"))
}

var cellCleaner = strings.NewReplacer("\n", " ", "|", `\|`)

// Blocks finishes the blocks of a whole text: it drops the empty ones, and reads off the text how the rest are placed.
func Blocks(text string, blocks []markdown.Block) []markdown.Block {
	blocks = withoutEmpty(blocks)
	place(blocks, Lines(text))
	return blocks
}

func place(blocks []markdown.Block, lines []Line) {
	for i := range blocks {
		block := &blocks[i]
		block.Indent, block.Tight = At(lines, block.Line-1).Indent, !At(lines, block.Line-2).Blank()
		place(block.Children, lines)
	}
}

func withoutEmpty(blocks []markdown.Block) []markdown.Block {
	isEmpty := func(block markdown.Block) bool { return block.Text == "" && block.Kind != markdown.SectionEnd }
	return slices.DeleteFunc(slices.Clone(blocks), isEmpty)
}

// join returns the Markdown of the blocks in an item or a box.
func join(blocks []markdown.Block) string {
	var out strings.Builder
	for i, block := range blocks {
		// A list that starts at a number other than one is none unless a blank line sets it off.
		startsList := strings.HasPrefix(block.Raw, "- ") || strings.HasPrefix(block.Raw, "1. ")
		switch {
		case i == 0, block.Kind == markdown.SectionEnd:
		case block.Kind == markdown.Item && (startsList || blocks[i-1].Kind == markdown.Item):
			out.WriteString("\n")
		default:
			out.WriteString("\n\n")
		}
		if block.Kind == markdown.Heading || block.Kind == markdown.Label {
			out.WriteString("**" + block.Text + "**")
		} else {
			out.WriteString(block.Raw)
		}
	}
	return out.String()
}

// prefixLines puts a prefix before each line of a text but the first, and leaves no space on an empty line.
func prefixLines(text, prefix string) string {
	lines := strings.Split(text, "\n")
	for i := 1; i < len(lines); i++ {
		if lines[i] == "" {
			lines[i] = strings.TrimSpace(prefix)
		} else {
			lines[i] = prefix + lines[i]
		}
	}
	return strings.Join(lines, "\n")
}

// HTML returns a block of markup that a syntax passes on to the page as it is.
func HTML(lines []Line) markdown.Block {
	text := markdown.Uncomment(Join(lines))
	return Paragraph(At(lines, 0).Number, strings.TrimSpace(text))
}
