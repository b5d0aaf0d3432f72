package plain

import (
	"math"
	"regexp"
	"strings"
	"unicode"

	"relnotes/internal/input/charset"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
)

// noMargin is the margin after a title or a list, where text may start at any column and is still no code.
const noMargin = math.MaxInt - 1

// text reads the lines up to the next blank line or bullet: as code, as one paragraph, or as a paragraph a change.
func (p parser) text(lines []syntax.Line, margin int) ([]markdown.Block, int) {
	isCode := lines[0].Indent > margin+1 && (!p.titles || !versionFirst.MatchString(lines[0].Text))
	end := 1
	for end < len(lines) && !lines[end].Blank() && !p.interrupts(lines, end) {
		end++
	}
	if isCode && !isProse(lines[:end]) || isDrawn(lines[:end]) {
		return []markdown.Block{syntax.Code(lines[0].Number, "", syntax.Verbatim(lines[:end]))}, end
	}
	var blocks []markdown.Block
	start := 0
	for i := 1; i <= end; i++ {
		if i == end || p.titles && p.startsChange(lines[start], lines[i-1], lines[i]) {
			blocks = append(blocks, syntax.Paragraph(lines[start].Number, inline(syntax.Join(lines[start:i]))))
			start = i
		}
	}
	return blocks, end
}

// marginAfter returns the column beyond which text is set off from the sentences before it, as code is.
func (p parser) marginAfter(lines []syntax.Line, margin int) int {
	first := lines[0]
	isTitle := len(lines) == 1 && !endsSentence(first) && (isName(first) || !strings.HasSuffix(first.Text, ":") ||
		versionFirst.MatchString(first.Text))
	if p.titles && isTitle && first.Indent <= margin {
		return noMargin
	}
	return min(margin, first.Indent)
}

// interrupts reports whether the paragraph that lines start with ends before the line at an index.
func (p parser) interrupts(lines []syntax.Line, at int) bool {
	previous, line := lines[at-1], lines[at]
	if isRule(line) || strings.HasPrefix(line.Text, "```") {
		return true
	}
	if p.titles && (at == 1 && standsAlone(previous, line) || numberFirst.MatchString(line.Text) ||
		opensTitle(previous, lines[at:], lines[0].Indent)) {
		return true
	}
	if markerLength(line) == 0 {
		return false
	}
	// A sentence may wrap before a dash, a number or the letter o.
	isSign := strings.ContainsAny(line.Text[:1], "-*+") && line.Text[1] == ' ' || strings.HasPrefix(line.Text, "•")
	return isSign || previous.EndsEarly(line) || strings.HasSuffix(previous.Text, ":") && !countsInline(lines[at:])
}

var firstAndSecond = regexp.MustCompile(`^\(?(?:1\) .*[,;] (?:and |or )?\(?2|a\) .*[,;] (?:and |or )?\(?b)\)`)

// countsInline reports whether lines go on with a sentence such as "1) this; 2) that", and are no list.
func countsInline(lines []syntax.Line) bool {
	end := 1
	for end < len(lines) && !lines[end].Blank() && !startsItem(lines[end]) {
		end++
	}
	return firstAndSecond.MatchString(strings.ReplaceAll(syntax.Join(lines[:end]), "\n", " "))
}

// widestWrap is the greatest column at which text is wrapped, so a longer line was ended on purpose.
const widestWrap = 100

var (
	scoped = regexp.MustCompile(`^[\w./-]+ *: `)
	// remark is a line in brackets, which belongs to the change above it.
	remark = regexp.MustCompile(`^(?:\(|\[[^\]]*(?:\]\W*(?:\[.*)?)?$)`)
)

// startsChange reports whether a line starts another change than the one that began at first.
func (p parser) startsChange(first, previous, line syntax.Line) bool {
	if line.Indent > first.Indent || remark.MatchString(line.Text) || !strings.ContainsFunc(line.Text, unicode.IsLetter) {
		return false
	}
	if previous == first && markdown.Web(first.Text) && !strings.Contains(first.Text, " ") && !markdown.Web(line.Text) {
		return false // An address that opens a paragraph is that of the change under it.
	}
	if p.lineAChange {
		return !charset.StartsLower(line.Text) || scoped.MatchString(line.Text) || previous.EndsEarly(line) ||
			previous.End() > widestWrap || previous.Indent > line.Indent
	}
	hangs := previous.Indent > first.Indent
	isListed := scoped.MatchString(first.Text) && scoped.MatchString(line.Text) && charset.StartsLower(first.Text)
	return hangs || isListed ||
		previous.EndsEarly(line) && !charset.StartsLower(line.Text) && !strings.HasSuffix(previous.Text, ":")
}

// writesALineAChange reports whether most lines that follow another without a bullet were broken on purpose.
func writesALineAChange(lines []syntax.Line) bool {
	broken, all := 0, 0
	inItem := false
	for i, line := range lines {
		previous := syntax.At(lines, i-1)
		isLabel := strings.HasSuffix(line.Text, ":")
		inItem = !line.Blank() && !isLabel && (inItem || startsItem(line))
		if inItem || line.Blank() || previous.Blank() || line.Indent != previous.Indent || isRule(line) {
			continue
		}
		all++
		if previous.EndsEarly(line) || previous.End() > widestWrap || scoped.MatchString(line.Text) {
			broken++
		}
	}
	return broken*2 > all
}

var plainWord = regexp.MustCompile("^[(\"'`]?\\pL[\\pL'’-]*[\"'`)]*[.,;:!?]?$")

// isProse reports whether indented lines are sentences, and not a command or a listing.
func isProse(lines []syntax.Line) bool {
	const fewestWords = 4
	words, plain := 0, 0
	for _, line := range lines {
		for word := range strings.FieldsSeq(line.Text) {
			words++
			if plainWord.MatchString(word) || markdown.Web(strings.TrimPrefix(word, "<")) {
				plain++
			}
		}
	}
	first, last := lines[0].Text, lines[len(lines)-1].Text
	isSentence := !charset.StartsLower(first) && strings.HasSuffix(last, ".")
	isLong := words >= fewestWords*len(lines) && !strings.ContainsAny(first[:1], "$#%>")
	isWordy := (isLong || !charset.StartsLower(first)) && plain*3 >= words*2
	return markdown.Web(first) || isWordy || isSentence && plain > 0
}

var drawing = regexp.MustCompile(`\S {3,}\S|[|+][-=]{3}|\\_|_\||^\*.*\*$`)

// isDrawn reports whether lines are laid out in columns or draw a picture, which wrapping would ruin.
func isDrawn(lines []syntax.Line) bool {
	const fewestLines = 3
	if len(lines) < fewestLines {
		return false
	}
	for _, line := range lines {
		if !drawing.MatchString(line.Text) {
			return false
		}
	}
	return true
}
