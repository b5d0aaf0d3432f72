package syntax

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"relnotes/internal/input/markdown"
)

var (
	address = regexp.MustCompile("^<?https?://[^\\s<>`]+>?")
	entity  = regexp.MustCompile(`^&#?\w{1,32};`)
)

// Escape returns Markdown that shows text as it is typed. It escapes no more than it must, since the
// result is also exported. Addresses stay links, and so does "[text](address)", which is meant as one anywhere.
func Escape(text string) string {
	if !strings.ContainsAny(text, "\\`*_<&~") {
		return text
	}
	// Beside a Windows path the renderer shows each backslash, so there only an entity can escape.
	escaped := escapeWith(text, func(c byte) string { return `\` + string(c) })
	if markdown.HasWindowsPath(escaped) {
		return escapeWith(text, func(c byte) string { return "&#" + strconv.Itoa(int(c)) + ";" })
	}
	return escaped
}

func escapeWith(text string, escape func(byte) string) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if length := addressLength(text[i:]); length > 0 {
			out.WriteString(text[i : i+length])
			i += length - 1
		} else if isMarkup(text, i) {
			out.WriteString(escape(text[i]))
		} else {
			out.WriteByte(text[i])
		}
	}
	return out.String()
}

func addressLength(text string) int {
	if !strings.HasPrefix(strings.TrimPrefix(text, "<"), "http") {
		return 0
	}
	return len(address.FindString(text))
}

// isMarkup reports whether Markdown could take the byte at i for something other than itself.
func isMarkup(text string, i int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:i])
	after, _ := utf8.DecodeRuneInString(text[i+1:])
	switch text[i] {
	case '`':
		return true
	case '\\':
		return !IsWordRune(after) && after != ' '
	case '*':
		return before != ' ' || after != ' '
	case '_':
		return !IsWordRune(before) || !IsWordRune(after)
	case '<':
		return unicode.IsLetter(after) || after == '/' || after == '!'
	case '&':
		return entity.MatchString(text[i:])
	case '~':
		return before == '~' || after == '~'
	}
	return false
}

// IsWordRune reports whether r is a letter or a digit.
func IsWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// blockStart has the sign that would start a block in its last group.
var blockStart = regexp.MustCompile(`^(?:\d{1,9}([.)])(?: |$)|([-+*#])(?:#* |[-*# ]*$)|(>)|(:)::)`)

// guardLines escapes what would start a list, a heading or a quote in the middle of a paragraph.
func guardLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if line == "" || unicode.IsLetter(rune(line[0])) {
			continue
		}
		spans := blockStart.FindStringSubmatchIndex(line)
		for group := 2; group < len(spans); group += 2 {
			if at := spans[group]; at >= 0 {
				lines[i] = line[:at] + `\` + line[at:]
			}
		}
	}
	return strings.Join(lines, "\n")
}

// CodeSpan returns Markdown that shows text as code.
func CodeSpan(text string) string {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\n", " "))
	if text == "" {
		return ""
	}
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	ticks := strings.Repeat("`", longestTicks(text)+1)
	return ticks + " " + text + " " + ticks
}

func longestTicks(text string) int {
	longest := 0
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	return longest
}

var (
	labelCleaner   = strings.NewReplacer("[", `\[`, "]", `\]`, "\n", " ")
	addressCleaner = strings.NewReplacer(" ", "", "\n", "", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", "`", "%60")
)

// Link returns a Markdown link whose label is text as typed.
func Link(label, address string) string {
	return LinkAround(labelCleaner.Replace(Escape(label)), address)
}

// LinkAround returns a link whose label is Markdown.
func LinkAround(label, address string) string {
	return "[" + label + "](" + addressCleaner.Replace(address) + ")"
}
