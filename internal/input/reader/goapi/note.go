package goapi

import (
	"slices"
	"strings"

	"relnotes/internal/core/model"
	"relnotes/internal/input/markdown"
)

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
	isLinux := func(platform string) bool { return strings.HasPrefix(platform, "linux") }
	if len(symbol.Platforms) > 0 && !slices.ContainsFunc(symbol.Platforms, isLinux) {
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
		link := model.Link{Label: "proposal #" + proposal, URL: "https://go.dev/issue/" + proposal}
		note.Links = append(note.Links, link)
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
