// Package rst reads reStructuredText, with Sphinx's roles and directives. It
// forgives what docutils would only warn of, such as a list with no blank line before it.
package rst

import (
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
)

// Syntax claims a file by its ending, or by underlined titles together with markup that only this syntax has.
var Syntax = syntax.Syntax{Claims: claims, Cut: cut}

var (
	ownMarkup    = regexp.MustCompile(":[a-z]+:`[^`\n]+`|>`_|(?m:^|[ (])``[^`'\n]+``")
	explicitLine = regexp.MustCompile(`\n\n(?:\.\.(?: +\S|\n +\S)| +\.\. [\w-]+::)|\A\.\. `)
	underline    = regexp.MustCompile(`\S *\n[[:punct:]]{3,} *\n`)
)

func claims(document syntax.Document) bool {
	if document.NamedMarkdown() || hasHashHeadings(document.Markdown) {
		return false
	}
	// One directive or comment is enough, as any other syntax would publish what it hides.
	hasExplicit := explicitLine.MatchString(document.Text)
	underlined := func(block markdown.Block) bool { return block.Underline != 0 }
	hasTitles := slices.ContainsFunc(document.Markdown, underlined)
	if document.HasEnding(".rst", ".rest") {
		return hasExplicit || underline.MatchString(document.Text) || ownMarkup.MatchString(document.Text)
	}
	const fewestSigns, linesPerSign = 2, 100
	needed := max(fewestSigns, strings.Count(document.Text, "\n")/linesPerSign)
	return hasTitles && (hasExplicit || len(ownMarkup.FindAllStringIndex(document.Text, needed)) == needed)
}

// hasHashHeadings reports whether most headings are like "## 1.2.0", which makes a file Markdown whatever its name.
func hasHashHeadings(blocks []markdown.Block) bool {
	balance := 0
	for _, block := range blocks {
		switch {
		case block.Kind != markdown.Heading:
		case block.Marker != "" && strings.ContainsAny(block.Text, "0123456789"):
			balance++
		case block.Underline != 0:
			balance--
		}
	}
	return balance > 0
}

func cut(document syntax.Document) ([]markdown.Block, []markdown.Problem) {
	lines := withoutMetadata(syntax.Lines(document.Text))
	p := &parser{inliner: newInliner(lines)}
	p.roles.Inventory = document.Inventory
	timeline := readTimeline(lines)
	return syntax.Blocks(document.Text, timeline.arrange(p.blocks(lines, 0))), p.problems
}

// withoutMetadata drops the fields that open a document, such as ":orphan:", which Sphinx keeps to itself.
func withoutMetadata(lines []syntax.Line) []syntax.Line {
	for {
		start := syntax.SkipBlank(lines, 0)
		if !field.MatchString(syntax.At(lines, start).Text) {
			return lines
		}
		lines = lines[syntax.Deeper(lines, start+1, lines[start].Indent):]
	}
}

type parser struct {
	*inliner
	// adornments lists the ways to underline a title, in the order of their first use, which gives their levels.
	adornments []string
	problems   []markdown.Problem
}

func (p *parser) blocks(lines []syntax.Line, depth int) []markdown.Block {
	var nodes []markdown.Block
	for i := syntax.SkipBlank(lines, 0); i < len(lines); i = syntax.SkipBlank(lines, i) {
		if depth > markdown.MaxDepth {
			return []markdown.Block{syntax.Code(lines[i].Number, "", syntax.Verbatim(lines))}
		}
		found, length := p.block(lines[i:], depth)
		nodes = append(nodes, found...)
		i += length
	}
	return nodes
}

const shortestTransition = 4

