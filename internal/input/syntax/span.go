package syntax

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Span is one sort of inline markup.
type Span struct {
	opens    string
	pattern  *regexp.Regexp
	markdown func(match []string) string
	inWord   bool
}

// Alphanumeric holds the bytes that open a span that starts with a word.
const Alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

// NewSpan returns markup that starts with one of the bytes of opens and matches a pattern.
// markdown gets the match and its groups, and returns what they stand for.
func NewSpan(opens, pattern string, markdown func(match []string) string) Span {
	return Span{opens: opens, pattern: regexp.MustCompile(`(?s)^` + pattern), markdown: markdown}
}

// Anywhere returns a span that counts even where a letter or a digit stands beside it.
func (s Span) Anywhere() Span {
	s.inWord = true
	return s
}

// maxSpanBytes bounds how far the end of a span is looked for, so that openers with no end cost linear time.
const maxSpanBytes = 1000

// Inline returns text as Markdown. At each place the first of the spans that matches wins, and the rest is escaped.
func Inline(text string, spans []Span) string {
	var out strings.Builder
	done := 0
	for i := 0; i < len(text); i++ {
		converted, length := spanAt(text, i, spans)
		if length == 0 {
			i += max(0, addressLength(text[i:])-1)
			continue
		}
		out.WriteString(Escape(text[done:i]))
		out.WriteString(converted)
		done = i + length
		i = done - 1
	}
	return out.String() + Escape(text[done:])
}

func spanAt(text string, i int, spans []Span) (converted string, length int) {
	before, _ := utf8.DecodeLastRuneInString(text[:i])
	for _, span := range spans {
		if strings.IndexByte(span.opens, text[i]) < 0 || !span.inWord && joins(before) {
			continue
		}
		match := span.pattern.FindStringSubmatch(text[i:min(len(text), i+maxSpanBytes)])
		if match == nil {
			continue
		}
		after, _ := utf8.DecodeRuneInString(text[i+len(match[0]):])
		if span.inWord || !joins(after) {
			return span.markdown(match), len(match[0])
		}
	}
	return "", 0
}

// joins reports whether markup beside r is part of a word. Scripts without spaces put markup right beside theirs.
func joins(r rune) bool { return r == '_' || IsWordRune(r) && r < unicode.MaxLatin1 }
