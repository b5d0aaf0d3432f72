package markdown

import (
	"regexp"
	"strings"
)

var anchorLine = regexp.MustCompile(`(?i)<a\s+(?:name|id)=["'][^"']*["']\s*(?:/>|>\s*</a>)`)

// prepare returns the lines of a text without what is not content: comments, link definitions and empty
// anchors. It also disarms a fence that is never closed, and would swallow the rest of the document.
func prepare(text string) ([]string, definitions, []Problem) {
	text, problems := uncomment(text)
	lines := strings.Split(text, "\n")
	found := definitions{}
	for i, fenced := range FencedLines(lines) {
		switch line := lines[i]; {
		case fenced:
		case indentOf(line) == 0 && fenceOf(line) != "" && !underlinesTitle(lines, i):
			const message = "this code fence is never closed; the lines after it are read as ordinary text"
			problems = append(problems, Problem{Line: i + 1, Message: message})
			lines[i] = `\` + line
		default:
			lines[i] = found.take(stripAnchors(line))
		}
	}
	return lines, found, problems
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
	if !strings.Contains(text, "]:") {
		return strings.TrimSpace(Uncomment(text))
	}
	lines, found, _ := prepare(text)
	return strings.TrimSpace(found.inline(strings.Join(lines, "\n")))
}
