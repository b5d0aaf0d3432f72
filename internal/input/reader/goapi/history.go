package goapi

import (
	"slices"
	"strings"

	"relnotes/internal/core/model"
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
	note := newNote(e, &model.Symbol{
		Package: e.pkg, Name: e.name, Signature: e.signature(), Declaration: e.declaration(),
		Event: event, Platforms: fresh, Proposals: e.proposals, History: &s.notes,
	})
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
		isKnown := func(name string) bool { return slices.Contains(known, name) }
		withoutCgo := strings.TrimSuffix(platform, "-cgo")
		_, architecture, _ := strings.Cut(withoutCgo, "-")
		if !slices.ContainsFunc([]string{"", platform, withoutCgo, architecture}, isKnown) {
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
