package pages

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"strings"

	"relnotes/internal/core/parallel"
	"relnotes/internal/core/route"
	"relnotes/internal/output/asset"
)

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
	p.fill(&out, data, `\u0002`, func(write fragment) {
		h := html{new(bytes.Buffer), route.Root(p.URL)}
		write(h)
		quoted := encode(h.String())
		out.Write(quoted[1 : len(quoted)-2])
	})
	return out.Bytes()
}

func encode(value any) []byte {
	var out bytes.Buffer
	asset.WriteJSON(&out, value)
	return out.Bytes()
}
