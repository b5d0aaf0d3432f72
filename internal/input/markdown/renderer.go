package markdown

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"relnotes/internal/input/charset"
)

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
	case Web(address) && needsEscape.Index(address) < 0:
		return `<a href="` + address + `">`
	case Web(address), strings.EqualFold(scheme, "mailto"):
		return `<a href="` + Escape(string(util.URLEscape([]byte(address), false))) + `">`
	case address == "", hasScheme && !strings.ContainsAny(scheme, "/#?"):
		return ""
	}
	return LocalLink + Escape(address) + `">`
}

var needsEscape = charset.SetWhere(func(c byte) bool {
	return c < '-' || c > 'z' || c == '<' || c == '>' || c >= '[' && c <= '^' || c == '`'
})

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
