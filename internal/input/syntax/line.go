package syntax

import (
	"strings"
	"unicode/utf8"
)

// Line is one line of a document.
type Line struct {
	Number int    // counted from 1
	Indent int    // the column of its first character, counted from 0
	Text   string // without the space around it
}

// Lines cuts a text into lines, with tabs turned into spaces.
func Lines(text string) []Line {
	lines := make([]Line, 0, strings.Count(text, "\n")+1)
	for raw := range strings.SplitSeq(text, "\n") {
		raw = expandTabs(raw)
		body := strings.TrimLeft(raw, " ")
		lines = append(lines, Line{len(lines) + 1, len(raw) - len(body), strings.TrimRight(body, " ")})
	}
	return lines
}

func expandTabs(line string) string {
	const tabStop = 8
	if !strings.Contains(line, "\t") {
		return line
	}
	var out strings.Builder
	column := 0
	for part := range strings.SplitSeq(line, "\t") {
		column += utf8.RuneCountInString(part)
		gap := tabStop - column%tabStop
		out.WriteString(part + strings.Repeat(" ", gap))
		column += gap
	}
	return out.String()
}

// Blank reports whether the line is empty.
func (l Line) Blank() bool { return l.Text == "" }

// End returns the column after the line's last character.
func (l Line) End() int { return l.Indent + utf8.RuneCountInString(l.Text) }

// narrowestWrap is the least column at which text is wrapped.
const narrowestWrap = 60

// EndsEarly reports whether the first word of the next line would have fitted on the line.
func (l Line) EndsEarly(next Line) bool {
	word, _, _ := strings.Cut(next.Text, " ")
	return l.End()+1+len(word) < narrowestWrap
}

// After returns the line without its first bytes, such as a bullet's marker, and the spaces after those.
func (l Line) After(bytes int) Line {
	rest := strings.TrimLeft(l.Text[bytes:], " ")
	return Line{l.Number, l.Indent + utf8.RuneCountInString(l.Text[:len(l.Text)-len(rest)]), rest}
}

// At returns a line, or a blank one past either end.
func At(lines []Line, index int) Line {
	if index < 0 || index >= len(lines) {
		return Line{}
	}
	return lines[index]
}

// SkipBlank returns the index of the first line from start on that is not blank.
func SkipBlank(lines []Line, start int) int {
	for start < len(lines) && lines[start].Blank() {
		start++
	}
	return start
}

// Deeper returns the index after the last of the lines from start on that are indented by more than indent.
func Deeper(lines []Line, start, indent int) int {
	end := start
	for i := start; i < len(lines) && (lines[i].Blank() || lines[i].Indent > indent); i++ {
		if !lines[i].Blank() {
			end = i + 1
		}
	}
	return end
}

// Join returns the lines' text, without their indentation.
func Join(lines []Line) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Text
	}
	return strings.Join(texts, "\n")
}

// Verbatim returns the lines as they stand, less the indentation that they share.
func Verbatim(lines []Line) string {
	shared := -1
	for _, line := range lines {
		if !line.Blank() && (shared < 0 || line.Indent < shared) {
			shared = line.Indent
		}
	}
	texts := make([]string, len(lines))
	for i, line := range lines {
		if !line.Blank() {
			texts[i] = strings.Repeat(" ", line.Indent-shared) + line.Text
		}
	}
	return strings.Trim(strings.Join(texts, "\n"), "\n")
}

// IsRule reports whether text is one sign repeated at least a number of times, as under a title.
func IsRule(text string, fewest int) bool {
	const signs = "=-~^\"'`#*+_.:<>"
	return len(text) >= max(fewest, 1) && strings.IndexByte(signs, text[0]) >= 0 && strings.Trim(text, text[:1]) == ""
}
