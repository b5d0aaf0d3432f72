package pages

import (
	"bytes"
	"slices"
	"strings"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
	"relnotes/internal/output/asset"
)

// notesHTML returns what stands inside the <li> of each note of a release.
func (b *builder) notesHTML(release *model.Release) []string {
	notes := make([]string, len(release.Notes))
	asset.Scratch(func(buffer *bytes.Buffer) {
		for i, note := range release.Notes {
			buffer.Reset()
			b.writeNote(html{buffer, anyRoot}, note)
			notes[i] = buffer.String()
		}
	})
	return notes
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
	h.fact("", len(note.Links), func(i int) { h.link(note.Links[i].URL, note.Links[i].Label) })
	h.fact("", len(note.Authors), func(i int) { h.link(note.Authors[i].URL, "@", note.Authors[i].Label) })
	b.groupFacts(h, note)
	if note.Symbol != nil {
		symbolFacts(h, note)
	} else {
		elsewhere(h, note)
	}
	h.raw(`<a class="copy" href="`)
	h.href(note.URL)
	h.raw(`">copy link</a></p>`)
}

func (b *builder) groupFacts(h html, note *model.Note) {
	prefix := ""
	if b.project.Style.Traits().Grouping == model.BySIG {
		prefix = "SIG "
	}
	own := slices.IndexFunc(note.Groups, func(group model.GroupName) bool { return group.Inherited })
	if own < 0 {
		own = len(note.Groups)
	}
	write := func(prefix string, groups []model.GroupName) {
		h.fact(prefix, len(groups), func(i int) { h.link(b.groupURLs[groups[i].Slug], groups[i].Name) })
	}
	write(prefix, note.Groups[:own])
	if own < len(note.Groups) {
		write("per pre-release: "+prefix, note.Groups[own:])
	}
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
			if h.link(others[i].URL, others[i].Release.Version.String()); reason != "" && i == len(others)-1 {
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
			h.fact(prefix, 1, func(int) { h.link(address, event.Release.Version.String()) })
		}
	}
}