// block reads the block that lines start with, and returns how many of them it took.
func (p *parser) block(lines []syntax.Line, depth int) ([]markdown.Block, int) {
	first := lines[0]
	if title, adornment, length := titleAt(lines); length > 0 {
		heading := syntax.Heading(title.Number, p.level(adornment, depth), p.inline(title.Text))
		heading.Underline = adornment[0]
		return []markdown.Block{heading}, length
	}
	switch {
	case isExplicit(first.Text):
		end := explicitEnd(lines)
		return p.explicit(lines[:end], depth), end
	case itemMarker(lines) != "":
		return p.item(lines, depth)
	case isTableBorder(first.Text):
		return p.table(lines, depth)
	case syntax.IsRule(first.Text, shortestTransition):
		return nil, 1
	case strings.HasPrefix(first.Text, ">>> "), strings.HasPrefix(first.Text, "```"):
		return typedCode(lines)
	case field.MatchString(first.Text):
		end := syntax.Deeper(lines, 1, first.Indent)
		lines[0].Text = first.Text[1:]
		return p.blocks(lines[:end], depth+1), end
	}
	return p.paragraph(lines, depth)
}

// titleAt returns the section title that lines start with, and the number of its lines.
func titleAt(lines []syntax.Line) (title syntax.Line, adornment string, length int) {
	const shortest = 3
	first, second, third := lines[0], syntax.At(lines, 1), syntax.At(lines, 2)
	if syntax.IsRule(first.Text, shortest) {
		isUnderlined := syntax.IsRule(third.Text, shortest) && third.Text[0] == first.Text[0]
		if second.Blank() || !isUnderlined || first.Text == "```" {
			return first, "", 0
		}
		return second, first.Text[:2], 3
	}
	if !syntax.IsRule(second.Text, min(shortest, len(first.Text))) || second.Indent > first.Indent {
		return first, "", 0
	}
	isShort := len(second.Text) < len(first.Text)
	isOtherMarkup := second.Text == "```" || second.Text == "..." || bullet.MatchString(first.Text)
	if isShort && isOtherMarkup || second.Text == "::" {
		return first, "", 0
	}
	return first, second.Text[:1], 2
}

func (p *parser) level(adornment string, depth int) int {
	if depth > 0 { // A title inside a directive says nothing of the document's own.
		return markdown.MaxDepth
	}
	if !slices.Contains(p.adornments, adornment) {
		p.adornments = append(p.adornments, adornment)
	}
	return slices.Index(p.adornments, adornment) + 1
}

var (
	bullet     = regexp.MustCompile(`^[-*+•‣⁃](?: |$)`)
	enumerator = regexp.MustCompile(`^(?:(?:\d{1,3}|#)[.)]|\(\d{1,3}\))(?: |$)`)
	field      = regexp.MustCompile("^:[^:`\\s][^:`]*:(?: |$)")
)

// itemMarker returns the bullet or the number that lines start with. A sentence may start with a number too.
func itemMarker(lines []syntax.Line) string {
	first, second := lines[0], syntax.At(lines, 1)
	if marker := bullet.FindString(first.Text); marker != "" {
		return marker
	}
	if second.Blank() || second.Indent != first.Indent || enumerator.MatchString(second.Text) {
		return enumerator.FindString(first.Text)
	}
	return ""
}

func (p *parser) item(lines []syntax.Line, depth int) ([]markdown.Block, int) {
	first, marker := lines[0], itemMarker(lines)
	end := 1
	for end < len(lines) && continuesItem(lines[end:], first) {
		end++
	}
	lines[0] = first.After(len(marker))
	// A bullet that is indented, but less than this one's text, is its sibling.
	for deeper := syntax.Deeper(lines, end, first.Indent); end < deeper; end++ {
		if lines[end].Indent == first.Indent+1 && bullet.MatchString(lines[end].Text) {
			break
		}
	}
	marker = strings.Replace(strings.TrimSpace(marker), "#", "1", 1)
	return []markdown.Block{syntax.MarkedItem(first.Number, marker, p.blocks(lines[:end], depth+1)...)}, end
}

