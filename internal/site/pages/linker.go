package pages

import (
	stdhtml "html"
	"regexp"
	"strings"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/input/markdown"
)

// linker finishes the links in a text's HTML, now that the whole project is known.
type linker struct {
	sources    route.Sources
	gates      map[string]bool
	timeline   string
	repository string
}

func newLinker(project *model.Project) linker {
	return linker{route.NewSources(project), analysis.Gates(project), route.Timeline(project), project.Repository}
}

// linkText points links into the source files at the site's own pages, links
// each flag, gate and metric to its timeline, and links a bare #12. It can
// scan for tags by their brackets because the renderer has escaped all others.
func (l linker) linkText(h html, text string, file *model.File) {
	aboutMetrics := strings.Contains(text, "etric")
	inLink, dropped, inPre, inCode := false, false, false, false
	for text != "" {
		plain, rest, _ := strings.Cut(text, "<")
		if inLink || inPre {
			h.raw(plain)
		} else {
			l.linkNames(h, plain, aboutMetrics, inCode)
		}
		end := strings.IndexByte(rest, '>')
		if end < 0 {
			break
		}
		tag := text[len(plain) : len(plain)+end+2]
		text = rest[end+1:]
		switch tag {
		case "</a>":
			if dropped {
				tag = ""
			}
			inLink, dropped = false, false
		case "<pre>", "</pre>":
			if inPre = tag == "<pre>"; inPre {
				tag = `<pre tabindex="0">` // it may scroll
			}
		case "<code>", "</code>":
			inCode = tag == "<code>"
		default:
			if strings.HasPrefix(tag, "<a ") {
				inLink, dropped = true, !l.openLink(h, tag, file)
				continue
			}
		}
		h.raw(tag)
	}
}

// openLink writes a link's opening tag. It reports false for a link that leads nowhere and is to be shown as text.
func (l linker) openLink(h html, tag string, file *model.File) bool {
	address, local := strings.CutPrefix(tag, markdown.LocalLink)
	if !local {
		address = strings.TrimPrefix(tag, `<a href="`)
		below, own := strings.CutPrefix(address, l.repository)
		if l.repository == "" || !own || !strings.HasPrefix(below, "/blob/") || !strings.Contains(address, "#") {
			h.raw(tag)
			return true
		}
	}
	resolved := l.sources.Resolve(file, stdhtml.UnescapeString(strings.TrimSuffix(address, `">`)))
	if resolved != "" {
		h.openLink(resolved)
	}
	return resolved != ""
}

func (l linker) linkNames(h html, text string, aboutMetrics, inCode bool) {
	done := 0
	for name := range analysis.Names(text) {
		metric := name.Kind == analysis.Metric && (aboutMetrics || strings.Count(name.Text, "_") > 1)
		if name.Start >= done && (name.Kind == analysis.Flag || metric || l.gates[name.Text]) {
			l.linkNumbers(h, text[done:name.Start], inCode)
			h.raw(`<a class="name" href="`)
			h.href(l.timeline)
			h.raw("?name=", name.Text, `">`, name.Text, "</a>")
			done = name.Start + len(name.Text)
		}
	}
	l.linkNumbers(h, text[done:], inCode)
}

var bareNumber = regexp.MustCompile(`(^|[\s(（，])#([1-9]\d{0,7})\b`)

func (l linker) linkNumbers(h html, text string, inCode bool) {
	if l.repository != "" && !inCode && strings.Contains(text, "#") {
		text = bareNumber.ReplaceAllString(text, `$1<a href="`+strings.ReplaceAll(markdown.Escape(l.repository), "$", "$$")+`/issues/$2">#$2</a>`)
	}
	h.raw(text)
}
