package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"relnotes/internal/core/model"
	"relnotes/internal/input/charset"
)

func (r *renderer) isInLink() bool { return r.inLink || r.openTags["a"] > 0 }

func (r *renderer) link(address string, node ast.Node, prefix string) {
	open := openLink(address)
	if node.Kind() == ast.KindLink {
		open = r.openLinkOrMedia(address)
	}
	if open == "" || r.inLink {
		r.children(node)
		return
	}
	r.inLink = true
	r.html.WriteString(open + prefix)
	r.children(node)
	if !node.HasChildren() {
		r.literal(address)
	}
	r.html.WriteString("</a>")
	r.inLink = false
}

// autoLink writes an address that stands bare, or in angle brackets.
func (r *renderer) autoLink(node *ast.AutoLink) {
	typed := string(node.Label(r.source))
	if r.rich {
		typed = unescape(typed)
	}
	address := typed
	switch {
	case Web(typed):
	case node.Protocol != nil:
		address = "http://" + typed
	case r.rich && node.AutoLinkType == ast.AutoLinkEmail && mailAddress.MatchString(typed):
		address = "mailto:" + typed
	default:
		r.literal("<" + typed + ">")
		return
	}
	r.address(typed, address)
}

func (r *renderer) address(typed, address string) {
	if r.isInLink() {
		r.literal(typed)
		return
	}
	r.html.WriteString(openLink(address))
	r.literal(typed)
	r.html.WriteString("</a>")
}

// openLinkOrMedia points a link to a local image or video at the site's copy of it.
func (r *renderer) openLinkOrMedia(address string) string {
	open := openLink(address)
	if !strings.HasPrefix(open, LocalLink) || !model.IsMediaName(address) {
		return open
	}
	if media := r.find(address); media != nil {
		return `<a href="` + Escape(media.URL) + `">`
	}
	return open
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

var bareURL = regexp.MustCompile(`https?://[\w-][!#-;=?-_a-z~]*[\w/#=&-]`)

// prose writes text, and links the addresses that GFM leaves alone because no space precedes them,
// as after a quotation mark or in Chinese.
func (r *renderer) prose(text string) {
	for !r.isInLink() && strings.Contains(text, "://") {
		span := bareURL.FindStringIndex(text)
		if span == nil {
			break
		}
		address := text[span[0]:span[1]]
		r.withAdvisories(text[:span[0]])
		r.address(address, address)
		text = text[span[1]:]
	}
	r.withAdvisories(text)
}

// withAdvisories writes text in which each CVE and GHSA id is a link.
func (r *renderer) withAdvisories(text string) {
	done := 0
	for _, span := range model.AdvisorySpans(text) {
		typed := text[span[0]:span[1]]
		r.literal(text[done:span[0]])
		r.address(typed, model.AdvisoryURL(typed))
		done = span[1]
	}
	r.literal(text[done:])
}
