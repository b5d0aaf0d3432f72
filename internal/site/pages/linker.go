package pages

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/input/markdown"
	"relnotes/internal/site/labels"
	"relnotes/internal/site/prose"
)

// linker finishes a text's HTML, now that the whole project is known.
type linker struct {
	sources route.Sources
	gates   map[string]bool
	// timeline is empty if the config hides it.
	timeline   string
	repository string
	words      *labels.Set
}

func newLinker(project *model.Project, options Options) linker {
	l := linker{sources: route.NewSources(project), repository: project.Repository, words: options.Labels}
	if !slices.Contains(options.Hide, "timeline") {
		l.gates, l.timeline = analysis.Gates(project), route.Timeline(project)
	}
	return l
}

// linkedText is a text on its way through a linker.
type linkedText struct {
	linker
	out          strings.Builder
	file         *model.File
	aboutMetrics bool
	// notRefs holds what only looks like a number to link, such as a colour.
	notRefs []string

	inLink, inPre, inCode bool
	// inDeadLink is set inside a link that leads nowhere, and is shown as text.
	inDeadLink bool
}

// finish points links into the source files at the site's own pages, links each flag, gate and metric to its
// timeline, and links a bare #12. It can find tags by their brackets because the renderer has escaped all others.
func (l linker) finish(text string, file *model.File, notRefs ...string) string {
	text = prose.Finish(text, l.words)
	t := linkedText{linker: l, file: file, notRefs: notRefs, aboutMetrics: strings.Contains(text, "etric")}
	t.out.Grow(len(text))
	for plain, tag := range runs(text) {
		if t.inLink || t.inPre {
			t.out.WriteString(plain)
		} else {
			t.writeNames(plain)
		}
		t.out.WriteString(t.finishTag(tag))
	}
	if t.out.String() == text { // most texts are as they were, and need not be in memory twice
		return text
	}
	return t.out.String()
}

// runs yields each stretch of text in some HTML, with the tag that follows it.
func runs(text string) func(yield func(plain, tag string) bool) {
	return func(yield func(plain, tag string) bool) {
		for text != "" {
			start := strings.IndexByte(text, '<')
			if start < 0 {
				yield(text, "")
				return
			}
			end := start + strings.IndexByte(text[start:], '>') + 1
			if end <= start || !yield(text[:start], text[start:end]) {
				return
			}
			text = text[end:]
		}
	}
}

// textOf returns some HTML without its tags.
func textOf(text string) string {
	var out strings.Builder
	for plain := range runs(text) {
		out.WriteString(plain)
	}
	return out.String()
}

func (t *linkedText) finishTag(tag string) string {
	switch {
	case strings.HasPrefix(tag, "<a "):
		tag = t.finishLink(tag)
		t.inLink, t.inDeadLink = true, tag == ""
	case tag == "</a>":
		if t.inDeadLink {
			tag = ""
		}
		t.inLink, t.inDeadLink = false, false
	case tag == "<pre>":
		t.inPre = true
		return `<pre tabindex="0">` // it may scroll, which a keyboard can only do with the focus on it
	case tag == "</pre>":
		t.inPre = false
	case tag == "<code>", tag == "</code>":
		t.inCode = tag == "<code>"
	}
	return tag
}

// finishLink returns a link's opening tag, or nothing for a link that leads nowhere.
func (t *linkedText) finishLink(tag string) string {
	address, local := strings.CutPrefix(tag, markdown.LocalLink)
	if !local {
		address = strings.TrimPrefix(tag, `<a href="`)
		if !t.mayBeSource(address) {
			return tag
		}
	}
	resolved := t.sources.Resolve(t.file, html.UnescapeString(strings.TrimSuffix(address, `">`)))
	if resolved == "" {
		return ""
	}
	return `<a href="` + markdown.Escape(resolved) + `">`
}

// mayBeSource reports whether an address names a heading in a file of the project's own repository.
func (l linker) mayBeSource(address string) bool {
	return l.repository != "" && strings.HasPrefix(address, l.repository+"/blob/") && strings.Contains(address, "#")
}

func (t *linkedText) writeNames(text string) {
	done := 0
	for name := range analysis.Names(text) {
		if name.Start < done || !t.hasTimeline(name) {
			continue
		}
		t.writeNumbers(text[done:name.Start])
		t.out.WriteString(`<a class="name" href="` + t.timeline + "?name=" + name.Text + `">` + name.Text + "</a>")
		done = name.Start + len(name.Text)
	}
	t.writeNumbers(text[done:])
}

func (t *linkedText) hasTimeline(name analysis.Name) bool {
	isMetric := name.Kind == analysis.Metric && (t.aboutMetrics || strings.Count(name.Text, "_") > 1)
	return t.timeline != "" && (name.Kind == analysis.Flag || isMetric || t.gates[name.Text])
}

var bareNumber = regexp.MustCompile(`(?:^|[\s(（，])(#[1-9]\d{0,7})\b`)

func (t *linkedText) writeNumbers(text string) {
	done := 0
	if t.repository != "" && !t.inCode && strings.Contains(text, "#") {
		for _, match := range bareNumber.FindAllStringSubmatchIndex(text, -1) {
			start, end := match[2], match[3]
			written := text[start:end]
			if slices.Contains(t.notRefs, written) {
				continue
			}
			address := markdown.Escape(t.repository) + "/issues/" + written[len("#"):]
			t.out.WriteString(text[done:start] + `<a href="` + address + `">` + written + "</a>")
			done = end
		}
	}
	t.out.WriteString(text[done:])
}
