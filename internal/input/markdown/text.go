package markdown

import (
	"html"
	"regexp"
	"strings"

	"relnotes/internal/input/charset"
)

// collapse puts text on one line, with single spaces.
func collapse(text string) string {
	if !strings.Contains(text, "\n") && !strings.Contains(text, "\t") && !strings.Contains(text, "  ") {
		return strings.TrimSpace(text)
	}
	var out strings.Builder
	out.Grow(len(text))
	for word := range strings.FieldsSeq(text) {
		if out.Len() > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(word)
	}
	return out.String()
}

// codeSign opens a line of code in the renderer's plain text. It is a space that no cleaned text has.
const codeSign = "\v"

// linesOf collapses each line of the renderer's plain text, and indents its code. It returns nothing for one line.
func linesOf(plain string) string {
	var lines []string
	for line := range strings.Lines(plain) {
		text := collapse(line)
		if text != "" && len(lines) > 0 && strings.HasPrefix(line, codeSign) {
			text = "  " + text
		}
		if text != "" {
			lines = append(lines, text)
		}
	}
	if len(lines) < 2 {
		return ""
	}
	return strings.Join(lines, "\n")
}

var (
	escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
	escaped = charset.SetOf(`&<>"`)
)

// Escape makes text safe between tags and inside a double-quoted attribute.
func Escape(text string) string {
	if escaped.Index(text) < 0 {
		return text
	}
	return escaper.Replace(text)
}

var (
	escapes     = regexp.MustCompile(`\\[[:punct:]]|&#?\w{1,32};`)
	windowsPath = regexp.MustCompile(`\w:\\|\\[A-Za-z]+\\`)
)

// HasWindowsPath reports whether the backslashes in text are shown, rather than taken for escapes.
func HasWindowsPath(text string) bool { return windowsPath.MatchString(text) }

// unescape resolves backslash escapes and entities. In text that holds a
// Windows path the backslashes are meant, and stay.
func unescape(text string) string {
	if !strings.Contains(text, `\`) && !strings.Contains(text, "&") {
		return text
	}
	keepBackslashes := windowsPath.MatchString(text)
	return escapes.ReplaceAllStringFunc(text, func(escape string) string {
		switch {
		case escape[0] == '&':
			return charset.Clean(html.UnescapeString(escape))
		case keepBackslashes:
			return escape
		}
		return escape[1:]
	})
}
