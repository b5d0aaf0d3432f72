package markdown

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"relnotes/internal/input/charset"
)

var (
	inlineTags = strings.Fields("a b strong i em code kbd samp tt var sub sup del s ins u mark small span")
	blockTags  = strings.Fields("p div pre blockquote ul ol li dl dt dd table thead tbody tr th td")
	// These two lists count only with the extensions. A wrapper's own tags are dropped.
	foldTags      = strings.Fields("details summary figure figcaption")
	mediaWrappers = strings.Fields("video picture")
	closingTag    = regexp.MustCompile(`</([A-Za-z]+)\s*>`)
)

var policy = func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	p.AllowElements(slices.Concat(inlineTags, blockTags, foldTags, []string{"br", "hr"})...)
	p.AllowNoAttrs().OnElements(foldTags...)
	p.AllowURLSchemes("http", "https", "mailto")
	p.AllowRelativeURLs(true)
	// No attribute is copied from a raw tag, so all of these are the renderer's own.
	p.AllowAttrs("class", "id", "role", "aria-label", "data-label").Globally()
	p.AllowAttrs("href", "data-local").OnElements("a")
	p.AllowAttrs("start", "value").Matching(bluemonday.Integer).OnElements("ol", "li")
	p.AllowAttrs("src", "width", "height", "alt", "title", "loading").OnElements("img")
	p.AllowAttrs("src", "width", "height", "title", "controls", "playsinline", "preload").OnElements("video")
	p.AllowAttrs("type", "disabled", "checked").OnElements("input")
	p.AllowAttrs("open").OnElements("details")
	return p
}()

// tag writes one raw tag. It counts as HTML only if it is a harmless element
// and is closed in the same text. Anything else, such as <pod-name>, List<T>
// or <script>, stays visible as typed.
func (r *renderer) tag(raw string) {
	tokens := html.NewTokenizer(strings.NewReader(raw))
	tokens.Next()
	token := tokens.Token()
	if r.openTags == nil {
		r.openTags, r.closers = map[string]int{}, map[string]int{}
		for _, match := range closingTag.FindAllSubmatch(r.source, -1) {
			r.closers[strings.ToLower(string(match[1]))]++
		}
	}
	understood := false
	switch token.Type {
	case html.StartTagToken, html.SelfClosingTagToken:
		understood = r.voidTag(token) || r.startTag(token)
	case html.CommentToken:
		if strings.HasPrefix(raw, "<!--") {
			return
		}
	case html.EndTagToken:
		understood = r.endTag(token.Data)
	}
	if !understood {
		r.literal(raw)
		return
	}
	if token.Data == "td" || token.Data == "th" {
		r.plain.WriteByte(' ')
	} else if r.isBlock(token.Data) || token.Data == "br" {
		r.plain.WriteByte('\n')
	}
}

func (r *renderer) isBlock(name string) bool {
	return slices.Contains(blockTags, name) || r.rich && slices.Contains(foldTags, name)
}

// voidTag writes a tag that needs no closing, and reports whether it is one.
func (r *renderer) voidTag(token html.Token) bool {
	switch {
	case token.Data == "br":
		r.html.WriteString("<br>")
		return true
	case token.Data == "img" && (r.rich || attribute(token, "alt") != ""):
		return r.rawPicture(pictureOf(token))
	case token.Data == "video" && r.rich && token.Type == html.SelfClosingTagToken:
		return r.rawPicture(pictureOf(token))
	case token.Data == "source" && r.awaitsSource:
		r.awaitsSource = false
		return r.rawPicture(pictureOf(token))
	}
	// Further sources are other encodings of the same picture.
	return token.Data == "source" && r.openTags["video"]+r.openTags["picture"] > 0
}

func pictureOf(token html.Token) picture {
	// A width that is no small number of pixels, such as "50%", is left to the style sheet.
	const widthBits = 16
	width, err := strconv.ParseUint(strings.TrimSuffix(attribute(token, "width"), "px"), 10, widthBits)
	if err != nil {
		width = 0
	}
	return picture{
		address: attribute(token, "src"), alt: attribute(token, "alt"), title: attribute(token, "title"),
		width: int(width), video: token.Data != "img",
	}
}

func (r *renderer) startTag(token html.Token) bool {
	name := token.Data
	wraps := r.rich && slices.Contains(mediaWrappers, name)
	known := wraps || r.isBlock(name) || slices.Contains(inlineTags, name)
	if !known || r.closers[name] == 0 {
		return false
	}
	r.closers[name]--
	r.openTags[name]++
	r.hasTags = true
	switch {
	case name == "video":
		r.awaitsSource = !r.rawPicture(pictureOf(token))
	case wraps:
	case name == "a":
		r.html.WriteString(r.openLinkOrMedia(attribute(token, "href")))
	case name == "details" && slices.ContainsFunc(token.Attr, func(a html.Attribute) bool { return a.Key == "open" }):
		r.html.WriteString("<details open>")
	default:
		r.html.WriteString("<" + name + ">")
	}
	return true
}

func (r *renderer) endTag(name string) bool {
	if r.openTags[name] == 0 {
		return false
	}
	r.openTags[name]--
	if slices.Contains(mediaWrappers, name) {
		r.awaitsSource = false
	} else {
		r.html.WriteString("</" + name + ">")
	}
	return true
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
	around := &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
	nodes, err := html.ParseFragment(strings.NewReader(fragment), around)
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
