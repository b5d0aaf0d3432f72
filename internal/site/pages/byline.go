package pages

import (
	"encoding/json"
	"reflect"
	"sync"

	"relnotes/internal/core/model"
)

// Badges is what the line under a note opens with, as note-badges.html gets it.
type Badges struct {
	ActionRequired bool `json:"action_required,omitempty"`
	// Kind is empty where it is not worth saying.
	Kind         model.Kind `json:"kind,omitempty"`
	KindInferred bool       `json:"kind_inferred,omitempty"`
}

// Byline is who made a change and where it belongs, as note-byline.html gets it.
type Byline struct {
	Authors []Link `json:"authors,omitempty"`
	// SIGs or else Groups links to the note's groups, and InheritedSIGs to those that only a pre-release names.
	SIGs          []Link        `json:"sigs,omitempty"`
	InheritedSIGs []Link        `json:"inherited_sigs,omitempty"`
	Groups        []Link        `json:"groups,omitempty"`
	History       []SymbolEvent `json:"history,omitempty"`
}

// SymbolEvent is one step in the history of a Go symbol.
type SymbolEvent struct {
	Event model.SymbolEvent `json:"event"`
	// Platforms is empty for all of them.
	Platforms []string `json:"platforms,omitempty"`
	Version   string   `json:"version"`
	// URL is empty for the note's own event.
	URL string `json:"url,omitempty"`
}

// pool holds one copy of each value. The zero value is ready, for any goroutine.
type pool[T any] struct{ byJSON sync.Map }

// share returns the pool's copy of a value, or nil for one that says nothing.
func (p *pool[T]) share(value *T) *T {
	if reflect.ValueOf(value).Elem().IsZero() {
		return nil
	}
	key, _ := json.Marshal(value) // page data always encodes
	known, _ := p.byJSON.LoadOrStore(string(key), value)
	return known.(*T)
}

func badgesOf(note *model.Note) *Badges {
	badges := &Badges{ActionRequired: note.ActionRequired}
	if note.Symbol == nil && note.Kind != model.Other {
		badges.Kind, badges.KindInferred = note.Kind, note.KindInferred
	}
	return badges
}

func (m *noteMaker) byline(note *model.Note) *Byline {
	byline := &Byline{}
	for _, author := range note.Authors {
		byline.Authors = append(byline.Authors, Link{author.Label, author.URL})
	}
	for _, group := range note.Groups {
		link := *linkTo(group.Name, m.groupURLs[group.Slug])
		switch {
		case !m.sigs:
			byline.Groups = append(byline.Groups, link)
		case group.Inherited:
			byline.InheritedSIGs = append(byline.InheritedSIGs, link)
		default:
			byline.SIGs = append(byline.SIGs, link)
		}
	}
	if note.Symbol != nil {
		byline.History = historyOf(note)
	}
	return byline
}

// historyOf says since when a Go symbol exists and whether it is deprecated.
// The note that adds it also lists its later changes and platforms.
func historyOf(note *model.Note) []SymbolEvent {
	var history []SymbolEvent
	deprecated := false
	for _, other := range *note.Symbol.History {
		event := SymbolEvent{Event: other.Symbol.Event, Version: other.Release.Version.String()}
		if other != note {
			event.URL = other.URL[1:]
		}
		shown := note.Symbol.Event == model.SymbolAdded
		switch event.Event {
		case model.SymbolAdded:
			shown = other.Release.Version.Numbered()
		case model.SymbolDeprecated:
			shown, deprecated = !deprecated, true
		case model.SymbolPorted:
			event.Platforms = other.Symbol.Platforms
		}
		if shown {
			history = append(history, event)
		}
	}
	return history
}
