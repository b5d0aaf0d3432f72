package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// alertType is one of GitHub's five, or foldType.
type alertType struct {
	name, english string
	warns         bool
}

var (
	noteType      = alertType{"note", "Note", false}
	tipType       = alertType{"tip", "Tip", false}
	importantType = alertType{"important", "Important", true}
	warningType   = alertType{"warning", "Warning", true}
	cautionType   = alertType{"caution", "Caution", true}
	foldType      = alertType{name: "details"}
)

// alertTypes gives the type that each word of GitHub, Docusaurus, VitePress, Starlight and Sphinx stands for.
var alertTypes = map[string]alertType{
	"note": noteType, "info": noteType, "seealso": noteType,
	"tip": tipType, "hint": tipType, "success": tipType,
	"important": importantType,
	"warning":   warningType, "attention": warningType,
	"caution": cautionType, "danger": cautionType, "error": cautionType,
	"details": foldType,
}

var (
	// Both have two groups: the type's word, and a title.
	alertMarker     = regexp.MustCompile(`^\[!([A-Za-z]+)\](?:\s+(.*\S))?\s*$`)
	containerOpener = regexp.MustCompile(`^ *:{3,} *\{?([A-Za-z]+)\}?(?:\{[^{}]*\}|\[(.*)\]|\s+(.*\S))?\s*$`)
	containerCloser = regexp.MustCompile(`^ *:{3,}\s*$`)
	// warningStart also knows "> **Warning**", which GitHub had before its alerts.
	warningStart = regexp.MustCompile(`^(?:> *\[!(\w+)\]|> *\*\*(\w+):?\*\*|:{3,} *\{?(\w+))`)
)

// IsAlertType reports whether a word in lower case, such as "tip", opens a box after ":::".
func IsAlertType(word string) bool { return alertTypes[word].name != "" }

// IsWarning reports whether a text opens with an alert that warns, such as "> [!WARNING]" or ":::caution".
func IsWarning(markdown string) bool {
	if !strings.HasPrefix(markdown, ">") && !strings.HasPrefix(markdown, ":::") {
		return false
	}
	match := warningStart.FindStringSubmatch(markdown)
	return match != nil && alertTypes[strings.ToLower(match[1]+match[2]+match[3])].warns
}

// alertNode is a box of text. Its first child is the paragraph that holds its title, which may be empty.
type alertNode struct {
	ast.BaseBlock
	alertType
}

var alertKind = ast.NewNodeKind("Alert")

func (*alertNode) Kind() ast.NodeKind              { return alertKind }
func (n *alertNode) Dump(source []byte, depth int) { ast.DumpHelper(n, source, depth, nil, nil) }

// newAlert returns the alert that a line opens, or nil.
func newAlert(pattern *regexp.Regexp, line text.Segment, source []byte) *alertNode {
	typed := source[line.Start:line.Stop]
	spans := pattern.FindSubmatchIndex(typed)
	if spans == nil {
		return nil
	}
	found, known := alertTypes[string(bytes.ToLower(typed[spans[2]:spans[3]]))]
	if !known {
		return nil
	}
	title := ast.NewTextBlock()
	for span := range slices.Chunk(spans[4:], 2) {
		if span[0] < span[1] {
			title.Lines().Append(text.NewSegment(line.Start+span[0], line.Start+span[1]))
		}
	}
	alert := &alertNode{alertType: found}
	alert.AppendChild(alert, title)
	return alert
}

// alertTransformer puts an empty alert in the place of the "[!NOTE]" that opens a quote. The renderer
// then takes the rest of the quote for its body.
type alertTransformer struct{}

func (alertTransformer) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	quote, lines := paragraph.Parent(), paragraph.Lines()
	if quote.Kind() != ast.KindBlockquote || quote.FirstChild() != paragraph || lines.Len() == 0 {
		return
	}
	alert := newAlert(alertMarker, lines.At(0), reader.Source())
	if alert == nil {
		return
	}
	quote.SetAttributeString(alertKind.String(), alert)
	quote.InsertBefore(quote, paragraph, alert)
	lines.SetSliced(1, lines.Len())
	if lines.Len() == 0 {
		quote.RemoveChild(quote, paragraph)
	}
}

// containerParser reads an alert from ":::tip" to ":::".
type containerParser struct{}

// maxOpenBlocks keeps time linear: goldmark asks every open block about every line.
const maxOpenBlocks = 16

func (containerParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if len(context.OpenedBlocks()) > maxOpenBlocks {
		return nil, parser.NoChildren
	}
	_, line := reader.PeekLine()
	alert := newAlert(containerOpener, line, reader.Source())
	if alert == nil {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return alert, parser.HasChildren
}

func (containerParser) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	line, _ := reader.PeekLine()
	if !containerCloser.Match(line) || !ownsCloser(node, context) {
		return parser.Continue | parser.HasChildren
	}
	reader.AdvanceToEOL()
	return parser.Close
}

// ownsCloser reports whether no container or code fence is open inside node.
func ownsCloser(node ast.Node, context parser.Context) bool {
	for _, open := range slices.Backward(context.OpenedBlocks()) {
		if kind := open.Node.Kind(); kind == alertKind || kind == ast.KindFencedCodeBlock {
			return open.Node == node
		}
	}
	return false
}

func (containerParser) Trigger() []byte                             { return []byte{':'} }
func (containerParser) Close(ast.Node, text.Reader, parser.Context) {}
func (containerParser) CanInterruptParagraph() bool                 { return true }
func (containerParser) CanAcceptIndentedLine() bool                 { return false }

func (r *renderer) quote(quote *ast.Blockquote) {
	marked, _ := quote.AttributeString(alertKind.String())
	alert, isAlert := marked.(*alertNode)
	if !isAlert {
		r.wrap("<blockquote>", quote, "</blockquote>")
		return
	}
	for alert.NextSibling() != nil {
		alert.AppendChild(alert, alert.NextSibling())
	}
	r.alert(alert)
}

func (r *renderer) alert(alert *alertNode) {
	title := alert.FirstChild()
	alert.RemoveChild(alert, title)
	if alert.alertType == foldType {
		r.html.WriteString("<details>")
		if title.HasChildren() {
			r.wrap("<summary>", title, "</summary>")
		}
		r.plain.WriteByte(' ')
		r.wrap("", alert, "</details>")
		return
	}
	r.html.WriteString(`<div class="alert alert-` + alert.name + `" role="note"><p class="alert-title">`)
	r.html.WriteString(label("alert_"+alert.name, alert.english))
	if title.HasChildren() {
		r.wrap(" · ", title, "")
	}
	r.plain.WriteByte(' ')
	r.wrap("</p>", alert, "</div>")
}
