package plain

import (
	"regexp"
	"strings"

	"relnotes/internal/input/charset"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
)

const (
	maxTitleBytes = 140
	maxTitleLines = 3
	// centredFrom is the column from which a line counts as centred.
	centredFrom  = 14
	shortestRule = 3
)

var (
	// numbered is a line with a version or a year, and versionFirst one that opens with a version.
	numbered     = regexp.MustCompile(`\d\.\d|\b(?:19|20)\d\d\b|^[rv]\d+:?$|(?i:^unreleased|\byyyy\b)`)
	versionFirst = regexp.MustCompile(`^(?i:version |release |v\.? ?)?\d+\.\d[\w.+-]*\w(?:\s*$|:|,? +[-(\[\d]|  )`)
	// decorated is a title between signs, or after those with which some other syntax opens a heading.
	decorated = regexp.MustCompile(`^(?:[-*=#+~_]{2,} +(.*\S) +[-*=#+~_]{2,}|` +
		`(?:={1,6}|=head\d|=item) +(.*?)(?: +=+)?|#{1,6} +(.*\d\.\d.*?)(?: +#+)?)$`)
)

func isRule(line syntax.Line) bool {
	return syntax.IsRule(line.Text, shortestRule) && line.Text != "```"
}

func isNumbered(line syntax.Line) bool {
	return len(line.Text) <= maxTitleBytes && numbered.MatchString(line.Text)
}

// title reads the underlined, decorated or centred title that lines start with, and returns the number of its lines.
func title(lines []syntax.Line) (markdown.Block, int) {
	line, end := lines[0], 1
	for line.Indent >= centredFrom && end < maxTitleLines && isCentred(syntax.At(lines, end)) {
		end++
	}
	joined := syntax.Line{Text: strings.Join(strings.Fields(syntax.Join(lines[:end])), " ")}
	under := syntax.At(lines, end)
	match := decorated.FindStringSubmatch(joined.Text)
	if match != nil {
		joined.Text = match[1] + match[2] + match[3]
	}
	const slack = 10 // A rule that is much longer than the line parts two entries.
	switch {
	case len(joined.Text) > maxTitleBytes:
	case isRule(under) && (len(under.Text) <= lines[end-1].End()+slack || isNumbered(joined) && !endsSentence(joined)):
		heading := syntax.Heading(line.Number, levelOf(joined, under.Text[0]), inline(joined.Text))
		heading.Underline = under.Text[0]
		return heading, end + 1
	case match != nil:
		return syntax.Heading(line.Number, levelOf(joined, '='), inline(joined.Text)), end
	case line.Indent >= centredFrom && under.Blank() && isNumbered(joined) && !endsSentence(joined):
		return syntax.Paragraph(line.Number, inline(joined.Text)), end
	}
	return markdown.Block{}, 0
}

// levelOf puts titles with numbers above the others, since authors choose their underlines freely.
func levelOf(title syntax.Line, sign byte) int {
	switch {
	case isNumbered(title):
		return 1
	case sign == '=':
		return 2
	}
	return 3
}

func isCentred(line syntax.Line) bool {
	return line.Indent >= centredFrom && !line.Blank() && !isRule(line)
}

func isCentredTitle(lines []syntax.Line) bool {
	_, length := title(lines)
	return lines[0].Indent >= centredFrom && length > 0 && (isProse(lines[:1]) || versionFirst.MatchString(lines[0].Text))
}

func endsSentence(line syntax.Line) bool { return strings.HasSuffix(line.Text, ".") }

// isName reports whether a line is too short to be a sentence, and ends or is bracketed as a label is.
func isName(line syntax.Line) bool {
	const maxWords = 4
	isBracketed := strings.HasPrefix(line.Text, "[") && strings.HasSuffix(line.Text, "]")
	return (strings.HasSuffix(line.Text, ":") || isBracketed) && strings.Count(line.Text, " ") < maxWords
}

// standsAlone reports whether the line that opens a block is all of it, though text follows with no blank line.
func standsAlone(line, next syntax.Line) bool {
	if !isNumbered(line) {
		return isName(line) && !charset.StartsLower(line.Text)
	}
	isOver := next.Indent > line.Indent && !charset.StartsLower(next.Text)
	if remark.MatchString(next.Text) && endsSentence(line) {
		return false
	}
	const maxWords = 5
	mayBeWrapped := charset.StartsLower(next.Text) && next.Indent == line.Indent && len(strings.Fields(line.Text)) > maxWords &&
		!scoped.MatchString(next.Text)
	isRelease := versionFirst.MatchString(line.Text) && !charset.StartsLower(next.Text)
	return isOver || isRelease || line.EndsEarly(next) && !mayBeWrapped
}

// opensTitle reports whether lines start with a title or a label, and do not go on with the text before them.
// margin is the column at which that text's block starts.
func opensTitle(previous syntax.Line, lines []syntax.Line, margin int) bool {
	line, next := lines[0], syntax.At(lines, syntax.SkipBlank(lines, 1))
	if line.Indent > margin {
		return false
	}
	if block, _ := title(lines); block.Kind == markdown.Heading {
		return true
	}
	isOutdented := line.Indent < margin || line.Indent == 0 && previous.Indent > 0
	if isOutdented && isNumbered(line) || line.Indent == 0 && versionFirst.MatchString(line.Text) && !endsSentence(line) {
		return true
	}
	isOver := startsItem(next) || next.Indent > line.Indent
	isLabel := isName(line) && (isOver || line.Text[0] != '[' && !charset.StartsLower(line.Text))
	return isLabel && (previous.EndsEarly(line) || endsSentence(previous) || line.Indent < previous.Indent)
}
