package source

import (
	"fmt"
	"strings"

	"relnotes/internal/input/charset"
)

// The limits on one source. Go's largest API list has a quarter of the lines,
// and the largest real changelogs are far below the rest.
const (
	MaxBytes     = 64 << 20
	MaxTextBytes = 32 << 20 // for all but JSON, most of which is not notes
	MaxLines     = 200_000
	MaxLineBytes = 100_000
	MaxNesting   = 64
)

// OverLimit returns the first line of a text that is past a limit, and which limit.
func OverLimit(text string) (number int, why string) {
	for line := range strings.Lines(text) {
		number++
		switch {
		case number > MaxLines:
			return number, fmt.Sprintf("the file is over the limit of %d lines", MaxLines)
		case len(line) > MaxLineBytes:
			return number, fmt.Sprintf("the line is over the length limit of %d bytes", MaxLineBytes)
		case nesting(line) > MaxNesting:
			return number, fmt.Sprintf("the nesting is over the limit of %d levels", MaxNesting)
		}
	}
	return 0, ""
}

// nesting counts the quotes and lists that a line opens, and those that its indentation implies.
func nesting(line string) int {
	body := strings.TrimLeft(line, " \t")
	indent := line[:len(line)-len(body)]
	depth := 0
	for length := markerLength(body); length > 0; length = markerLength(body) {
		body = strings.TrimLeft(body[length:], " \t")
		depth++
	}
	if depth == 0 {
		return 0
	}
	return depth + strings.Count(indent, " ")/2 + strings.Count(indent, "\t")
}

// markerLength returns the length of the quote or list marker that text starts with, or 0.
func markerLength(text string) int {
	if strings.HasPrefix(text, ">") {
		return 1
	}
	rest, signs := text[charset.Digits.Span(text):], "-*+"
	if len(rest) < len(text) {
		signs = ".)"
	}
	if len(rest) < 2 || strings.IndexByte(signs, rest[0]) < 0 || rest[1] != ' ' && rest[1] != '\t' {
		return 0
	}
	return len(text) - len(rest) + 2
}
