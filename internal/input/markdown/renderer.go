package markdown

import (
	"regexp"
	"strconv"
	"strings"

	emojiast "github.com/yuin/goldmark-emoji/ast"
	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
)

// renderer writes HTML and plain text in one walk.
type renderer struct {
	Options
	footnoteState
	// rich is set when the extensions apply.
	rich            bool
	source, scratch []byte
	html, plain     strings.Builder
	inLink, inCell  bool
	hasTags         bool
	openTags        map[string]int
	closers         map[string]int
	// awaitsSource is set inside a <video> that has not named its file yet.
	awaitsSource bool
}

func (r *renderer) children(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if first, ok := node.(*ast.Text); ok {
			node = r.textRun(first)
		} else if node.Type() == ast.TypeBlock {
			r.block(node)
			r.plain.WriteByte(gapAfter(node))
		} else {
			r.inline(node)
		}
	}
}

// gapAfter returns what ends a block in plain text. A table has a line for each row.
func gapAfter(block ast.Node) byte {
	if block.Kind() == extast.KindTableCell {
		return ' '
	}
	return '\n'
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
		r.quote(node)
	case *alertNode:
		r.alert(node)
	case *extast.FootnoteList:
		r.gatherFootnotes(node)
	case *ast.List:
		if node.IsOrdered() {
			r.wrap(`<ol start="`+strconv.Itoa(node.Start)+`">`, node, "</ol>")
		} else {
			r.wrap("<ul>", node, "</ul>")
		}
	case *ast.ListItem:
		r.wrap("<li>", node, "</li>")
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		r.code(node)
	case *ast.ThematicBreak:
		r.html.WriteString("<hr>")
	case *extast.Table:
		r.wrap("<table>", node, "</table>")
	case *extast.TableHeader, *extast.TableRow:
		r.wrap("<tr>", node, "</tr>")
	case *extast.TableCell:
		r.cell(node)
	default:
		r.children(node)
	}
}

// languageName finds "js" in the info strings "js", "js,ignore", "{.js}" and "js{1,3} title=a.js".
var languageName = regexp.MustCompile(`[\w+#-]{1,30}`)

// code only names a block's language. The site highlights it, so the commands that make no pages are spared that.
func (r *renderer) code(node ast.Node) {
	open := "<pre><code>"
	if fenced, ok := node.(*ast.FencedCodeBlock); ok {
		if name := languageName.Find(fenced.Language(r.source)); name != nil {
			open = `<pre><code class="language-` + strings.ToLower(string(name)) + `">`
		}
	}
	r.html.WriteString(open)
	code := strings.TrimRight(string(node.Lines().Value(r.source)), "\n")
	r.html.WriteString(Escape(code))
	r.plain.WriteString(strings.ReplaceAll("\n"+code, "\n", "\n"+codeSign))
	r.html.WriteString("</code></pre>")
}

func (r *renderer) inline(node ast.Node) {
	switch node := node.(type) {
	case *ast.CodeSpan:
		r.html.WriteString("<code>")
		for part := node.FirstChild(); part != nil; part = part.NextSibling() {
			if part, ok := part.(*ast.Text); ok {
				code := strings.ReplaceAll(string(part.Value(r.source)), "\n", " ")
				if r.inCell { // goldmark's own pass for this takes quadratic time.
					code = strings.ReplaceAll(code, `\|`, "|")
				}
				r.withAdvisories(code)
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
	case *ast.Image:
		r.image(node)
	case *ast.AutoLink:
		r.autoLink(node)
	case *emojiast.Emoji:
		r.literal(string(node.Value.Unicode))
	case *extast.TaskCheckBox:
		r.task(node)
	case *extast.FootnoteLink:
		r.footnoteMark(node)
	case *ast.RawHTML:
		r.tag(string(node.Segments.Value(r.source)))
	default:
		r.children(node)
	}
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
		r.plain.WriteByte('\n')
	}
	return node
}

func (r *renderer) literal(text string) {
	r.plain.WriteString(text)
	r.html.WriteString(Escape(text))
}
