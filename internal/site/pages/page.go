package pages

import (
	"bytes"
	"maps"
	"strconv"
	"strings"

	"relnotes/internal/core/route"
)

// Page is one page of the site. Its parameters' keys are lower case, as Hugo would make them.
type Page struct {
	URL, Layout, Title, Description string
	Params                          params

	// fragments write the page's notes and prose. Params has a marker in the place of each.
	fragments []fragment
}

// marker stands around the number of a fragment. It is a control character,
// which no changelog text can hold once it is decoded.
const marker = "\x02"

func newPage(url, layout, title, description string) *Page {
	return &Page{URL: url, Layout: layout, Title: title, Description: description, Params: params{"root": route.Root(url)}}
}

func (p *Page) with(more params) *Page {
	maps.Copy(p.Params, more)
	return p
}

// html returns the marker that stands for a fragment, or nothing for a nil one.
func (p *Page) html(write fragment) string {
	if write == nil {
		return ""
	}
	p.fragments = append(p.fragments, write)
	return marker + strconv.Itoa(len(p.fragments)-1) + marker
}

// Path returns the file that the page is published as.
func (p *Page) Path() string {
	if strings.HasSuffix(p.URL, "/") {
		return p.URL[1:] + "index.html"
	}
	return p.URL[1:]
}

// Complete writes a rendered page with the fragments in the place of their markers.
func (p *Page) Complete(out *bytes.Buffer, rendered []byte) {
	h := html{out, route.Root(p.URL)}
	p.fill(out, rendered, marker, func(write fragment) { write(h) })
}

func (p *Page) fill(out *bytes.Buffer, text []byte, marker string, place func(fragment)) {
	for i, part := range bytes.Split(text, []byte(marker)) {
		if i%2 == 1 {
			if number, err := strconv.Atoi(string(part)); err == nil && number >= 0 && number < len(p.fragments) {
				place(p.fragments[number])
				continue
			}
		}
		out.Write(part)
	}
}
