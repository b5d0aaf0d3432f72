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

// The limits on one source. The largest real changelogs are a twentieth of them.
const (
	MaxBytes     = 64 << 20
	MaxLines     = 1_000_000
	MaxLineBytes = 100_000
	MaxNesting   = 100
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
	for body != "" {
		marker := strings.TrimLeft(body, "0123456789")
		markers := "-*+"
		if len(marker) < len(body) {
			markers = ".)"
		}
		if body[0] == '>' {
			body = body[1:]
		} else if len(marker) > 1 && strings.IndexByte(markers, marker[0]) >= 0 && (marker[1] == ' ' || marker[1] == '\t') {
			body = marker[2:]
		} else {
			break
		}
		body = strings.TrimLeft(body, " \t")
		depth++
	}
	if depth == 0 {
		return 0
	}
	return depth + strings.Count(indent, " ")/2 + strings.Count(indent, "\t")
}
