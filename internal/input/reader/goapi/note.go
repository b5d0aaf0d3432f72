package goapi

import (
	"cmp"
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

// declaration is a symbol's lines as a listing shows them: "func (*T) M()" for a method, "T.F int" for a member.
func (e *entry) declaration() string {
	var lines []string
	for _, line := range e.declarations {
		lines = append(lines, compact(line, e.name))
	}
	declaration := cmp.Or(strings.Join(lines, "; "), "const "+e.name)
	if len(e.values) == 0 {
		return declaration
	}
	return declaration + " = " + strings.Join(e.values, ", ")
}

func compact(line, name string) string {
	if method, isMethod := strings.CutPrefix(line, "method "); isMethod {
		return "func " + method
	}
	owner, _, isMember := strings.Cut(name, ".")
	if !isMember {
		declaration, _, _ := strings.Cut(line, " ideal-") // what the lists call an untyped constant's type
		return declaration
	}
	for _, sort := range []string{" struct", " interface"} {
		head, member, found := strings.Cut(line, sort+", ")
		if embedded, isEmbedded := strings.CutPrefix(member, "embedded "); isEmbedded {
			return head + sort + " { " + embedded + " }"
		}
		if found {
			return owner + "." + member
		}
	}
	return line
}

// docsOf returns the address of a symbol's documentation, which shows Linux unless it is told another system.
func docsOf(symbol *model.Symbol) string {
	address := "https://pkg.go.dev/" + symbol.Package
	isOnLinux := func(platform string) bool {
		system, _, namesSystem := strings.Cut(platform, "-")
		return system == "linux" || !namesSystem
	}
	if len(symbol.Platforms) > 0 && !slices.ContainsFunc(symbol.Platforms, isOnLinux) {
		system, _, _ := strings.Cut(symbol.Platforms[0], "-")
		address += "?GOOS=" + system
	}
	return address + "#" + symbol.Name
}

// htmlOf names the event by its label, for the places that show a symbol under no heading.
func htmlOf(symbol *model.Symbol) string {
	html := "<code>" + markdown.Escape(symbol.Declaration) + "</code>"
	if symbol.Event != model.SymbolAdded {
		html += ` · <span data-label="` + labelOf(symbol.Event) + `">` + string(symbol.Event) + "</span>"
	}
	if len(symbol.Platforms) > 0 {
		html += " · " + markdown.Escape(strings.Join(symbol.Platforms, ", "))
	}
	return html
}

func labelOf(event model.SymbolEvent) string { return "symbols_" + string(event) }

func newNote(e *entry, symbol *model.Symbol) *model.Note {
	remark := remarkOn(symbol)
	ticks := "`"
	if strings.Contains(symbol.Signature, "`") {
		ticks = " `` "
	}
	note := &model.Note{
		Text: model.Text{
			Markdown: e.pkg + ": " + ticks + symbol.Signature + ticks + remark,
			Plain:    e.pkg + ": " + symbol.Signature + remark,
			HTML:     htmlOf(symbol),
		},
		Symbol: symbol,
		Source: model.Position{Line: e.line},
		Refs:   []string{e.pkg + "." + e.name},
		Links:  []model.Link{{Label: "docs", URL: docsOf(symbol)}},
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
