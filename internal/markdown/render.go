package markdown

import (
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"relnotes/internal/charset"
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

// emphasisParser leaves wildcards alone: the stars of */*, /livez/* and Class<*> open nothing.
type emphasisParser struct{ parser.InlineParser }

func (p emphasisParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, _ := block.PeekLine()
	node := p.InlineParser.Parse(parent, block, context)
	if run, ok := node.(*parser.Delimiter); ok && run.Char == '*' {
		inWord := before < unicode.MaxASCII && !unicode.IsSpace(before) && !strings.ContainsRune(`(["'*_~`, before)
		after := line[run.Length:]
		wildcard := len(after) > 0 && (after[0] == '/' || run.Length == 1 && strings.IndexByte(`.>,)"'-=:]`, after[0]) >= 0)
		if inWord && (run.Length == 1 || before == '/') || wildcard {
			run.CanOpen = false
		}
	}
	return node
}

// strikeParser wants two tildes, so that "~1.2 to ~1.3" is not struck out.
type strikeParser struct{ parser.InlineParser }

func (p strikeParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	if line, _ := block.PeekLine(); len(line) < 2 || line[1] != '~' {
		return nil
	}
	return p.InlineParser.Parse(parent, block, context)
}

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

func isPlain(markdown string) bool {
	return markdown == "" || unicode.IsLetter(rune(markdown[0])) && !strings.ContainsAny(markdown, "\n\\`*_[<&~") && !strings.Contains(markdown, "://")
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

func collapse(text string) string {
	if !strings.ContainsAny(text, "\n\t") && !strings.Contains(text, "  ") {
		return strings.TrimSpace(text)
	}
	return strings.Join(strings.Fields(text), " ")
}

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

// Escape makes text safe between tags and inside a double-quoted attribute.
func Escape(text string) string {
	for i := range len(text) {
		if c := text[i]; c <= '>' && (c == '&' || c == '<' || c == '>' || c == '"') {
			return escaper.Replace(text)
		}
	}
	return text
}

// renderer writes HTML and plain text in one walk.
type renderer struct {
	source, scratch []byte
	html, plain     strings.Builder
	inLink          bool
	hasTags         bool
	openTags        map[string]int
	closers         map[string]int
}

func (r *renderer) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if first, ok := node.(*ast.Text); ok {
			node = r.textRun(first)
		} else if node.Type() == ast.TypeBlock {
			r.block(node)
			r.plain.WriteByte(' ')
		} else {
			r.inline(node)
		}
	}
}

func (r *renderer) wrap(open string, node ast.Node, end string) {
	r.html.WriteString(open)
	r.children(node)
	r.html.WriteString(end)
}

func (r *renderer) block(node ast.Node) {
	switch node := node.(type) {
	case *ast.Paragraph:
		r.wrap("<p>", node, "</p>")
	case *ast.Heading: // inside a note it must not enter the page's outline
		r.wrap("<p><strong>", node, "</strong></p>")
	case *ast.Blockquote:
		r.wrap("<blockquote>", node, "</blockquote>")
	case *ast.List:
		if node.IsOrdered() {
			r.wrap(`<ol start="`+strconv.Itoa(node.Start)+`">`, node, "</ol>")
		} else {
			r.wrap("<ul>", node, "</ul>")
		}
	case *ast.ListItem:
		r.wrap("<li>", node, "</li>")
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		r.html.WriteString("<pre><code>")
		r.literal(strings.TrimRight(string(node.Lines().Value(r.source)), "\n"))
		r.html.WriteString("</code></pre>")
	case *ast.ThematicBreak:
		r.html.WriteString("<hr>")
	case *extast.Table:
		r.wrap("<table>", node, "</table>")
	case *extast.TableHeader, *extast.TableRow:
		r.wrap("<tr>", node, "</tr>")
	case *extast.TableCell:
		if node.Parent().Kind() == extast.KindTableHeader && node.HasChildren() {
			r.wrap("<th>", node, "</th>")
		} else {
			r.wrap("<td>", node, "</td>")
		}
	default:
		r.children(node)
	}
}

