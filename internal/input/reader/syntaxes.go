package reader

import (
	"slices"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/credit"
	"relnotes/internal/input/source"
	"relnotes/internal/input/syntax"
	"relnotes/internal/input/syntax/asciidoc"
	"relnotes/internal/input/syntax/debian"
	"relnotes/internal/input/syntax/mdx"
	"relnotes/internal/input/syntax/mkdocs"
	"relnotes/internal/input/syntax/myst"
	"relnotes/internal/input/syntax/plain"
	"relnotes/internal/input/syntax/rdoc"
	"relnotes/internal/input/syntax/rst"
	"relnotes/internal/input/syntax/table"
)

// markups lists the syntaxes besides Markdown and plain text; the first to claim a text cuts it.
var markups = []syntax.Syntax{
	debian.Syntax,
	asciidoc.Syntax,
	rst.Syntax,
	rdoc.Syntax,
	mdx.Syntax,
	myst.Syntax,
	mkdocs.Syntax,
}

// cutText is a text as its syntax cuts it.
type cutText struct {
	blocks   []markdown.Block
	problems []markdown.Problem
	// claimed is set if the text is in one of the markups.
	claimed bool
	// uncommented is the text without the comments of Markdown.
	uncommented string
}

// cut comes before any format sees a text, so that none can publish what the text's syntax hides.
func cut(document *source.Document, text string) cutText {
	blocks, problems := markdown.Outline(text)
	unknown := syntax.Document{Name: document.File.Name, Text: text, Markdown: blocks, Inventory: document.Inventory}
	for _, markup := range markups {
		if markup.Claims(unknown) {
			blocks, problems = markup.Cut(unknown)
			return cutText{blocks, problems, true, markdown.Uncomment(text)}
		}
	}
	return cutText{blocks, problems, false, markdown.Uncomment(text)}
}

// linked returns the repository that a text's links name. One that only hidden text names may be private.
func (c *cutText) linked() string {
	repository := credit.Repository(c.uncommented)
	names := func(block markdown.Block) bool { return strings.Contains(block.Raw, repository) }
	if c.claimed && !slices.ContainsFunc(c.blocks, names) {
		return ""
	}
	return strings.Clone(repository) // or it would keep the whole text in memory
}

// recut gives a changelog of no particular format the blocks of plain text, if it is that, and of its tables' rows.
func (c *cutText) recut(name string) {
	if !c.claimed {
		document := syntax.Document{Name: name, Text: c.uncommented, Markdown: c.blocks}
		if plain.Syntax.Claims(document) {
			c.blocks, c.problems = plain.Syntax.Cut(document)
		}
	}
	c.blocks = table.Rows(c.blocks)
}
