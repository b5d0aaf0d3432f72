package markdown

import (
	"slices"
	"strings"
)

// codeIndent is how far code with no fence is indented.
const codeIndent = 4

// fences finds the ends of a text's code fences. It must be asked in the order of the text.
type fences struct {
	lines []string
	// openUntil has the line up to which each fence is known to have no closer, which keeps the search linear.
	openUntil map[string]int
}

func newFences(lines []string) fences { return fences{lines, map[string]int{}} }

// end returns the index after the fenced code that opens at a line, or that line's own if none does. A fence
// needs its closer, or it would swallow every release, and in a bullet that must come before the next.
func (f fences) end(start int) int {
	first := f.lines[start]
	body := withoutMarkers(first)
	fence := fenceOf(body)
	if fence == "" || underlinesTitle(f.lines, start) || start < f.openUntil[fence] {
		return start
	}
	isNested, isQuoted := body != first, strings.Contains(first[:len(first)-len(body)], ">")
	i := start + 1
	for ; i < len(f.lines); i++ {
		if isNested && endsBullet(f.lines[i]) {
			break
		}
		line := strings.TrimSpace(f.lines[i])
		if isQuoted && !strings.HasPrefix(line, ">") {
			return i
		}
		if isQuoted {
			line = strings.TrimLeft(line, "> ")
		}
		if strings.HasPrefix(line, fence) && strings.Trim(line, fence[:1]) == "" {
			return i + 1
		}
	}
	f.openUntil[fence] = i
	return start
}

// FencedLines marks the lines of each code fence, its own two included.
func FencedLines(lines []string) []bool {
	fenced := make([]bool, len(lines))
	finder := newFences(lines)
	for i := 0; i < len(lines); {
		end := finder.end(i)
		copy(fenced[i:], slices.Repeat([]bool{true}, end-i))
		i = max(end, i+1)
	}
	return fenced
}

// fenceOf returns the run of backticks or tildes with which line opens a fence.
func fenceOf(line string) string {
	line = strings.TrimLeft(line, " ")
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if strings.Contains(info, line[:1]) {
		return ""
	}
	return line[:len(line)-len(info)]
}

func underlinesTitle(lines []string, i int) bool {
	return i > 0 && !isBlank(lines[i-1]) && underlineLevel([]byte(lines[i-1]), []byte(lines[i])) > 0
}

func endsBullet(line string) bool {
	return indentOf(line) == 0 && (isItem(line) || strings.HasPrefix(line, "#"))
}

// withoutMarkers returns a line without the indentation, the signs of quotes and the bullets that open it.
func withoutMarkers(line string) string {
	for {
		line = strings.TrimLeft(line, " \t>")
		width := markerWidth(line)
		if width == 0 {
			return line
		}
		line = line[width:]
	}
}

// margins holds the columns at which the text of the open bullets starts, so as to tell indented code from that text.
type margins []int

// isCode takes each line that starts a block, and reports whether it is indented code.
func (m *margins) isCode(line string) bool {
	indent, margin := indentOf(line), 0
	for len(*m) > 0 && indent < (*m)[len(*m)-1] {
		*m = (*m)[:len(*m)-1]
	}
	if len(*m) > 0 {
		margin = (*m)[len(*m)-1]
	}
	hasBody := func(opener string) bool { return strings.HasPrefix(line[indent:], opener) }
	switch width := markerWidth(line); {
	case width > 0:
		*m = append(*m, width)
	case slices.ContainsFunc(indentedBodies, hasBody):
		*m = append(*m, indent+codeIndent)
	default:
		return indent >= margin+codeIndent
	}
	return false
}

// indentedBodies open a footnote, and MkDocs' boxes and tabs, whose text is indented as code would be.
var indentedBodies = []string{"[^", "!!! ", "??? ", "???+ ", `=== "`}

// skipCode returns the offset after the code span that starts at start, or after its backticks if it has no end.
func skipCode(text string, start int) int {
	runEnd := func(from int) int { return len(text) - len(strings.TrimLeft(text[from:], "`")) }
	body := runEnd(start)
	for at := body; ; {
		found := strings.IndexByte(text[at:], '`')
		if found < 0 {
			return body
		}
		closer := at + found
		at = runEnd(closer)
		if at-closer == body-start {
			return at
		}
	}
}
