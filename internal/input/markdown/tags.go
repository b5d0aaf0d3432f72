package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"relnotes/internal/input/charset"
)

var (
	inlineTags = strings.Fields("a b strong i em code kbd samp tt var sub sup del s ins u mark small span")
	blockTags  = strings.Fields("p div pre blockquote ul ol li dl dt dd table thead tbody tr th td")
	closingTag = regexp.MustCompile(`</([A-Za-z]+)\s*>`)
)

var policy = func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowElements(slices.Concat(inlineTags, blockTags, []string{"br", "hr"})...)
	p.AllowURLSchemes("http", "https", "mailto")
	p.AllowAttrs("href", "data-local").OnElements("a")
	p.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	return p
}()

// tag writes one raw tag. It counts as HTML only if it is a harmless element
// and is closed in the same text. Anything else, such as <pod-name>, List<T>
// or <script>, stays visible as typed.
func (r *renderer) tag(raw string) {
	tokens := html.NewTokenizer(strings.NewReader(raw))
	kind := tokens.Next()
	token := tokens.Token()
	name := token.Data
	opening := kind == html.StartTagToken || kind == html.SelfClosingTagToken
	if r.openTags == nil {
		r.openTags, r.closers = map[string]int{}, map[string]int{}
		for _, match := range closingTag.FindAllSubmatch(r.source, -1) {
			r.closers[strings.ToLower(string(match[1]))]++
		}
	}
	block := slices.Contains(blockTags, name)
	switch {
	case opening && name == "br":
		r.html.WriteString("<br>")
		r.plain.WriteByte(' ')
		return
	case opening && name == "img" && attribute(token, "alt") != "" && openLink(attribute(token, "src")) != "":
		r.html.WriteString(openLink(attribute(token, "src")) + "Image: ")
		r.literal(attribute(token, "alt"))
		r.html.WriteString("</a>")
	case opening && r.closers[name] > 0 && (block || slices.Contains(inlineTags, name)):
		r.closers[name]--
		r.openTags[name]++
		if name == "a" {
			r.html.WriteString(openLink(attribute(token, "href")))
		} else {
			r.html.WriteString("<" + name + ">")
		}
	case kind == html.EndTagToken && r.openTags[name] > 0:
		r.openTags[name]--
		r.html.WriteString("</" + name + ">")
	default:
		r.literal(raw)
		return
	}
	r.hasTags = true
	if block {
		r.plain.WriteByte(' ')
	}
}

func attribute(token html.Token, name string) string {
	for _, attr := range token.Attr {
		if attr.Key == name {
			return charset.Clean(strings.TrimSpace(attr.Val))
		}
	}
	return ""
}

// sanitise balances the tags, so that no text can close an element of the
// page around it, and then lets bluemonday have the last word.
func sanitise(fragment string) string {
	nodes, err := html.ParseFragment(strings.NewReader(fragment), &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
	if err != nil {
		return bluemonday.StrictPolicy().Sanitize(fragment)
	}
	var balanced strings.Builder
	for _, node := range nodes {
		dropStrayItems(node, false)
		_ = html.Render(&balanced, node) // writing to a strings.Builder cannot fail
	}
	return strings.ReplaceAll(policy.Sanitize(balanced.String()), "<p></p>", "")
}

// dropStrayItems turns an <li> outside any list into a <div>: on the page it would end the note's own <li>.
func dropStrayItems(node *html.Node, inList bool) {
	if node.DataAtom == atom.Li && !inList {
		node.DataAtom, node.Data = atom.Div, "div"
	}
	for child := range node.ChildNodes() {
		dropStrayItems(child, node.DataAtom == atom.Ul || node.DataAtom == atom.Ol)
	}
}
