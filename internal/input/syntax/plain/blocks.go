package plain

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
)

type parser struct {
	// lineAChange is set for a file whose lines are mostly changes of their own, and not wrapped sentences.
	lineAChange bool
	// sections is set if a short bullet over other bullets stands in for a heading.
	sections bool
}

// The levels of the headings within a release. A label is below them all.
const (
	underlinedLevel = 2
	outlineLevel    = 4
	groupLevel      = 5
)

var (
	bullet = regexp.MustCompile(`^(?:(?:[-*+o.•·‣–]|\*\*\*?|--|=>|->|\*\)|` +
		`\(?\d{1,2}[.)]|([a-z])[.)]|[a-z]{2}\.) +\S|•|[-*]\pL\pL)`)
	// numberFirst is a change that starts with its issue, as Jackson's and Expat's do, and needs no bullet.
	numberFirst = regexp.MustCompile(`^(?:\[?[\w-]*#\d+\]?(?:[,/ ]+#\d+)*(?::| -) +|((?:#\d+ )+ +))\S`)
	// twoLetters is a bullet of Bash's, "aa.", as against the "vs." and "cf." of a sentence.
	twoLetters = regexp.MustCompile(`^[a-z]{2}\. `)
)

// markerLength returns the length of the bullet that a line starts with, or 0.
func markerLength(line syntax.Line) int {
	text := line.Text
	switch {
	case !bullet.MatchString(text), twoLetters.MatchString(text) && text[0] != text[1]:
		return 0
	case strings.HasPrefix(text, "•"):
		return len("•")
	case (text[0] == '-' || text[0] == '*') && unicode.IsLetter(rune(text[1])):
		// "-Fixed" is a bullet, but "-Wall" and "*very*" are not.
		word, _, _ := strings.Cut(text[1:], " ")
		if tightVerb.MatchString(word) {
			return 1
		}
		return 0
	}
	return strings.IndexByte(text, ' ')
}

var tightVerb = regexp.MustCompile(`^(?i:add|fix|remove|update|improve|change|use|new|make|support)(?:e?[sd])?$`)

func startsItem(line syntax.Line) bool {
	return markerLength(line) > 0 || numberFirst.MatchString(line.Text)
}

