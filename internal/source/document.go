// Package source turns the locations that users give into named, decoded documents.
package source

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"relnotes/internal/charset"
	"relnotes/internal/diag"
	"relnotes/internal/model"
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

// Document is one source's text and what its location says about it.
type Document struct {
	File       *model.File
	Text       string
	Origin     string // the SOURCE that it was found through
	Project    string // the ID that it was given, if any
	Folder     string // the name of its folder or repository
	Repository string // the URL of the repository that it lies in, if known
	// Incidental is set when a folder or glob brought it in, so it need not be a changelog.
	Incidental bool
	// Legacy is set when it was read as Windows-1252.
	Legacy bool
}

// IsJSON reports whether the document is, or was meant to be, JSON.
func (d *Document) IsJSON() bool {
	return strings.EqualFold(path.Ext(d.File.Name), ".json") || jsonStart.MatchString(d.Text[:min(len(d.Text), 200)])
}

var (
	jsonStart   = regexp.MustCompile(`^\s*(?:\[\s*){0,2}\{\s*"[^"]*"\s*:`)
	frontMatter = regexp.MustCompile(`^\s*(?:---[ \t]*\n(?:#.*\n)*[\w"'-]+:(?s:.*?)\n(?:---|\.\.\.)|\+\+\+[ \t]*\n(?s:.*?)\n\+\+\+)[ \t]*(?:\n|$)`)
)

// Decode sets the document's text from bytes, or says why they cannot be a changelog.
func (d *Document) Decode(data []byte) error {
	text, legacy, err := charset.Decode(data)
	if err != nil {
		return diag.Errorf(d.File.Path, 0, "%v", err)
	}
	if strings.TrimSpace(text) == "" {
		return diag.Errorf(d.File.Path, 0, "the file is empty")
	}
	d.Text, d.Legacy = text, legacy
	if d.IsJSON() {
		return nil
	}
	if len(text) > MaxTextBytes {
		return diag.Errorf(d.File.Path, 0, "the file is over the size limit of %d MB", MaxTextBytes>>20)
	}
	if header := frontMatter.FindString(text[:min(len(text), 8192)]); header != "" {
		d.Text = strings.Repeat("\n", strings.Count(header, "\n")) + text[len(header):]
	}
	if line, why := OverLimit(d.Text); why != "" {
		return diag.Errorf(d.File.Path, line, "%s", why)
	}
	return nil
}

// OverLimit returns the first line of a text that is past a limit, and which limit.
func OverLimit(text string) (number int, why string) {
	for line := range strings.Lines(text) {
		switch number++; {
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

var digits = charset.SetOf("0123456789")

// markerLength returns the length of the quote or list marker that text starts with, or 0.
func markerLength(text string) int {
	if strings.HasPrefix(text, ">") {
		return 1
	}
	rest, signs := text[digits.Span(text):], "-*+"
	if len(rest) < len(text) {
		signs = ".)"
	}
	if len(rest) < 2 || strings.IndexByte(signs, rest[0]) < 0 || rest[1] != ' ' && rest[1] != '\t' {
		return 0
	}
	return len(text) - len(rest) + 2
}
