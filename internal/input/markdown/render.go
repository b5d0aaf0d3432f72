package markdown

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"relnotes/internal/input/charset"
)

// LocalLink opens a link whose address is relative to the source file. Only
// the whole site knows where that leads, so the page builder finishes it.
const LocalLink = `<a data-local="`

// There is no HTML block parser: a line that starts with <textarea> or
// <script> is a paragraph like any other, and each tag is judged on its own.
var fragmentParser = parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	),
	parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 100),
		util.Prioritized(parser.NewLinkParser(), 200),
		util.Prioritized(parser.NewAutoLinkParser(), 300),
		util.Prioritized(parser.NewRawHTMLParser(), 400),
		util.Prioritized(emphasisParser{parser.NewEmphasisParser()}, 500),
		util.Prioritized(strikeParser{extension.NewStrikethroughParser()}, 500),
	),
	parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
	parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
)

// Some of goldmark's inline parsing is quadratic in the number of openers. No
// real paragraph has this many; one that does is shown as typed.
const maxOpeners = 2000

var markerGap = regexp.MustCompile(`(?m)^( *[-*+]) {4,}(?:[-*] )?`)

// Render returns Markdown as safe HTML and as plain text on one line. A lone
// paragraph comes without its <p>.
func Render(markdown string) (safeHTML, plain string) {
	if isPlain(markdown) {
		plain = collapse(markdown)
		return Escape(plain), plain
	}
	if overgrown(markdown) {
		return "<pre>" + Escape(markdown) + "</pre>", collapse(markdown)
	}
	if strings.Contains(markdown, "    ") && !strings.Contains(markdown, "```") {
		markdown = markerGap.ReplaceAllString(markdown, "$1 ") // the gap would turn prose into code
	}
	r := renderer{source: []byte(markdown)}
	r.html.Grow(len(markdown) + 64)
	r.plain.Grow(len(markdown))
	document := fragmentParser.Parse(text.NewReader(r.source))
	if only := document.FirstChild(); document.ChildCount() == 1 && only.Kind() == ast.KindParagraph {
		r.children(only)
	} else {
		r.children(document)
	}
	if r.hasTags {
		return sanitise(r.html.String()), collapse(r.plain.String())
	}
	return r.html.String(), collapse(r.plain.String())
}

// Plain returns Markdown as plain text on one line.
func Plain(markdown string) string {
	_, plain := Render(markdown)
	return plain
}

var markup = charset.SetOf("\n\\`*_[<&~")

func isPlain(markdown string) bool {
	return markdown == "" || unicode.IsLetter(rune(markdown[0])) && markup.Index(markdown) < 0 && !strings.Contains(markdown, "://")
}

func overgrown(markdown string) bool {
	if len(markdown) < maxOpeners {
		return false
	}
	for paragraph := range strings.SplitSeq(markdown, "\n\n") {
		openers := 0
		for _, opener := range []string{"[", "*", "_", "<", "`", "~", "|"} {
			openers = max(openers, strings.Count(paragraph, opener))
		}
		if openers > maxOpeners && strings.Count(paragraph, "\n- ")+strings.Count(paragraph, "\n* ") < openers/20 {
			return true
		}
	}
	return false
}
