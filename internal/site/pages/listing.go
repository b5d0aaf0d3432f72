package pages

import (
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// Symbol is what a note about a Go symbol has for its line in a listing.
type Symbol struct {
	Declaration string `json:"declaration,omitempty"`
	Docs        string `json:"docs,omitempty"`
	// Member is set when it is a method or a member of a type that stands in the same listing.
	Member bool `json:"member,omitempty"`
}

// Listing is what a run of Go symbols has in common, and is said once above them.
type Listing struct {
	// Event is empty where a heading tells it.
	Event model.SymbolEvent `json:"event,omitempty"`
	Kind  model.Kind        `json:"kind"`
	Group string            `json:"group"`
	// Proposals has a number as each title.
	Proposals []Link `json:"proposals,omitempty"`
	// Platforms is empty for all of them.
	Platforms []string      `json:"platforms,omitempty"`
	History   []SymbolEvent `json:"history,omitempty"`
	// Continued is set when the block before it has said all this.
	Continued bool `json:"continued,omitempty"`
}

// SymbolEvent is what another release did to some Go symbols.
type SymbolEvent struct {
	Event model.SymbolEvent `json:"event"`
	// Platforms is empty for all of them.
	Platforms []string `json:"platforms,omitempty"`
	Version   string   `json:"version"`
	URL       string   `json:"url"`
}

// listedType is a Go type, and what one release did to it.
type listedType struct {
	release   *model.Release
	pkg, name string
	event     model.SymbolEvent
}

// typesOf returns the notes about a project's Go types.
func typesOf(project *model.Project) map[listedType]*model.Note {
	types := map[listedType]*model.Note{}
	for note := range project.Notes() {
		if s := note.Symbol; s != nil && strings.HasPrefix(s.Declaration, "type ") {
			types[listedType{note.Release, s.Package, s.Name, s.Event}] = note
		}
	}
	return types
}

func (b *builder) symbolOf(note *model.Note) Symbol {
	symbol := Symbol{Declaration: note.Symbol.Declaration, Docs: note.Links[0].URL}
	if name, _, isMember := strings.Cut(note.Symbol.Name, "."); isMember {
		owner := b.types()[listedType{note.Release, note.Symbol.Package, name, note.Symbol.Event}]
		symbol.Member = owner != nil && listingKey(owner) == listingKey(note)
	}
	return symbol
}

// addListings adds some Go symbols to a part, in a listing for each set that the same is to be said of.
func (b *builder) addListings(body *Body, part *Part, notes []*model.Note) {
	var order []string
	alike := map[string][]*model.Note{}
	for _, note := range notes {
		key := listingKey(note)
		if alike[key] == nil {
			order = append(order, key)
		}
		alike[key] = append(alike[key], note)
	}
	// Symbols of which nothing is to be said come first, or they would seem to belong to the listing above them.
	slices.SortStableFunc(order, func(a, b string) int { return rankOf(alike[a][0]) - rankOf(alike[b][0]) })
	for _, key := range order {
		listing := b.listingOf(alike[key][0])
		if len(part.Releases) > 0 {
			listing.Event = alike[key][0].Symbol.Event
		}
		for some := range slices.Chunk(alike[key], maxSymbolsInList) {
			part.Blocks = append(part.Blocks, Block{Start: len(body.Notes), Count: len(some), Listing: new(listing)})
			part.Count += len(some)
			for _, note := range some {
				body.append(note, b.note(note))
			}
			listing.Continued = true
		}
	}
}

func rankOf(note *model.Note) int {
	return min(1, len(note.Symbol.Proposals)+len(note.Symbol.Platforms)+len(otherEvents(note)))
}

func listingKey(note *model.Note) string {
	symbol := note.Symbol
	key := slices.Concat([]string{symbol.Package, string(symbol.Event)}, symbol.Proposals, symbol.Platforms)
	for _, other := range otherEvents(note) {
		key = append(key, string(other.Symbol.Event), other.Release.URL)
		key = append(key, newPlatforms(other)...)
	}
	return strings.Join(key, " ")
}

func (b *builder) listingOf(note *model.Note) Listing {
	symbol := note.Symbol
	listing := Listing{Kind: note.Kind, Group: strings.Join(note.GroupSlugs(), " "), Platforms: symbol.Platforms}
	for _, number := range symbol.Proposals {
		listing.Proposals = append(listing.Proposals, Link{number, "https://go.dev/issue/" + number})
	}
	for _, other := range otherEvents(note) {
		listing.History = append(listing.History, SymbolEvent{
			Event: other.Symbol.Event, Platforms: newPlatforms(other),
			Version: b.version(other.Release), URL: other.Release.URL[1:],
		})
	}
	return listing
}

func newPlatforms(note *model.Note) []string {
	if note.Symbol.Event == model.SymbolPorted {
		return note.Symbol.Platforms
	}
	return nil
}

// otherEvents returns the other notes of a symbol that a reader of one should know of: since when it exists, and
// whether it is deprecated. The note that adds it also has its later changes and platforms.
func otherEvents(note *model.Note) []*model.Note {
	var others []*model.Note
	isDeprecated := note.Symbol.Event == model.SymbolDeprecated
	for _, other := range *note.Symbol.History {
		shown := note.Symbol.Event == model.SymbolAdded
		switch other.Symbol.Event {
		case model.SymbolAdded:
			shown = other.Release.Version.Numbered()
		case model.SymbolDeprecated:
			shown, isDeprecated = !isDeprecated, true
		}
		if shown && other != note {
			others = append(others, other)
		}
	}
	return others
}
