package pages

import (
	"bytes"
	"slices"
	"strings"

	"relnotes/internal/analysis"
	"relnotes/internal/asset"
	"relnotes/internal/markdown"
	"relnotes/internal/model"
	"relnotes/internal/parallel"
	"relnotes/internal/route"
)

// builder makes the pages of one project.
type builder struct {
	project *model.Project
	linker
	// notes holds each note's HTML. It is written once here, not by a layout,
	// because release pages, group pages and the upgrade page all show it.
	notes map[*model.Note]string
}

func newBuilder(project *model.Project) *builder {
	b := &builder{project: project, linker: newLinker(project)}
	notes := slices.Collect(project.Notes())
	b.notes = make(map[*model.Note]string, len(notes))
	for i, html := range parallel.Map(notes, b.noteHTML) {
		b.notes[notes[i]] = html
	}
	return b
}

type html struct{ *bytes.Buffer }

// written returns the HTML that write makes, in a string of just its size.
func written(write func(h html)) (text string) {
	asset.Scratch(func(buffer *bytes.Buffer) {
		write(html{buffer})
		text = buffer.String()
	})
	return text
}

func (h html) raw(parts ...string) {
	for _, part := range parts {
		h.WriteString(part)
	}
}

// href returns an address as the value of an attribute.
func href(address string) string {
	if inSite, ok := strings.CutPrefix(address, "/"); ok {
		return siteRoot + markdown.Escape(inSite)
	}
	return markdown.Escape(address)
}

// link writes a link, or only its label if it has no address.
func (h html) link(label, address string) {
	if address == "" {
		h.raw(markdown.Escape(label))
		return
	}
	h.raw(`<a href="`, href(address), `">`, markdown.Escape(label), "</a>")
}

// fact writes one part of the quiet line under a note, as a list of count items.
func (h html) fact(prefix string, count int, item func(int)) {
	if count == 0 {
		return
	}
	h.raw("<span>", prefix)
	for i := range count {
		if i > 0 {
			h.raw(", ")
		}
		item(i)
	}
	h.raw("</span> ")
}

// noteHTML returns what stands inside a note's <li>.
func (b *builder) noteHTML(note *model.Note) string {
	return written(func(h html) { b.writeNote(h, note) })
}

func (b *builder) writeNote(h html, note *model.Note) {
	h.raw(`<div class="text">`)
	if note.Symbol != nil {
		h.raw(note.HTML)
	} else {
		b.linkText(h, note.HTML, note.Source.File)
	}
	h.raw(`</div><p class="meta">`)
	if note.ActionRequired {
		h.raw(`<b class="tag action">action required</b> `)
	}
	if note.Kind != model.Other && note.Symbol == nil {
		h.raw(`<span class="kind">`, string(note.Kind), "</span> ")
	}
	h.fact("", len(note.Links), func(i int) { h.link(note.Links[i].Label, note.Links[i].URL) })
	h.fact("", len(note.Authors), func(i int) { h.link("@"+note.Authors[i].Label, note.Authors[i].URL) })
	b.groupFacts(h, note)
	if note.Symbol != nil {
		symbolFacts(h, note)
	} else {
		elsewhere(h, note)
	}
	h.raw(`<a class="copy" href="`, href(note.URL), `">copy link</a></p>`)
}

func (b *builder) groupFacts(h html, note *model.Note) {
	prefix := ""
	if b.project.Style == model.Kubernetes {
		prefix = "SIG "
	}
	own := slices.IndexFunc(note.Groups, func(group model.GroupName) bool { return group.Inherited })
	if own < 0 {
		own = len(note.Groups)
	}
	write := func(prefix string, groups []model.GroupName) {
		h.fact(prefix, len(groups), func(i int) { h.link(groups[i].Name, route.Group(b.project, groups[i].Slug)) })
	}
	write(prefix, note.Groups[:own])
	write("per pre-release: "+prefix, note.Groups[own:])
}

