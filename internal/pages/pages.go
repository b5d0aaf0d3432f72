// Package pages turns projects into front-mattered pages for Hugo.
package pages

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"strconv"
	"strings"

	"relnotes/internal/asset"
	"relnotes/internal/export"
	"relnotes/internal/model"
	"relnotes/internal/parallel"
	"relnotes/internal/route"
)

// Page is one page of the site. Its parameters' keys are lower case, as Hugo would make them.
type Page struct {
	URL, Layout, Title, Description string
	Params                          params

	// fragments holds the page's notes and prose as finished HTML, in pieces.
	// Params has a marker in the place of each.
	fragments [][]string
}

type params map[string]any

// These are control characters, which no changelog text can hold once it is decoded.
const (
	marker   = "\x02" // around the number of a fragment
	siteRoot = "\x01" // in a fragment's link, for the path from the page to the site's root
)

func newPage(url, layout, title, description string) *Page {
	return &Page{URL: url, Layout: layout, Title: title, Description: description, Params: params{"root": route.Root(url)}}
}

func (p *Page) with(more params) *Page {
	maps.Copy(p.Params, more)
	return p
}

// tabs gives the tab that a layout's pages are under, where that is not the layout's own.
var tabs = map[string]string{"release": "project", "group": "groups"}

// Unlisted returns the paths of the pages that are to be kept from search engines.
func Unlisted(pages []*Page) map[string]bool {
	unlisted := map[string]bool{}
	for _, page := range pages {
		unlisted[page.Path()] = page.Params["unlisted"] == true
	}
	return unlisted
}

// html returns the marker that stands for some finished HTML, or nothing if there is none.
func (p *Page) html(pieces ...string) string {
	if len(pieces) == 0 {
		return ""
	}
	p.fragments = append(p.fragments, pieces)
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
	p.fill(out, rendered, marker, p.writeFragment)
}

func (p *Page) fill(out *bytes.Buffer, text []byte, marker string, write func(*bytes.Buffer, []string)) {
	for i, part := range bytes.Split(text, []byte(marker)) {
		if number, err := strconv.Atoi(string(part[:min(len(part), 8)])); i%2 == 1 && err == nil && number < len(p.fragments) {
			write(out, p.fragments[number])
		} else {
			out.Write(part)
		}
	}
}

// writeFragment makes the links into the site relative.
func (p *Page) writeFragment(out *bytes.Buffer, pieces []string) {
	root := route.Root(p.URL)
	for _, piece := range pieces {
		for found := true; found; {
			var before string
			before, piece, found = strings.Cut(piece, siteRoot)
			if out.WriteString(before); found {
				out.WriteString(root)
			}
		}
	}
}

// Hugo would take the "en" of "1.2.en.md" for a language.
var dotBeforeLetter = regexp.MustCompile(`\.([a-z])`)

// Content returns the pages as Hugo content files. With inline, the front
// matter holds the notes themselves, for stock Hugo; without, it holds markers
// for Complete, which spares Hugo and the minifier most of the site's bytes.
func Content(pages []*Page, inline bool) (asset.Files, error) {
	hasChildren := map[string]bool{"/": true}
	for _, page := range pages {
		for dir := path.Dir(path.Clean(page.URL)); dir != "/"; dir = path.Dir(dir) {
			hasChildren[dir+"/"] = true
		}
	}
	files, urls := asset.Files{}, map[string]bool{}
	encoded := parallel.Map(pages, func(page *Page) []byte { return page.frontMatter(inline) })
	for i, page := range pages {
		if urls[page.URL] {
			return nil, fmt.Errorf("two pages would have the URL %s", page.URL)
		}
		urls[page.URL] = true
		name := dotBeforeLetter.ReplaceAllString(path.Clean(page.URL), "~$1")
		switch {
		case hasChildren[page.URL]:
			name = path.Join(name, "_index")
		case strings.HasSuffix(name, "index"):
			name += "~"
		}
		files["content"+name+".md"] = encoded[i]
	}
	return files, nil
}

func (p *Page) frontMatter(inline bool) []byte {
	data := encode(map[string]any{"title": p.Title, "description": p.Description, "url": p.URL, "layout": p.Layout, "params": p.Params})
	if !inline {
		return data
	}
	var out bytes.Buffer
	p.fill(&out, data, `\u0002`, func(out *bytes.Buffer, pieces []string) {
		var html bytes.Buffer
		p.writeFragment(&html, pieces)
		quoted := encode(html.String())
		out.Write(quoted[1 : len(quoted)-2])
	})
	return out.Bytes()
}

func encode(value any) []byte {
	var out bytes.Buffer
	asset.WriteJSON(&out, value)
	return out.Bytes()
}

// Build returns every page, and adds the data that goes with them. The page
// for a missing address is served at any depth, so its links start at basePath.
func Build(files *asset.Ledger, projects []*model.Project, basePath string) []*Page {
	pages := []*Page{
		home(projects).with(params{"ownsearch": true}),
		newPage("/search/", "search", "Search", "Search every release note by word, flag, PR, issue or CVE.").with(params{"ownsearch": true}),
		newPage("/offline/", "offline", "Offline", "Notes from the search index, for reading without a network.").with(params{"unlisted": true}),
		newPage("/404.html", "missing", "Page not found", "There is no page at this address.").with(params{"unlisted": true, "ownsearch": true, "root": basePath}),
	}
	for _, project := range projects {
		b := newBuilder(project)
		own := []*Page{b.projectPage(), b.securityPage(), b.upgradePage(), b.timelinePage(), b.latestPage()}
		for _, more := range parallel.Map(project.Releases, b.releasePages) {
			own = append(own, more...)
		}
		own = append(own, b.groupPages()...)
		for _, page := range own {
			page.with(params{"project": project.ID, "tab": cmp.Or(tabs[page.Layout], page.Layout), "noun": groupNames[route.GroupNoun(project)].one})
		}
		pages = append(pages, own...)
		b.addUpgradeData(files)
		parallel.Each(project.Releases, func(release *model.Release) {
			files.Write(release.URL[1:]+"index.json", func(out *bytes.Buffer) { asset.WriteJSON(out, export.Release(release)) })
		})
	}
	return pages
}

// link is a link in front matter. Its URL has no leading slash: layouts put the page's root before it.
type link struct {
	Title string `json:"title"`
	URL   string `json:"url"`
	Note  string `json:"note,omitempty"`
}

func linkTo(title, url string) link { return link{Title: title, URL: url[1:]} }

// count writes "1 note" or "1,204 notes". Hugo would print a large number as 1.2e+06, so numbers travel as text.
func count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return grouped(number) + " " + noun
}

func grouped(number int) string {
	if number < 1000 {
		return strconv.Itoa(number)
	}
	return fmt.Sprintf("%s,%03d", grouped(number/1000), number%1000)
}

// pager returns the links to the parts of a split page, or nothing if it is whole.
func pager(url string, pages, current int) []link {
	if pages == 1 {
		return nil
	}
	links := make([]link, pages)
	for page := range pages {
		links[page] = linkTo(strconv.Itoa(page+1), route.Paged(url, page))
	}
	links[current].Note = "current"
	return links
}

func pagedTitle(title string, page int) string {
	if page == 0 {
		return title
	}
	return title + ", page " + strconv.Itoa(page+1)
}
