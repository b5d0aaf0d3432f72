// Package plain reads changelogs in plain text, where only the layout shows
// what a line is: GNU NEWS, CPAN Changes, Apache's release notes and their like.
package plain

import (
	"regexp"
	"strings"

	"relnotes/internal/core/version"
	"relnotes/internal/input/markdown"
	"relnotes/internal/input/reader/heading"
	"relnotes/internal/input/syntax"
)

// Syntax claims what is not named as Markdown and shows no sign of it, and what Markdown makes little of.
var Syntax = syntax.Syntax{Claims: claims, Cut: cut}

var markdownSign = regexp.MustCompile("(?m)^#{1,6} +\\S.*\\d|^##+ +\\S|\\]\\(https?:|^\\[[^\\]\n]+\\]: +https?:|^ *```")

func claims(document syntax.Document) bool {
	starts := heading.Find(document.Markdown, version.Semantic)
	headed, items, indented := 0, 0, 0
	for i, block := range document.Markdown {
		switch {
		case starts[i] != nil && block.Kind == markdown.Heading:
			headed++
		case block.Kind == markdown.Item:
			items++
		case block.Kind == markdown.Code && block.Indent > 0 && starts[i-1] != nil:
			indented++
		}
	}
	if indented > 1 && indented*2 > len(starts) && items < indented { // Markdown would make code of its changes.
		return true
	}
	if headed > 1 && (document.NamedMarkdown() || hasHashHeadings(document.Markdown, starts) && items >= headed) {
		return false
	}
	const linesPerSign = 50
	needed := 1 + strings.Count(document.Text, "\n")/linesPerSign
	if !document.NamedMarkdown() && len(markdownSign.FindAllStringIndex(document.Text, needed)) < needed {
		return true
	}
	// Markdown loses a release's line that no blank line sets off, and takes indented text for code.
	const fewestReleases = 3
	found := len(findReleases(syntax.Lines(document.Text)))
	return found >= fewestReleases && (found > len(starts)+len(starts)/10 || items == 0 && headed == 0)
}

func hasHashHeadings(blocks []markdown.Block, starts heading.Starts) bool {
	hashed := 0
	for i := range starts {
		if strings.HasPrefix(blocks[i].Raw, "#") {
			hashed++
		}
	}
	return hashed*2 > len(starts)
}

func cut(document syntax.Document) ([]markdown.Block, []markdown.Problem) {
	lines := syntax.Lines(document.Text)
	titles := findReleases(lines)
	p := parser{lineAChange: writesALineAChange(lines), sections: true}
	if len(titles) == 0 {
		return syntax.Blocks(document.Text, p.blocks(lines, 0)), nil
	}
	bodies := make([][]markdown.Block, len(titles))
	for i, t := range titles {
		end := len(lines)
		if i+1 < len(titles) {
			end = titles[i+1].start
		}
		bodies[i] = p.blocks(lines[t.end:end], 0)
	}
	nodes := p.blocks(lines[:titles[0].start], 0)
	bulleted := isBulleted(bodies)
	for i, t := range titles {
		if title, change, ok := heading.CutChange(t.text); ok && len(bodies[i]) == 0 {
			t.text, bodies[i] = title, []markdown.Block{syntax.Paragraph(t.line, inline(change))}
		}
		nodes = append(nodes, syntax.Release(t.line, markdown.ARelease, inline(t.text)))
		nodes = append(nodes, withNotes(bodies[i], bulleted)...)
	}
	return syntax.Blocks(document.Text, nodes), nil
}

// Changes reads the text of one release, whose bullets are notes whatever is nested in them.
func Changes(lines []syntax.Line) []markdown.Block {
	return withNotes(parser{}.blocks(lines, 0), true)
}

var spans = []syntax.Span{
	// GNU's `quotes' are no code, though two of them hold a pair of backticks.
	syntax.NewSpan("`", "`[^`'\\s]+(?: [^`'\\s]+){0,8}'", asTyped),
	syntax.NewSpan("`", "(?:``([^`]+)``|`([^`\\s](?:[^`]*[^`\\s])?)`)", asCode),
	syntax.NewSpan("*", `\*\*(\pL[^*]*[^\s*])\*\*`, asStrong),
}

func asTyped(match []string) string  { return syntax.Escape(match[0]) }
func asCode(match []string) string   { return syntax.CodeSpan(match[1] + match[2]) }
func asStrong(match []string) string { return "**" + syntax.Escape(match[1]) + "**" }

// inline keeps the little Markdown that people also type in plain text.
func inline(text string) string { return syntax.Inline(text, spans) }
