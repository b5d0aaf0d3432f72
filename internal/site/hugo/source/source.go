// Package source lays out a Hugo project: its content files, layouts, labels and config. It does not link Hugo, so
// that its tests are quick.
package source

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"relnotes/internal/core/parallel"
	"relnotes/internal/output/asset"
	"relnotes/internal/site/pages"
	"relnotes/internal/site/theme"
)

// Project is a Hugo project, but for its static files.
type Project struct {
	// Files holds everything but the generated pages.
	Files asset.Files
	Pages []Content
}

// Content is a generated page as a content file.
type Content struct {
	*pages.Page
	Name string
	// Body is what a theme's page with the same URL says.
	Body []byte
}

// New joins generated pages with a theme. They need not be all the site's.
func New(generated []*pages.Page, menus []pages.Menu, t *theme.Theme) (*Project, error) {
	project := &Project{Files: maps.Clone(t.Hugo)}
	if err := project.addPages(generated); err != nil {
		return nil, err
	}
	var err error
	project.Files["hugo.toml"], err = config(menus, t)
	if err != nil {
		return nil, err
	}
	project.Files["i18n/"+languageKey(t)+".toml"], err = toml.Marshal(t.Labels.Labels)
	return project, err
}

func (p *Project) addPages(all []*pages.Page) error {
	hasChildren := map[string]bool{"/": true}
	addParents := func(url string) {
		for dir := path.Dir(path.Clean(url)); dir != "/"; dir = path.Dir(dir) {
			hasChildren[dir+"/"] = true
		}
	}
	written := map[string]string{}
	for _, name := range p.Files.Paths() {
		if url, isPage := urlOf(name); isPage {
			written[url] = name
			addParents(url)
		}
	}
	for _, page := range all {
		addParents(page.URL)
	}
	urls := map[string]bool{}
	for _, page := range all {
		if urls[page.URL] {
			return fmt.Errorf("two pages would have the URL %s", page.URL)
		}
		urls[page.URL] = true
		content := Content{Page: page, Name: fileOf(page.URL, hasChildren[page.URL])}
		if name, isWritten := written[page.URL]; isWritten {
			content.Body = frontMatter.ReplaceAll(p.Files[name], nil)
			delete(p.Files, name)
		}
		p.Pages = append(p.Pages, content)
	}
	if !urls["/"] {
		delete(p.Files, written["/"])
		p.Files[homeFile] = unrenderedHome
	}
	return nil
}

// Hugo has a home page in any case. Without its data it would only fail to render.
var (
	homeFile       = fileOf("/", true)
	unrenderedHome = []byte(`{"build": {"render": "link"}}`)
)

// Only returns the project with one of its generated pages.
func (p *Project) Only(content Content) *Project {
	only := &Project{Files: maps.Clone(p.Files), Pages: []Content{content}}
	if content.Name != homeFile {
		only.Files[homeFile] = unrenderedHome
	}
	return only
}

var frontMatter = regexp.MustCompile(`(?s)^\x{feff}?\s*(?:---.*?\n---|\+\+\+.*?\n\+\+\+)`)

// urlOf returns the URL of a written page, however its file is named.
func urlOf(name string) (url string, isPage bool) {
	url, inContent := strings.CutPrefix(strings.ToLower(name), "content")
	url, isMarkdown := strings.CutSuffix(url, ".md")
	url = strings.ReplaceAll(url, "~", ".")
	switch path.Base(url) {
	case "index", "_index":
		url = path.Dir(url)
	case "404", "404.html":
		url = strings.TrimSuffix(url, ".html") + ".html"
		return url, inContent && isMarkdown
	}
	return strings.TrimSuffix(url, "/") + "/", inContent && isMarkdown
}

// Hugo would take the "en" of "1.2.en.md" for a language.
var dotBeforeLetter = regexp.MustCompile(`\.([a-z])`)

func fileOf(url string, hasChildren bool) string {
	name := dotBeforeLetter.ReplaceAllString(path.Clean(url), "~$1")
	switch {
	case hasChildren:
		name = path.Join(name, "_index")
	case strings.HasSuffix(name, "index"):
		name += "~"
	}
	return "content" + name + ".md"
}

// Write hands all the project's files to sink.
func (p *Project) Write(sink asset.Sink) error {
	files := asset.NewLedger(sink)
	files.PutAll(p.Files)
	err := parallel.Try(p.Pages, func(content Content) error {
		file, err := content.File()
		files.Put(content.Name, file)
		return err
	})
	return cmp.Or(err, files.Err())
}

// File returns the content file. Its front matter is TOML, in which a whole number stays one.
func (c Content) File() ([]byte, error) {
	fields := new(Values).Of(c.Head)
	fields["params"] = new(Values).Of(c.Params)
	frontMatter, err := toml.Marshal(fields)
	return slices.Concat([]byte("+++\n"), frontMatter, []byte("+++\n"), c.Body), err
}

// BareFile returns the content file without its params, for a build that hands those to Hugo in memory.
func (c Content) BareFile() ([]byte, error) {
	frontMatter, err := json.Marshal(c.Head)
	return slices.Concat(frontMatter, []byte("\n"), c.Body), err
}
