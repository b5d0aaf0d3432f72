package history

import (
	"regexp"
	"strings"
)

var (
	// verbatim matches what Markdown already shows as it was meant: code spans and addresses.
	verbatim = regexp.MustCompile("`[^`\n]+`|https?://[^\\s<>]+")
	// markup matches the signs that Markdown would act on, but not the underscore inside a name.
	markup      = regexp.MustCompile(`[\\*<~]|\B_|_\B|^_|_$|!\[|\]\(|&\w+;`)
	insideName  = regexp.MustCompile(`^[\pL\d]_[\pL\d]$`)
	opensABlock = regexp.MustCompile(`^(\s*)(#+\s|[-+>=]|:::|\x60{3}|\[[^\]]*\]:)`)
	opensAList  = regexp.MustCompile(`^(\s*\d+)([.)]\s)`)
)

// asMarkdown escapes a line of a message, which is plain text but for its code spans.
func asMarkdown(text string) string {
	var out strings.Builder
	start := 0
	for _, span := range verbatim.FindAllStringIndex(text, -1) {
		out.WriteString(escape(text[start:span[0]]))
		out.WriteString(text[span[0]:span[1]])
		start = span[1]
	}
	out.WriteString(escape(text[start:]))
	return escapeOpening(out.String())
}

// escapeOpening keeps the start of a text from making a heading, a list or another block of it.
func escapeOpening(text string) string {
	return opensAList.ReplaceAllString(opensABlock.ReplaceAllString(text, `$1\$2`), `$1\$2`)
}

func escape(text string) string {
	var out strings.Builder
	start := 0
	for _, span := range markup.FindAllStringIndex(text, -1) {
		sign := span[0]
		if insideName.MatchString(text[max(0, sign-1):min(len(text), sign+2)]) {
			continue
		}
		if text[sign] == ']' || text[sign] == '!' {
			sign++
		}
		out.WriteString(text[start:sign] + `\`)
		start = sign
	}
	return out.String() + text[start:]
}

// listMarker matches the start of a line that is meant as an item of a list.
var listMarker = regexp.MustCompile(`^\s*(?:[-*]|\d+\.) +`)

// footerAsMarkdown is asMarkdown for a footer, whose lists, links and blocks of code are meant as those.
func footerAsMarkdown(footer string) string {
	lines := strings.Split(footer, "\n")
	inFence, inIndented := false, false
	for i, line := range lines {
		isIndented := strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t")
		inIndented = isIndented && (inIndented || i > 0 && lines[i-1] == "")
		switch marker := listMarker.FindString(line); {
		case isFence(line):
			inFence = !inFence
		case !inFence && !inIndented:
			lines[i] = marker + strings.ReplaceAll(asMarkdown(line[len(marker):]), `]\(https://`, "](https://")
		}
	}
	if inFence {
		lines = append(lines, "```")
	}
	return strings.Join(lines, "\n")
}
