package pages

import (
	"bytes"
	"strings"

	"relnotes/internal/input/markdown"
)

// html writes markup for one page.
type html struct {
	*bytes.Buffer
	// root is the path from the page to the site's root, or anyRoot.
	root string
}

// anyRoot is the root of HTML that several pages will hold. It is a control
// character, which no changelog text can hold once it is decoded.
const anyRoot = "\x01"

// fragment writes a part of a page. Nil stands for an empty one.
type fragment func(html)

// each returns a fragment that writes every item.
func each[T any](items []T, write func(html, T)) fragment {
	if len(items) == 0 {
		return nil
	}
	return func(h html) {
		for _, item := range items {
			write(h, item)
		}
	}
}

func (h html) raw(parts ...string) {
	for _, part := range parts {
		h.WriteString(part)
	}
}

// shared writes HTML that was written with anyRoot.
func (h html) shared(text string) {
	for end := strings.IndexByte(text, anyRoot[0]); end >= 0; end = strings.IndexByte(text, anyRoot[0]) {
		h.raw(text[:end], h.root)
		text = text[end+1:]
	}
	h.WriteString(text)
}

// href writes an address as the value of an attribute. One that starts with a slash is in the site.
func (h html) href(address string) {
	address, inSite := strings.CutPrefix(address, "/")
	if inSite {
		h.WriteString(h.root)
	}
	h.WriteString(markdown.Escape(address))
}

func (h html) openLink(address string) {
	h.WriteString(`<a href="`)
	h.href(address)
	h.WriteString(`">`)
}

// link writes a link, or only its label if it has no address.
func (h html) link(address string, label ...string) {
	if address != "" {
		h.openLink(address)
	}
	for _, part := range label {
		h.WriteString(markdown.Escape(part))
	}
	if address != "" {
		h.WriteString("</a>")
	}
}
