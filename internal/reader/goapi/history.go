package goapi

import (
	"slices"
	"strings"

	"relnotes/internal/markdown"
	"relnotes/internal/model"
)

// history holds what the earlier lists said of each symbol.
type history map[symbolKey]*symbol

type symbol struct {
	declarations, values    []string
	platforms, deprecatedOn []string
	notes                   []*model.Note
}

// record returns the note for an entry, or nil if it says nothing new, as
// when a constant of Go 1.0 gets its value line in the list of 1.1.
func (h history) record(e *entry) *model.Note {
	s := h[e.symbolKey]
	if s == nil {
		s = &symbol{}
		h[e.symbolKey] = s
	}
	known := &s.platforms
	if e.deprecated {
		known = &s.deprecatedOn
	}
	first := len(*known) == 0
	platforms := mergeCgo(e.platforms)
	fresh := newPlatforms(platforms, *known)
	*known = append(*known, fresh...)

	event := model.SymbolDeprecated
	if !e.deprecated {
		changed := differs(e.declarations, s.declarations) || differs(e.values, s.values)
		s.declarations, s.values = union(s.declarations, e.declarations), union(s.values, e.values)
		switch {
		case first:
			event = model.SymbolAdded
		case len(fresh) > 0:
			event = model.SymbolPorted
		case changed:
			event, fresh = model.SymbolChanged, platforms
		}
	}
	if len(fresh) == 0 {
		return nil
	}
	if fresh[0] == "" {
		fresh = nil
	}
	note := newNote(e, &model.Symbol{Package: e.pkg, Name: e.name, Signature: e.signature(), Event: event, Platforms: fresh, History: &s.notes})
	s.notes = append(s.notes, note)
	return note
}

// mergeCgo drops "os-arch-cgo" beside "os-arch", and every platform beside "all".
func mergeCgo(platforms []string) []string {
	if i := slices.Index(platforms, ""); i >= 0 {
		return platforms[i : i+1]
	}
	merged := make([]string, 0, len(platforms))
	for _, platform := range platforms {
		if base, cgo := strings.CutSuffix(platform, "-cgo"); !cgo || !slices.Contains(platforms, base) {
			merged = append(merged, platform)
		}
	}
	slices.Sort(merged)
	return merged
}

func newPlatforms(platforms, known []string) []string {
	var fresh []string
	for _, platform := range platforms {
		if !slices.Contains(known, "") && !slices.Contains(known, platform) && !slices.Contains(known, strings.TrimSuffix(platform, "-cgo")) {
			fresh = append(fresh, platform)
		}
	}
	return fresh
}

func differs(now, before []string) bool {
	return len(before) > 0 && slices.ContainsFunc(now, func(text string) bool { return !slices.Contains(before, text) })
}

func union(list, more []string) []string {
	for _, value := range more {
		list = with(list, value)
	}
	return list
}

// signature joins a symbol's lines. Where platforms differ, it gives every variant.
func (e *entry) signature() string {
	signature := strings.Join(e.declarations, "; ")
	if len(e.values) == 0 {
		return signature
	}
	if signature == "" {
		signature = "const " + e.name
	}
	return signature + " = " + strings.Join(e.values, " or ")
}

func newNote(e *entry, symbol *model.Symbol) *model.Note {
	remark := remarkOn(symbol)
	ticks := "`"
	if strings.Contains(symbol.Signature, "`") {
		ticks = " `` "
	}
	docs := "https://pkg.go.dev/" + e.pkg
	if len(symbol.Platforms) > 0 && !slices.ContainsFunc(symbol.Platforms, func(p string) bool { return strings.HasPrefix(p, "linux") }) {
		system, _, _ := strings.Cut(symbol.Platforms[0], "-")
		docs += "?GOOS=" + system
	}
	note := &model.Note{
		Text: model.Text{
			Markdown: e.pkg + ": " + ticks + symbol.Signature + ticks + remark,
			Plain:    e.pkg + ": " + symbol.Signature + remark,
			HTML:     "<code>" + markdown.Escape(symbol.Signature) + "</code>" + markdown.Escape(remark),
		},
		Symbol: symbol,
		Source: model.Position{Line: e.line},
		Refs:   []string{e.pkg + "." + e.name},
		Links:  []model.Link{{Label: "docs", URL: docs + "#" + e.name}},
	}
	for _, proposal := range e.proposals {
		note.Links = append(note.Links, model.Link{Label: "proposal #" + proposal, URL: "https://go.dev/issue/" + proposal})
		note.Markdown += " ([#" + proposal + "](https://go.dev/issue/" + proposal + "))"
	}
	return note
}

func remarkOn(symbol *model.Symbol) string {
	where := ""
	if len(symbol.Platforms) > 0 {
		where = " on " + strings.Join(symbol.Platforms, ", ")
	}
	switch symbol.Event {
	case model.SymbolPorted:
		if where == "" {
			return " is now on all platforms"
		}
		return " is now also" + where
	case model.SymbolChanged:
		return " is the new declaration" + where
	case model.SymbolDeprecated: // "listed", because the list of Go 1.16 caught up on all earlier deprecations
		return " is listed as deprecated" + where
	}
	return where
}