func (r *renderer) inline(node ast.Node) {
	switch node := node.(type) {
	case *ast.CodeSpan:
		r.html.WriteString("<code>")
		for part := node.FirstChild(); part != nil; part = part.NextSibling() {
			if part, ok := part.(*ast.Text); ok {
				r.literal(strings.ReplaceAll(string(part.Value(r.source)), "\n", " "))
			}
		}
		r.html.WriteString("</code>")
	case *ast.Emphasis:
		if node.Level == 2 {
			r.wrap("<strong>", node, "</strong>")
		} else {
			r.wrap("<em>", node, "</em>")
		}
	case *extast.Strikethrough:
		r.wrap("<del>", node, "</del>")
	case *ast.Link:
		r.link(unescape(string(node.Destination)), node, "")
	case *ast.Image: // a link, as the site loads nothing from another host
		r.link(unescape(string(node.Destination)), node, "Image: ")
	case *ast.AutoLink:
		if label := string(node.Label(r.source)); Web(label) {
			r.prose(label)
		} else {
			r.literal("<" + label + ">")
		}
	case *ast.RawHTML:
		r.tag(string(node.Segments.Value(r.source)))
	default:
		r.children(node)
	}
}

func (r *renderer) link(address string, node ast.Node, prefix string) {
	open := openLink(address)
	if open == "" || r.inLink {
		r.children(node)
		return
	}
	r.inLink = true
	r.html.WriteString(open + prefix)
	if r.children(node); !node.HasChildren() {
		r.literal(address)
	}
	r.html.WriteString("</a>")
	r.inLink = false
}

// openLink returns the opening tag for an address, or nothing for one that must not be followed.
func openLink(address string) string {
	scheme, _, hasScheme := strings.Cut(address, ":")
	switch {
	case Web(address) && !strings.ContainsFunc(address, needsEscape):
		return `<a href="` + address + `">`
	case Web(address), strings.EqualFold(scheme, "mailto"):
		return `<a href="` + Escape(string(util.URLEscape([]byte(address), false))) + `">`
	case address == "", hasScheme && !strings.ContainsAny(scheme, "/#?"):
		return ""
	}
	return LocalLink + Escape(address) + `">`
}

func needsEscape(r rune) bool {
	return r < '-' || r > 'z' || r == '<' || r == '>' || r >= '[' && r <= '^' || r == '`'
}

// textRun writes adjacent text nodes as one, since goldmark cuts text at every
// character that might have been markup. It returns the last of them.
func (r *renderer) textRun(node *ast.Text) ast.Node {
	run := r.scratch[:0]
	for {
		run = append(run, node.Segment.Value(r.source)...)
		if node.SoftLineBreak() || node.HardLineBreak() {
			run = append(run, ' ')
		}
		next, ok := node.NextSibling().(*ast.Text)
		if !ok || node.HardLineBreak() {
			break
		}
		node = next
	}
	r.scratch = run
	r.prose(unescape(string(run)))
	if node.HardLineBreak() {
		r.html.WriteString("<br>")
	}
	return node
}

var bareURL = regexp.MustCompile(`https?://[\w-][!#-;=?-_a-z~]*[\w/#=&-]`)

// prose writes text with its bare URLs linked.
func (r *renderer) prose(text string) {
	for !r.inLink && r.openTags["a"] == 0 && strings.Contains(text, "://") {
		span := bareURL.FindStringIndex(text)
		if span == nil {
			break
		}
		address := text[span[0]:span[1]]
		r.literal(text[:span[0]])
		r.html.WriteString(openLink(address))
		r.literal(address)
		r.html.WriteString("</a>")
		text = text[span[1]:]
	}
	r.literal(text)
}

func (r *renderer) literal(text string) {
	r.plain.WriteString(text)
	r.html.WriteString(Escape(text))
}

var (
	escapes     = regexp.MustCompile(`\\[[:punct:]]|&#?\w{1,32};`)
	windowsPath = regexp.MustCompile(`\w:\\|\\[A-Za-z]+\\`)
)

// unescape resolves backslash escapes and entities. In text that holds a
// Windows path the backslashes are meant, and stay.
func unescape(text string) string {
	if !strings.ContainsAny(text, `\&`) {
		return text
	}
	keepBackslashes := windowsPath.MatchString(text)
	return escapes.ReplaceAllStringFunc(text, func(escape string) string {
		switch {
		case escape[0] == '&':
			return charset.Clean(html.UnescapeString(escape))
		case keepBackslashes:
			return escape
		}
		return escape[1:]
	})
}
