// Package source turns the locations that users give into named, decoded documents.
package source

import (
	"path"
	"regexp"
	"strings"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/charset"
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
