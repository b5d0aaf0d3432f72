package markdown

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"relnotes/internal/core/model"
	"relnotes/internal/input/charset"
)

// LocalLink opens a link whose address is relative to the source file. Only
// the whole site knows where that leads, so the page builder finishes it.
const LocalLink = `<a data-local="`

// Options say what a text cannot know of itself.
type Options struct {
	// ID tells the text's footnotes from those of the other texts on a page.
	ID string
	// Media returns the image or video at an address, or nil if it is to stay a link.
	Media func(address string) *model.Media
}

// newParser has no HTML block parser: a line that starts with <textarea> or
// <script> is a paragraph like any other, and each tag is judged on its own.
func newParser(extensions ...parser.Option) parser.Parser {
	basics := []parser.Option{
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
	}
	return parser.NewParser(slices.Concat(basics, extensions)...)
}

var (
	basicParser = newParser()
	richParser  = sync.OnceValue(func() parser.Parser { return newParser(richExtensions()...) })
)

// Render returns Markdown as safe HTML and as plain text on one line. A lone
// paragraph comes without its <p>.
func Render(markdown string) (safeHTML, plain string) {
	text := Options{}.Render(markdown)
	return text.HTML, text.Plain
}

// Render is like the function of that name, and also shows images and videos.
func (o Options) Render(markdown string) model.Text {
	r := renderer{Options: o, rich: mayBeRich(markdown)}
	text := model.Text{Markdown: markdown}
	text.HTML, text.Plain = r.render(markdown)
	text.Lines = linesOf(r.plain.String())
	return text
}

// Plain returns Markdown as plain text on one line, with emoji codes and the other extensions left
// as typed. Anchors are made from it, so its result can never change.
func Plain(markdown string) string {
	var r renderer
	_, plain := r.render(withoutFolds(markdown))
	return plain
}

// markerGap is a gap after a list marker that is so wide that it would turn prose into code.
var markerGap = regexp.MustCompile(`(?m)^( *[-*+]) {4,}(?:[-*] )?`)

func (r *renderer) render(markdown string) (safeHTML, plain string) {
	if !r.rich && isPlain(markdown) {
		plain = collapse(markdown)
		return Escape(plain), plain
	}
	if overgrown(markdown) {
		return "<pre>" + Escape(markdown) + "</pre>", collapse(markdown)
	}
	if strings.Contains(markdown, "    ") && !strings.Contains(markdown, "```") {
		markdown = markerGap.ReplaceAllString(markdown, "$1 ")
	}
	chosen := basicParser
	if r.rich {
		chosen = richParser()
		markdown = keepSurplusCells(markdown)
	}
	r.source = []byte(markdown)
	r.html.Grow(2 * len(markdown))
	r.plain.Grow(len(markdown))
	r.document(chosen.Parse(text.NewReader(r.source)))
	if r.hasTags {
		return sanitise(r.html.String()), collapse(r.plain.String())
	}
	return r.html.String(), collapse(r.plain.String())
}

func (r *renderer) document(document ast.Node) {
	if only := document.FirstChild(); document.ChildCount() == 1 && only.Kind() == ast.KindParagraph {
		r.children(only)
		return
	}
	r.children(document)
	r.footnotes()
}

var markup = charset.SetOf("\n\\`*_[<&~")

func isPlain(markdown string) bool {
	if markdown == "" {
		return true
	}
	isWords := unicode.IsLetter(rune(markdown[0])) && markup.Index(markdown) < 0
	return isWords && !strings.Contains(markdown, "://") && model.AdvisorySpans(markdown) == nil
}

const (
	// Some of goldmark's inline parsing is quadratic in the number of openers. No
	// real paragraph has this many; one that does is shown as typed.
	maxOpeners = 2000
	// A tight list looks like one paragraph, but each of its items is parsed alone.
	maxOpenersInItem = 20
)

func overgrown(markdown string) bool {
	if len(markdown) < maxOpeners {
		return false
	}
	for paragraph := range strings.SplitSeq(markdown, "\n\n") {
		if isPlainTable(paragraph) {
			continue
		}
		openers := 0
		for _, opener := range []string{"[", "*", "_", "<", "`", "~", "|"} {
			openers = max(openers, strings.Count(paragraph, opener))
		}
		items := strings.Count(paragraph, "\n- ") + strings.Count(paragraph, "\n* ")
		if openers > maxOpeners && items < openers/maxOpenersInItem {
			return true
		}
	}
	return false
}
