// Package plain cuts plain text into blocks by its layout: GNU NEWS, CPAN Changes, Apache's release notes
// and their like. It leaves it to the readers to say which of them are releases, labels and notes.
package plain

import (
	"regexp"
	"strings"

	"relnotes/internal/input/markdown"
	"relnotes/internal/input/syntax"
)

// Syntax claims what is not named as Markdown and shows no sign of it, and what is not laid out as Markdown.
var Syntax = syntax.Syntax{Claims: claims, Cut: cut}

var markdownSign = regexp.MustCompile("(?m)^#{1,6} +\\S.*\\d|^##+ +\\S|\\]\\(https?:|^\\[[^\\]\n]+\\]: +https?:|^ *```")

func claims(document syntax.Document) bool {
	seen := survey(document.Markdown)
	if seen.indented > 1 && seen.indented*2 > seen.titles && seen.items < seen.indented {
		return true // Markdown would make code of its changes.
	}
	if seen.swallowed > 1 && seen.swallowed > seen.headings {
		return true
	}
	if document.NamedMarkdown() || seen.hashed > 1 && seen.hashed*2 > seen.titles && seen.items >= seen.hashed {
		return false
	}
	const linesPerSign = 50
	needed := 1 + strings.Count(document.Text, "\n")/linesPerSign
	return len(markdownSign.FindAllStringIndex(document.Text, needed)) < needed
}

// A census counts what Markdown makes of a text's lines with numbers, which are mostly the titles of its releases.
type census struct {
	// titles stand alone. Of those, headings are marked as such, hashed by #, and indented stand over indented code.
	titles, headings, hashed, indented int
	// swallowed are taken into the block above them, since no blank line sets them off.
	swallowed, items int
}

func survey(blocks []markdown.Block) census {
	var seen census
	afterTitle := false
	for _, block := range blocks {
		isHeading := block.Kind == markdown.Heading
		isTitle := (isHeading || block.Kind == markdown.Paragraph && !strings.Contains(block.Text, "\n")) &&
			numbered.MatchString(block.Text)
		switch {
		case isTitle && isHeading && strings.HasPrefix(block.Raw, "#"):
			seen.hashed++
			fallthrough
		case isTitle && isHeading:
			seen.headings++
			fallthrough
		case isTitle:
			seen.titles++
		case block.Kind == markdown.Item:
			seen.items++
		case block.Kind == markdown.Code && block.Indent > 0 && afterTitle:
			seen.indented++
		}
		_, rest, _ := strings.Cut(block.Raw, "\n")
		for line := range strings.Lines(rest) {
			if block.Kind != markdown.Code && versionFirst.MatchString(line) {
				seen.swallowed++
			}
		}
		afterTitle = isTitle
	}
	return seen
}

func cut(document syntax.Document) ([]markdown.Block, []markdown.Problem) {
	lines := syntax.Lines(document.Text)
	p := parser{lineAChange: writesALineAChange(lines), titles: true}
	return syntax.Blocks(document.Text, p.blocks(lines)), nil
}

// Changes reads the text of one release.
func Changes(lines []syntax.Line) []markdown.Block { return parser{titles: true}.blocks(lines) }

var spans = []syntax.Span{
	// GNU's `quotes' are no code, though two of them hold a pair of backticks.
	syntax.NewSpan("`", "`[^`'\\s]+(?: [^`'\\s]+){0,8}'", asTyped),
	syntax.NewSpan("`", "(?:``([^`]+)``|`([^`\\s](?:[^`]*[^`\\s])?)`)", asCode),
	syntax.NewSpan("*", `\*\*(\pL[^*]*[^\s*])\*\*`, asStrong),
	syntax.NewSpan("<", `<kbd>([^<>]+)</kbd>`, asKey).Anywhere(),
}

func asTyped(match []string) string  { return syntax.Escape(match[0]) }
func asCode(match []string) string   { return syntax.CodeSpan(match[1] + match[2]) }
func asKey(match []string) string    { return "<kbd>" + syntax.Escape(match[1]) + "</kbd>" }
func asStrong(match []string) string { return "**" + syntax.Escape(match[1]) + "**" }

// inline keeps the little Markdown that people also type in plain text.
func inline(text string) string { return syntax.Inline(text, spans) }
