package markdown

import (
	"regexp"
	"strings"
)

var (
	definitionLine = regexp.MustCompile(
		`^ *\[([^\]^][^\]]*)\]:[ \t]*<?([^\s<>]*[/#.][^\s<>]*)>?(?:\s+["'(].*["')])?\s*$`)
	anchorLine = regexp.MustCompile(`(?i)<a\s+(?:name|id)=["'][^"']*["']\s*(?:/>|>\s*</a>)`)
)

// prepare takes out of lines, in place, what is not content: comments, link
// definitions and empty anchors. No line moves. It also
// disarms a fence or comment that is never closed and would swallow the rest
// of the document.
func prepare(lines []string) (definitions, []Problem) {
	found := definitions{}
	var problems []Problem
	lastCommentEnd := -1
	for i, line := range lines {
		if strings.Contains(line, "-->") {
			lastCommentEnd = i
		}
	}
	neverClosed, openUntil := map[string]bool{}, -1 // these keep the search for closing fences linear
	for i := 0; i < len(lines); i++ {
		if fence := fenceOf(lines[i]); fence != "" && !underlinesTitle(lines, i) {
			end := -1
			if indented := indentOf(lines[i]) > 0; indented && i >= openUntil || !indented && !neverClosed[fence] {
				var searched int
				end, searched = fenceEnd(lines, i, fence)
				if indented {
					openUntil = searched
				}
			}
			switch {
			case end >= 0:
				i = end
			case indentOf(lines[i]) == 0:
				neverClosed[fence] = true
				const message = "this code fence is never closed; the lines after it are read as ordinary text"
				problems = append(problems, Problem{Line: i + 1, Message: message})
				lines[i] = `\` + lines[i]
			}
			continue
		}
		if start := commentStart(lines[i]); start >= 0 && (i > lastCommentEnd || !removeComment(lines, i, start)) {
			const message = "this comment is never closed; it is shown as text"
			problems = append(problems, Problem{Line: i + 1, Message: message})
		}
		lines[i] = found.take(stripAnchors(lines[i]))
	}
	return found, problems
}

func underlinesTitle(lines []string, i int) bool {
	return i > 0 && !isBlank(lines[i-1]) && underlineLevel([]byte(lines[i-1]), []byte(lines[i])) > 0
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

// fenceEnd returns the line that closes a fence, or -1 and how far it looked. An indented fence
// belongs to a bullet and cannot outlast it.
func fenceEnd(lines []string, start int, fence string) (end, searched int) {
	indented := indentOf(lines[start]) > 0
	for i := start + 1; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		if strings.HasPrefix(line, fence) && strings.Trim(line, fence[:1]) == "" {
			return i, i
		}
		if indented && indentOf(lines[i]) == 0 && (isItem(line) || strings.HasPrefix(line, "#")) {
			return -1, i
		}
	}
	return -1, len(lines)
}

// commentStart finds a comment that opens or ends its line. One in the middle
// of a sentence is more likely the subject of the note, and stays.
func commentStart(line string) int {
	start := strings.Index(line, "<!--")
	if start < 0 || strings.Count(line[:start], "`")%2 == 1 {
		return -1
	}
	_, after, closed := strings.Cut(line[start:], "-->")
	if strings.Trim(line[:start], " -*+") == "" || closed && isBlank(after) || isBlank(line[start+4:]) {
		return start
	}
	return -1
}

func removeComment(lines []string, first, start int) bool {
	if _, after, closed := strings.Cut(lines[first][start:], "-->"); closed {
		lines[first] = lines[first][:start] + strings.TrimLeft(after, " ")
		return true
	}
	for last := first + 1; last < len(lines); last++ {
		_, after, closed := strings.Cut(lines[last], "-->")
		if strings.Contains(lines[last], "<!--") && start > 0 {
			return false // the next note's comment, not the end of this one
		}
		if closed {
			lines[last] = strings.Repeat(" ", min(start, 2)) + strings.TrimLeft(after, " ")
			lines[first] = lines[first][:start]
			clear(lines[first+1 : last])
			return true
		}
	}
	return false
}

func stripAnchors(line string) string {
	body := strings.TrimLeft(line, " ")
	if !strings.HasPrefix(body, "<") && !strings.HasPrefix(body, "#") {
		return line
	}
	return anchorLine.ReplaceAllString(line, "")
}

// Standalone drops the comments of a text that is not part of a document, and inlines its link definitions.
func Standalone(text string) string {
	if !strings.Contains(text, "<!--") && !strings.Contains(text, "]:") {
		return text
	}
	lines := strings.Split(text, "\n")
	found, _ := prepare(lines)
	return strings.TrimSpace(found.inline(strings.Join(lines, "\n")))
}