// continuesItem reports whether a line goes on with an item's first paragraph, though it may lack the indentation.
func continuesItem(lines []syntax.Line, item syntax.Line) bool {
	line := lines[0]
	if line.Blank() || bullet.MatchString(line.Text) || enumerator.MatchString(line.Text) || isExplicit(line.Text) {
		return false
	}
	_, _, titleLines := titleAt(lines)
	return line.Indent > item.Indent || titleLines == 0
}

// typedCode reads a doctest, or the fenced code that authors used to Markdown write.
func typedCode(lines []syntax.Line) ([]markdown.Block, int) {
	first := lines[0]
	language, fenced := strings.CutPrefix(first.Text, "```")
	end := 1
	for end < len(lines) && !strings.HasPrefix(lines[end].Text, "```") && (fenced || !lines[end].Blank()) {
		end++
	}
	switch {
	case !fenced:
		return []markdown.Block{syntax.Code(first.Number, "pycon", syntax.Verbatim(lines[:end]))}, end
	case end == len(lines) || lines[end].Text != "```" || strings.ContainsAny(language, "` "):
		return []markdown.Block{syntax.Paragraph(first.Number, syntax.Escape(first.Text))}, 1
	}
	return []markdown.Block{syntax.Code(first.Number, language, syntax.Verbatim(lines[1:end]))}, end + 1
}

// paragraph reads a paragraph, and the literal block that a closing "::" announces.
func (p *parser) paragraph(lines []syntax.Line, depth int) ([]markdown.Block, int) {
	first := lines[0]
	end := 1
	for end < len(lines) && !interrupts(lines[end-1], lines[end:]) {
		end++
	}
	text := syntax.Join(lines[:end])
	if strings.HasPrefix(text, "| ") {
		text = strings.ReplaceAll(text[len("| "):], "\n| ", "\n")
	}
	next := syntax.At(lines, syntax.SkipBlank(lines, 1))
	if depth == 0 && end == 1 && isLabel(text) && bullet.MatchString(next.Text) {
		return []markdown.Block{syntax.Label(first.Number, p.inline(strings.Trim(text, "*")))}, 1
	}
	lead, announces := strings.CutSuffix(text, "::")
	if !announces {
		return []markdown.Block{syntax.Paragraph(first.Number, p.inline(text))}, end
	}
	if lead != "" && strings.TrimRight(lead, " \n") == lead {
		lead += ":"
	}
	nodes := []markdown.Block{syntax.Paragraph(first.Number, p.inline(strings.TrimSpace(lead)))}
	literalEnd := syntax.Deeper(lines, end, min(first.Indent, lines[end-1].Indent))
	if literalEnd > end {
		nodes = append(nodes, syntax.Code(lines[end].Number, "", syntax.Verbatim(lines[end:literalEnd])))
	}
	return nodes, literalEnd
}

// interrupts reports whether a paragraph ends between a line and those that follow it.
func interrupts(previous syntax.Line, following []syntax.Line) bool {
	line := following[0]
	if line.Blank() || isExplicit(line.Text) && line.Text[0] == '.' || strings.HasPrefix(line.Text, "```") {
		return true
	}
	if line.Indent > previous.Indent && strings.HasSuffix(previous.Text, "::") {
		return true
	}
	_, _, titleLines := titleAt(following)
	if titleLines > 0 && line.Indent == 0 || field.MatchString(line.Text) {
		return true
	}
	// A sentence may wrap before a dash or a star, but not where its line has room left.
	startsList := line.Indent != previous.Indent || previous.EndsEarly(line) ||
		strings.ContainsAny(previous.Text[len(previous.Text)-1:], ".:*")
	return startsList && bullet.MatchString(line.Text)
}

var label = regexp.MustCompile("^(?:\\*\\*[^*]{1,60}\\*\\*:?|[^\\s.,`:]+(?: [^\\s.,`:]+){0,3}:|\\pL+(?: \\pL+){0,2})$")

// isLabel reports whether a line before a list stands in for a heading, as "**Bugfixes**" and "Features:" do.
func isLabel(text string) bool {
	return label.MatchString(text) && !strings.EqualFold(text, "unreleased")
}