// elsewhere writes the other releases that have a note's change, with the evidence for those that are inferred.
func elsewhere(h html, note *model.Note) {
	const most = 40
	if len(note.Change.Notes) == 1 {
		return
	}
	reasons := []string{""} // the certain ones come first, and need none
	places := map[string][]*model.Note{}
	seen := map[*model.Release]bool{note.Release: true}
	for _, other := range slices.Backward(note.Change.Notes) {
		if seen[other.Release] || len(seen) > most {
			continue
		}
		seen[other.Release] = true
		why := analysis.Evidence(note, other)
		reason, likely := strings.CutPrefix(why, analysis.Likely)
		if !likely {
			reason = ""
		}
		if !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
		places[reason] = append(places[reason], other)
	}
	for _, reason := range reasons {
		others, prefix := places[reason], "also in "
		if reason != "" {
			prefix = "likely also in "
		}
		h.fact(prefix, len(others), func(i int) {
			if h.link(others[i].Release.Version.String(), others[i].URL); reason != "" && i == len(others)-1 {
				h.raw(" (", reason, ")")
			}
		})
	}
}

// symbolFacts says since when a Go symbol exists and whether it is deprecated.
// The note that adds it also lists its later platforms.
func symbolFacts(h html, note *model.Note) {
	deprecated := false
	for _, event := range *note.Symbol.History {
		prefix := ""
		switch symbol := event.Symbol; {
		case symbol.Event == model.SymbolAdded && event.Release.Version.Numbered():
			prefix = "since Go "
		case symbol.Event == model.SymbolDeprecated && !deprecated:
			prefix, deprecated = `<b class="tag action">deprecated</b> listed so in `, true
		case note.Symbol.Event != model.SymbolAdded:
		case symbol.Event == model.SymbolChanged:
			prefix = "changed in "
		case symbol.Event == model.SymbolPorted && len(symbol.Platforms) == 0:
			prefix = "all platforms since "
		case symbol.Event == model.SymbolPorted:
			prefix = markdown.Escape(strings.Join(symbol.Platforms, ", ")) + " since "
		}
		if address := event.URL; prefix != "" {
			if event == note {
				address = ""
			}
			h.fact(prefix, 1, func(int) { h.link(event.Release.Version.String(), address) })
		}
	}
}

// notesInList cuts a long list into several, so that the browser can skip those out of view.
const notesInList = 30

// list returns notes as a list, in pieces. With anchors, each answers to its id and its aliases.
func (b *builder) list(notes []*model.Note, anchors bool) []string {
	pieces := make([]string, 0, 3*len(notes)+2)
	pieces = append(pieces, `<ul class="notes">`)
	for i, note := range notes {
		if i > 0 && i%notesInList == 0 {
			pieces = append(pieces, `</ul><ul class="notes">`)
		}
		pieces = append(pieces, written(func(h html) { openNote(h, note, anchors) }), b.notes[note], "</li>")
	}
	return append(pieces, "</ul>")
}

func openNote(h html, note *model.Note, anchors bool) {
	h.raw(`<li class="note`)
	if note.Blank() {
		h.raw(" blank")
	}
	if anchors {
		h.raw(`" id="`, markdown.Escape(note.ID))
	}
	h.raw(`" data-kind="`, string(note.Kind))
	separator := `" data-groups="`
	for _, group := range note.Groups {
		h.raw(separator, markdown.Escape(group.Slug))
		separator = " "
	}
	h.raw(`">`)
	for _, alias := range note.Aliases {
		if anchors {
			h.raw(`<span class="alias" id="`, markdown.Escape(alias), `"></span>`)
		}
	}
}

// items returns a section's notes and prose that are on one page, in pieces.
func (b *builder) items(items []model.Item, onPage func(page int) bool) []string {
	var pieces []string
	var run []*model.Note
	flush := func() {
		if len(run) > 0 {
			pieces, run = append(pieces, b.list(run, true)...), nil
		}
	}
	for _, item := range items {
		if note := item.Note; note != nil && onPage(note.Page) {
			run = append(run, note)
		} else if prose := item.Prose; prose != nil && onPage(prose.Page) {
			flush()
			pieces = append(pieces, `<div class="prose">`, written(func(h html) { b.linkText(h, prose.HTML, prose.Source.File) }), "</div>")
		}
	}
	flush()
	return pieces
}

func anyPage(int) bool { return true }
