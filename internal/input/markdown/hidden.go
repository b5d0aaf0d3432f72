package markdown

import (
	"bytes"
	"slices"
	"strings"

	"relnotes/internal/input/charset"
)

// Uncomment returns a text without its comments. Code stays as typed, and no block moves to another line.
func Uncomment(text string) string {
	text, _ = uncomment(text)
	return text
}

// OpenComment is the warning for a comment that has no end.
func OpenComment(line int) Problem {
	return Problem{Line: line, Message: "this comment is never closed; the rest of its bullet or section is left out"}
}

// hider takes the comments out of a text.
type hider struct {
	*commentFinder
	lines  []string
	starts []int // the offset of each line, and of one more
}

func uncomment(text string) (string, []Problem) {
	h := hider{commentFinder: newCommentFinder(text), starts: []int{0}}
	if len(h.kinds) == 0 {
		return text, nil
	}
	h.lines = strings.Split(text, "\n")
	for i, line := range h.lines {
		h.starts = append(h.starts, h.starts[i]+len(line)+1)
	}
	code, open := newFences(h.lines), margins{}
	shown := slices.Clone(h.lines)
	for i := 0; i < len(h.lines); {
		if isBlank(h.lines[i]) || open.isCode(h.lines[i]) {
			i++
		} else if end := code.end(i); end > i {
			i = end
		} else {
			i = h.paragraph(i, shown)
		}
	}
	var problems []Problem
	for _, at := range h.unclosed {
		problems = append(problems, OpenComment(h.lineAt(at)+1))
	}
	return strings.Join(shown, "\n"), problems
}

// paragraphEnd returns the index of the first line after one that cannot go on with its text.
func (h *hider) paragraphEnd(line int) int {
	for line++; line < len(h.lines); line++ {
		body := strings.TrimLeft(h.lines[line], " \t>")
		if isBlank(body) || body[0] == '#' || markerWidth(body) > 0 || fenceOf(body) != "" {
			break
		}
	}
	return line
}

var hidingSigns = charset.SetOf("\\`<{[")

// paragraph writes to shown what is left of the paragraph at a line, and returns the index after it. What follows
// a comment closes up to what precedes it, so that a sentence or a table stays whole.
func (h *hider) paragraph(first int, shown []string) int {
	end := h.paragraphEnd(first)
	var kept []byte
	done := h.starts[first]
	for at := done; at < h.starts[end]-1; at++ {
		switch c := h.text[at]; {
		case !hidingSigns[c]:
		case c == '\\':
			at++
		case c == '`':
			at = skipCode(h.text[:h.spanLimit(at, end)], at) - 1
		default:
			after := h.end(at, h.starts[h.lineAt(at)], h.starts[end])
			if after < 0 {
				continue
			}
			if after >= h.starts[end] {
				end = h.paragraphEnd(h.lineAt(after))
			}
			var skipped int
			kept = append(kept, h.text[done:at]...)
			kept, skipped = closeUp(kept, h.text[at:after], h.text[after:h.starts[end]-1])
			done = after + skipped
			at = done - 1
		}
	}
	if done > h.starts[first] {
		clear(shown[first:end])
		copy(shown[first:end], strings.Split(string(kept)+h.text[done:h.starts[end]-1], "\n"))
	}
	return end
}

// closeUp leaves one gap between the text before a comment and that after it. It returns the first, and how many
// bytes of the second to skip.
func closeUp(before []byte, comment, after string) ([]byte, int) {
	rest, trimmed := strings.TrimLeft(after, " \t"), bytes.TrimRight(before, " \t")
	gap := len(after) - len(rest)
	startsLine := len(trimmed) == 0 || trimmed[len(trimmed)-1] == '\n'
	switch {
	case startsLine && strings.HasPrefix(strings.TrimLeft(rest, "\n "), "|") && rest[0] == '\n':
		return trimmed, gap + 1 // An empty line would end the table.
	case startsLine && strings.HasPrefix(rest, "\n"):
		return append(trimmed, strings.Repeat("\n", strings.Count(comment, "\n"))...), gap
	case rest == "", rest[0] == '\n', !startsLine && gap == 0 && strings.IndexByte(".,;:)", rest[0]) >= 0:
		return trimmed, gap
	case startsLine, len(trimmed) < len(before):
		return before, gap
	}
	return before, 0
}

func (h *hider) lineAt(offset int) int {
	next, _ := slices.BinarySearch(h.starts, offset+1)
	return next - 1
}

// spanLimit returns the offset by which a code span must end: that of its paragraph's end, or of its table row's.
func (h *hider) spanLimit(at, paragraphEnd int) int {
	if line := h.lineAt(at); strings.HasPrefix(strings.TrimLeft(h.lines[line], " "), "|") {
		return h.starts[line+1] - 1
	}
	return h.starts[paragraphEnd] - 1
}
