// Package mkdocs reads Markdown that has Python-Markdown's admonitions, by rewriting those line for line as alerts.
package mkdocs

import (
	"cmp"
	"regexp"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
	"relnotes/internal/input/syntax/sphinx"
)

// Syntax claims Markdown with a line such as `!!! warning "Title"`.
var Syntax = syntax.Syntax{Claims: claims, Cut: cut}

var opener = regexp.MustCompile(`(?m)^( *)(?:!!!|\?\?\?\+?) ([A-Za-z]+)(?: +"(.*)")? *$`)

func claims(document syntax.Document) bool {
	mayHave := strings.Contains(document.Text, "!!! ") || strings.Contains(document.Text, "??? ")
	return mayHave && document.NamedMarkdown() && opener.MatchString(document.Text)
}

func cut(document syntax.Document) ([]markdown.Block, []markdown.Problem) {
	texts := strings.Split(document.Text, "\n")
	lines := syntax.Lines(document.Text)
	fenced := markdown.FencedLines(texts)
	for i := 0; i < len(lines); i++ {
		match := opener.FindStringSubmatch(texts[i])
		if match == nil || fenced[i] {
			continue
		}
		quote := match[1] + "> "
		kind := cmp.Or(sphinx.Admonition(strings.ToLower(match[2])), "note")
		texts[i] = quote + "[!" + strings.ToUpper(kind) + "] " + match[3]
		const bodyIndent = 4
		margin, end := lines[i].Indent+bodyIndent, syntax.Deeper(lines, i+1, lines[i].Indent)
		for i+1 < end {
			i++
			texts[i] = quote + strings.Repeat(" ", max(0, lines[i].Indent-margin)) + lines[i].Text
		}
	}
	return markdown.Outline(strings.Join(texts, "\n"))
}