func (p parser) blocks(lines []syntax.Line, depth int) []markdown.Block {
	var nodes []markdown.Block
	textColumn := -1 // This is where the text starts in a list whose numbers stand in a column before it.
	margin := syntax.At(lines, syntax.SkipBlank(lines, 0)).Indent
	for i := syntax.SkipBlank(lines, 0); i < len(lines); i = syntax.SkipBlank(lines, i) {
		if depth > markdown.MaxDepth {
			return []markdown.Block{syntax.Code(lines[i].Number, "", syntax.Verbatim(lines))}
		}
		line, rest := lines[i], lines[i:]
		var found []markdown.Block
		length := 1
		numbers := numberFirst.FindStringSubmatch(line.Text)
		switch {
		case isRule(line):
		case strings.HasPrefix(line.Text, "```") && fenceLength(rest) > 0:
			length = fenceLength(rest)
			found = []markdown.Block{syntax.Code(line.Number, line.Text[3:], syntax.Verbatim(rest[1:length-1]))}
		case depth == 0 && numbers != nil && numbers[1] != "":
			textColumn = line.Indent + len(numbers[1])
			found, length = p.hanging(rest, textColumn)
		case depth == 0 && (numbers != nil || line.Indent == textColumn && markerLength(line) == 0):
			found, length = p.hanging(rest, line.Indent)
		case markerLength(line) > 0:
			found, length = p.item(rest, depth)
		case depth == 0 && isHeading(rest):
			found, length = headingAt(rest)
			margin = syntax.At(rest, syntax.SkipBlank(rest, length)).Indent
		default:
			found, length = p.text(rest, margin, depth)
			margin = min(margin, line.Indent)
		}
		nodes = append(nodes, found...)
		i += length
	}
	return nodes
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

func (p parser) item(lines []syntax.Line, depth int) ([]markdown.Block, int) {
	first := lines[0]
	marker := first.Text[:markerLength(first)]
	lead := first.After(len(marker))
	if depth == 0 && p.sections && isOutlineHeading(marker, lead, lines) {
		return []markdown.Block{syntax.Heading(first.Number, outlineLevel, inline(lead.Text))}, 1
	}
	end := itemEnd(lines, marker)
	lines[0] = lead
	children := parser{}.blocks(lines[:end], depth+1)
	if depth == 0 && p.sections && isGroup(lead, children) {
		nodes := []markdown.Block{syntax.Heading(first.Number, groupLevel, inline(lead.Text))}
		return append(append(nodes, children[1:]...), syntax.SectionEnd(lines[end-1].Number)), end
	}
	return []markdown.Block{syntax.MarkedItem(first.Number, marker, children...)}, end
}

// itemEnd returns the number of an item's lines: those indented under it, and those that its sentence wraps onto.
func itemEnd(lines []syntax.Line, marker string) int {
	first := lines[0]
	end := 1
	for i := 1; i < len(lines); i++ {
		line := lines[i]
		if line.Blank() {
			continue
		}
		length := markerLength(line)
		isSibling := line.Indent == first.Indent+1 && length > 0 && line.Text[:length] == marker
		wraps := i == end && !startsItem(line) && !isRule(line) && !isHeading(lines[i:])
		if isSibling || line.Indent <= first.Indent && !wraps {
			break
		}
		end = i + 1
	}
	return end
}

const maxLabelWords = 6

func isShortName(text string, maxWords int) bool {
	const maxLabelBytes = 60
	return len(text) <= maxLabelBytes && len(strings.Fields(text)) <= maxWords && !strings.HasSuffix(text, ".")
}

// isOutlineHeading tells "** Bug fixes", over its changes, from a change that has the same two stars.
func isOutlineHeading(marker string, lead syntax.Line, lines []syntax.Line) bool {
	next := syntax.At(lines, syntax.SkipBlank(lines, 1))
	if next.Blank() || strings.HasPrefix(next.Text, marker+" ") && next.Indent <= lines[0].Indent {
		return false
	}
	closed := strings.HasSuffix(lead.Text, ":")
	if strings.HasPrefix(marker, "**") {
		return isShortName(lead.Text, maxLabelWords) && (closed || syntax.At(lines, 1).Blank() || startsItem(next))
	}
	const maxWords = 3
	return closed && isShortName(lead.Text, maxWords) && next.Indent < lines[0].Indent
}

// isGroup reports whether a bullet only names the topic of the bullets in it, as "* Build system:" does.
func isGroup(lead syntax.Line, children []markdown.Block) bool {
	const maxWords = 3
	if len(children) < 2 || strings.Contains(children[0].Text, "\n") || children[1].Kind != markdown.Item {
		return false
	}
	return isShortName(lead.Text, maxWords) && !announcesList.MatchString(lead.Text)
}

var (
	// announcesList is a bullet whose nested bullets complete its sentence, and are no changes of their own.
	announcesList = regexp.MustCompile(`(?i)translation|^(?:add|remove|update|support|new)\w* .*(?:for|to|of):?$`)
	notInLabel    = regexp.MustCompile(`: |CVE-`)
	bracketedName = regexp.MustCompile(`^\[ *([^\[\]]+?) *\]$`)
)

// isHeading reports whether lines start with an underlined title, or with a label such as "Bug fixes:".
func isHeading(lines []syntax.Line) bool {
	line, second := lines[0], syntax.At(lines, 1)
	if isUnderlined(lines) {
		return true
	}
	next := syntax.At(lines, syntax.SkipBlank(lines, 1))
	if next.Blank() || startsLower(line.Text) && !startsItem(next) || notInLabel.MatchString(line.Text) {
		return false
	}
	if !isShortName(line.Text, maxLabelWords) {
		standsOverList := second.Blank() && startsItem(next) && next.Indent <= line.Indent
		return standsOverList && strings.HasSuffix(line.Text, ":") && !strings.Contains(line.Text, ". ")
	}
	const maxBareWords = 3
	switch {
	case bracketedName.MatchString(line.Text):
		return startsItem(next)
	case strings.HasSuffix(line.Text, ":"):
		return startsItem(next) || isShortName(line.Text, maxBareWords+1)
	case strings.ContainsAny(line.Text, "0123456789(),"), startsLower(line.Text):
		return false
	case second.Blank() && next.Indent > line.Indent && !startsItem(next):
		return !isVerbFirst(line.Text) || strings.HasPrefix(line.Text, "Changes ")
	case !isShortName(line.Text, maxBareWords):
		return false
	}
	isCapitals := line.Text == strings.ToUpper(line.Text) && second.Blank()
	return isCapitals || startsItem(next) && (second.Blank() || next.Indent > line.Indent) && !isVerbFirst(line.Text)
}

func isVerbFirst(text string) bool {
	word, rest, _ := strings.Cut(text, " ")
	return rest != "" && !strings.EqualFold(word, "new") && tightVerb.MatchString(word) && !strings.HasSuffix(rest, "s")
}

func isUnderlined(lines []syntax.Line) bool {
	const slack = 10 // A rule that is much longer than the line parts two entries.
	under := syntax.At(lines, 1)
	return isRule(under) && len(lines[0].Text) <= maxTitleBytes && len(under.Text) <= len(lines[0].Text)+slack
}

func headingAt(lines []syntax.Line) ([]markdown.Block, int) {
	line := lines[0]
	if isUnderlined(lines) {
		level := underlinedLevel
		if lines[1].Text[0] != '=' {
			level++
		}
		return []markdown.Block{syntax.Heading(line.Number, level, inline(line.Text))}, 2
	}
	return []markdown.Block{syntax.Label(line.Number, inline(bracketedName.ReplaceAllString(line.Text, "$1")))}, 1
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}
