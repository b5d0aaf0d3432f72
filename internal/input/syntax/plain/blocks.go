package plain

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
)

type parser struct {
	// lineAChange is set for a file whose lines are mostly changes of their own, and not wrapped sentences.
	lineAChange bool
	// titles is set where a line may be a title or a label, which it is not within a change.
	titles bool
	depth  int
}

var (
	bullet = regexp.MustCompile(`^(?:(?:[-*+o.•·‣–]|\*\*\*?|--|=>|->|\*\)|` +
		`\(?\d{1,2}[.)]|[a-z][.)]|[a-z]{2}\.) +\S|•|` +
		`[-*](?i:add|fix|remove|update|improve|change|use|new|make|support)(?:e?[sd])? )`)
	// numberFirst is a change that starts with its issue, as Jackson's and Expat's do, and needs no bullet.
	numberFirst = regexp.MustCompile(`^(?:\[?[\w-]*#\d+\]?(?:[,/ ]+#\d+)*(?::| -) +|((?:#\d+ )+ +))\S`)
)

// markerLength returns the length of the bullet that a line starts with, or 0.
func markerLength(line syntax.Line) int {
	text := line.Text
	switch {
	case !bullet.MatchString(text), text[0] == 'v' && versionFirst.MatchString(text):
		return 0
	case strings.HasPrefix(text, "•"):
		return len("•")
	case !unicode.IsLetter(rune(text[1])):
		return strings.IndexByte(text, ' ')
	case text[0] == '-', text[0] == '*': // "-Fixed" is a bullet, though "-Wall" is not.
		return 1
	case text[0] == text[1]: // Bash counts on with "aa.", but "vs." is a word.
		return len("aa.")
	}
	return 0
}

func startsItem(line syntax.Line) bool {
	return markerLength(line) > 0 || numberFirst.MatchString(line.Text)
}

func (p parser) blocks(lines []syntax.Line) []markdown.Block {
	if p.depth > markdown.MaxDepth {
		return []markdown.Block{syntax.Code(lines[0].Number, "", syntax.Verbatim(lines))}
	}
	var blocks []markdown.Block
	textColumn := -1 // This is where the text starts in a list whose numbers stand in a column before it.
	margin := noMargin
	for i := syntax.SkipBlank(lines, 0); i < len(lines); i = syntax.SkipBlank(lines, i) {
		line, rest := lines[i], lines[i:]
		var found []markdown.Block
		length := 1
		numbers := numberFirst.FindStringSubmatch(line.Text)
		heading, titleLength := title(rest)
		switch {
		case isRule(line):
		case strings.HasPrefix(line.Text, "```") && fenceLength(rest) > 0:
			length = fenceLength(rest)
			found = append(found, syntax.Code(line.Number, line.Text[3:], syntax.Verbatim(rest[1:length-1])))
		case p.titles && numbers != nil && numbers[1] != "":
			textColumn = line.Indent + len(numbers[1])
			found, length = p.hanging(rest, textColumn)
		case p.titles && (numbers != nil || line.Indent == textColumn && markerLength(line) == 0):
			found, length = p.hanging(rest, line.Indent)
		case p.titles && titleLength > 0 && (markerLength(line) == 0 || decorated.MatchString(line.Text)):
			found, length, margin = append(found, heading), titleLength, noMargin
		case markerLength(line) > 0:
			found, length = p.item(rest)
			margin = noMargin
		default:
			found, length = p.text(rest, margin)
			margin = p.marginAfter(rest[:length], margin)
		}
		blocks = append(blocks, found...)
		i += length
	}
	return blocks
}

// fenceLength returns the number of lines of the fenced code that lines start with, or 0 if it has no end.
func fenceLength(lines []syntax.Line) int {
	for i := 1; i < len(lines) && !strings.ContainsAny(lines[0].Text[3:], "` "); i++ {
		if lines[i].Text == "```" {
			return i + 1
		}
		if strings.HasPrefix(lines[i].Text, "```") {
			break
		}
	}
	return 0
}

// hanging reads a change with no bullet, which goes on in the lines that start to the right of a column.
func (p parser) hanging(lines []syntax.Line, column int) ([]markdown.Block, int) {
	end := 1
	continues := func(line syntax.Line) bool {
		return line.Indent > column && !line.Blank() && !numberFirst.MatchString(line.Text)
	}
	for continues(syntax.At(lines, end)) {
		end++
	}
	text := strings.Join(strings.Fields(lines[0].Text), " ")
	if end > 1 {
		text += "\n" + syntax.Join(lines[1:end])
	}
	return []markdown.Block{syntax.Item(lines[0].Number, syntax.Paragraph(lines[0].Number, inline(text)))}, end
}

func (p parser) item(lines []syntax.Line) ([]markdown.Block, int) {
	first := lines[0]
	marker := first.Text[:markerLength(first)]
	end := p.itemEnd(lines, marker)
	own := slices.Clone(lines[:end])
	own[0] = first.After(len(marker))
	inner := parser{depth: p.depth + 1}
	second := syntax.At(own, 1)
	isAlone := second.Blank() || startsItem(second) || isRule(second) || standsAlone(own[0], second) && marker == "**"
	if p.titles && isAlone && (isNumbered(own[0]) || marker == "**") {
		inner.titles, inner.lineAChange = true, p.lineAChange // It may be a release or a section, with all its text.
	}
	return []markdown.Block{syntax.MarkedItem(first.Number, marker, inner.blocks(own)...)}, end
}

// itemEnd returns the number of an item's lines: those indented under it, and those that its sentence wraps onto.
func (p parser) itemEnd(lines []syntax.Line, marker string) int {
	first := lines[0]
	end := 1
	for i := 1; i < len(lines); i++ {
		line := lines[i]
		if line.Blank() {
			continue
		}
		length := markerLength(line)
		isSibling := line.Indent == first.Indent+1 && length > 0 && line.Text[:length] == marker
		wraps := i == end && !startsItem(line) && !isRule(line) && (!p.titles || !opensTitle(lines[i-1], lines[i:], first.Indent))
		isCentred := i > end && line.Indent > lines[end-1].Indent+2 && isCentredTitle(lines[i:])
		isOutdented := i == 1 && line.Indent < first.Indent && isName(first.After(len(marker)))
		if isSibling || isCentred || isOutdented || line.Indent <= first.Indent && !wraps {
			break
		}
		end = i + 1
	}
	return end
}
