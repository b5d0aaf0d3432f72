package plain

import (
	"regexp"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
)

// text reads the lines up to the next blank line or bullet: as code, as one paragraph, or as a paragraph a change.
func (p parser) text(lines []syntax.Line, margin, depth int) ([]markdown.Block, int) {
	end := 1
	for end < len(lines) && !lines[end].Blank() && !interrupts(lines[end-1], lines[end:], depth) {
		end++
	}
	lines = lines[:end]
	if lines[0].Indent > margin+1 && !isProse(lines) || isDrawn(lines) {
		return []markdown.Block{syntax.Code(lines[0].Number, "", syntax.Verbatim(lines))}, end
	}
	var nodes []markdown.Block
	start := 0
	for i := 1; i <= end; i++ {
		if i == end || depth == 0 && p.startsChange(lines[start], lines[i-1], lines[i]) {
			nodes = append(nodes, syntax.Paragraph(lines[start].Number, inline(syntax.Join(lines[start:i]))))
			start = i
		}
	}
	return nodes, end
}

// interrupts reports whether a paragraph ends between a line and those that follow it.
func interrupts(previous syntax.Line, following []syntax.Line, depth int) bool {
	line := following[0]
	if isRule(line) || strings.HasPrefix(line.Text, "```") {
		return true
	}
	if depth == 0 && (numberFirst.MatchString(line.Text) || endsEarly(previous, line) && isHeading(following)) {
		return true
	}
	if markerLength(line) == 0 {
		return false
	}
	// A sentence may wrap before a dash, a number or the letter o.
	isSign := strings.ContainsAny(line.Text[:1], "-*+") && line.Text[1] == ' ' || strings.HasPrefix(line.Text, "•")
	return isSign || endsEarly(previous, line) || strings.HasSuffix(previous.Text, ":") && !countsInline(following)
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

// Text is wrapped at a column between these two, so a line that ends outside them was ended on purpose.
const (
	narrowestWrap = 60
	widestWrap    = 100
)

// endsEarly reports whether the first word of the next line would have fitted on a line.
func endsEarly(line, next syntax.Line) bool {
	word, _, _ := strings.Cut(next.Text, " ")
	return line.End()+1+len(word) < narrowestWrap
}

var (
	scoped = regexp.MustCompile(`^[\w./-]+ *: `)
	// remark is a line in brackets, which belongs to the change above it.
	remark = regexp.MustCompile(`^(?:\(|\[[^\]]*(?:\]\W*(?:\[.*)?)?$)`)
)

// startsChange reports whether a line starts another change than the one that began at first.
func (p parser) startsChange(first, previous, line syntax.Line) bool {
	if line.Indent > first.Indent || remark.MatchString(line.Text) {
		return false
	}
	if p.lineAChange {
		return !startsLower(line.Text) || scoped.MatchString(line.Text) || endsEarly(previous, line) ||
			previous.End() > widestWrap || previous.Indent > line.Indent
	}
	hangs := previous.Indent > first.Indent
	isListed := scoped.MatchString(first.Text) && scoped.MatchString(line.Text) && startsLower(first.Text)
	return hangs || isListed ||
		endsEarly(previous, line) && !startsLower(line.Text) && !strings.HasSuffix(previous.Text, ":")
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
		if endsEarly(previous, line) || previous.End() > widestWrap || scoped.MatchString(line.Text) {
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
	isSentence := !startsLower(first) && strings.HasSuffix(last, ".")
	isLong := words >= fewestWords*len(lines) && !strings.ContainsAny(first[:1], "$#%>")
	isWordy := (isLong || !startsLower(first)) && plain*3 >= words*2
	return markdown.Web(first) || isWordy || isSentence && plain*2 >= words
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
