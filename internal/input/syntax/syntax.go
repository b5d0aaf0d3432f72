// Package syntax is what the syntaxes share. A syntax turns a document into
// blocks, so that headings, dates and attributions are read in one
// place. It cuts the text into Lines, and builds the tree of blocks from those.
package syntax

import (
	"path"
	"slices"
	"strings"

	"relnotes/internal/input/inventory"
	"relnotes/internal/input/markdown"
)

// Syntax is one way to write a document.
type Syntax struct {
	// Claims reports whether a document is written this way.
	Claims func(Document) bool
	// Cut returns the document's blocks, and what it had to leave unread.
	Cut func(Document) ([]markdown.Block, []markdown.Problem)
}

// Document is a text whose syntax is to be found.
type Document struct {
	Name, Text string
	// Markdown is the text cut as Markdown, which it is unless a syntax claims it.
	Markdown []markdown.Block
	// Inventory has what Sphinx's cross-references can lead to.
	Inventory inventory.Inventory
}

// HasEnding reports whether the document's name ends in one of the endings, which are in lower case.
func (d Document) HasEnding(endings ...string) bool {
	return slices.Contains(endings, strings.ToLower(path.Ext(d.Name)))
}

// NamedMarkdown reports whether the document's name says that it is Markdown.
func (d Document) NamedMarkdown() bool {
	return d.HasEnding(".md", ".markdown", ".mdx", ".mdown", ".mkd")
}

// NotIncluded is the notice for a line that calls for another file.
func NotIncluded(line int) markdown.Problem {
	const message = "the include is not followed; name the file that it stands for as a source"
	return markdown.Problem{Line: line, Message: message, Include: true}
}
