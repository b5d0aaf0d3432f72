package reader

import (
	"slices"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/draft"
	"relnotes/internal/input/syntax"
	"relnotes/internal/input/syntax/asciidoc"
	"relnotes/internal/input/syntax/debian"
	"relnotes/internal/input/syntax/mkdocs"
	"relnotes/internal/input/syntax/myst"
	"relnotes/internal/input/syntax/plain"
	"relnotes/internal/input/syntax/rdoc"
	"relnotes/internal/input/syntax/rst"
	"relnotes/internal/input/syntax/table"
)

// syntaxes lists the syntaxes besides Markdown; the first to claim a text cuts it.
var syntaxes = []syntax.Syntax{
	debian.Syntax,
	asciidoc.Syntax,
	rst.Syntax,
	rdoc.Syntax,
	myst.Syntax,
	mkdocs.Syntax,
	plain.Syntax,
}

// recut gives an input, whose blocks are Markdown's, those of the syntax that its text is in.
// It takes Markdown's problems, and returns those of that syntax.
func recut(input *draft.Input, text string, problems []markdown.Problem) []markdown.Problem {
	document := syntax.Document{Name: input.File.Name, Text: text, Markdown: input.Blocks}
	claimant := slices.IndexFunc(syntaxes, func(s syntax.Syntax) bool { return s.Claims(document) })
	if claimant >= 0 {
		input.Blocks, problems = syntaxes[claimant].Cut(document)
	}
	if claimant >= 0 || slices.ContainsFunc(input.Blocks, table.ListsChanges) {
		input.Blocks = table.Rows(input.Blocks)
	}
	return problems
}
