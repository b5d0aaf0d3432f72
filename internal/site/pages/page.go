package pages

import (
	"cmp"
	"strings"

	"relnotes/internal/core/route"
)

// Page is one page of the site, as its front matter describes it.
type Page struct {
	Head
	Params Params `json:"params"`
}

// Head is the front matter that Hugo itself reads.
type Head struct {
	Title  string `json:"title"`
	Date   string `json:"date,omitempty"`
	URL    string `json:"url"`
	Layout string `json:"layout"`
}

// Params is what a layout finds in .Params: a pointer to a struct that embeds Frame. Its JSON names are in lower
// case, as Hugo would make them.
type Params interface{ frame() *Frame }

// Frame is what the parts around every page need to know of it.
type Frame struct {
	// Root is the path from the page to the site's root.
	Root    string `json:"root"`
	Project string `json:"project,omitempty"`
	// Menu holds the project's Menu. Hugo has its own use for a param named "menu".
	Menu *Fragment `json:"project_menu,omitempty"`
	Tab  string    `json:"tab,omitempty"`
	Feed string    `json:"feed,omitempty"`
	// OwnSearch is set when the page has a search box, and needs none in its header.
	OwnSearch bool `json:"ownsearch,omitempty"`
	// Unlisted keeps the page from search engines.
	Unlisted bool `json:"unlisted,omitempty"`
}

func (f *Frame) frame() *Frame { return f }

func newPage(url, layout, title string, params Params) *Page {
	params.frame().Root = cmp.Or(params.frame().Root, route.Root(url))
	return &Page{Head{Title: title, URL: url, Layout: layout}, params}
}

// Path returns the file that the page is published as.
func (p *Page) Path() string {
	if strings.HasSuffix(p.URL, "/") {
		return p.URL[1:] + "index.html"
	}
	return p.URL[1:]
}

// Unlisted returns the paths of the pages that are to be kept from search engines.
func Unlisted(pages []*Page) map[string]bool {
	unlisted := map[string]bool{}
	for _, page := range pages {
		unlisted[page.Path()] = page.Params.frame().Unlisted
	}
	return unlisted
}

// Link is a title and an address.
// An address in the site has no leading slash, since a layout puts the root before it.
type Link struct {
	Title string `json:"title"`
	URL   string `json:"url"`
}

func linkTo(title, url string) *Link { return &Link{Title: title, URL: url[1:]} }

// SharedLink is a link into the site that many notes have, such as one to their group.
type SharedLink Link

// Partial implements Repeated.
func (SharedLink) Partial() Partial { return Partial{"link.html", "rendered"} }

// Paging is where a page stands among those of something that is split.
type Paging struct {
	// Number counts from 1.
	Number int      `json:"number"`
	URLs   []string `json:"urls"`
}

// pagingOf returns nil for something that is whole. Its page counts from 0.
func pagingOf(url string, pages, page int) *Paging {
	if pages == 1 {
		return nil
	}
	paging := &Paging{Number: page + 1}
	for other := range pages {
		paging.URLs = append(paging.URLs, route.Paged(url, other)[1:])
	}
	return paging
}
