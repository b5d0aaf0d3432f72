package pages

import (
	"encoding/json"
	"sync"
)

// Fragment is data that stands in many places and looks the same in all: a note is on several pages, and thousands
// of notes have the same byline. It is worked out only when a page is rendered, and then once for all pages.
type Fragment struct {
	// Partials are the layouts that render it, each of which may show what an earlier one made.
	Partials []Partial
	// Data returns a struct, or a pointer to one.
	Data func() any

	once  sync.Once
	value any
}

// Partial is a layout, and the field of a fragment in which a build leaves what it made. Each action of a template
// goes through reflection, so a build runs it once. Other layouts show that field, or call the partial if the field is
// missing, as under stock Hugo.
type Partial struct{ Layout, Field string }

// The partials of each sort of fragment.
var (
	notePartials   = []Partial{{"note.html", "rendered"}, {"note-item.html", "item"}}
	symbolPartials = []Partial{{"symbol.html", "item"}}
	bylinePartials = []Partial{{"note-byline.html", "rendered"}}
)

// Repeated is a small, comparable struct of which a site has many that are equal, such as a note's badges. A build
// renders each distinct one once.
type Repeated interface{ Partial() Partial }

// Once returns what convert gave when it was first called for the fragment.
func (f *Fragment) Once(convert func() any) any {
	f.once.Do(func() { f.value = convert() })
	return f.value
}

// MarshalJSON writes the fragment's data.
func (f *Fragment) MarshalJSON() ([]byte, error) { return json.Marshal(f.Data()) }

// pool holds one fragment for each key. The zero value is ready, for any goroutine.
type pool[K comparable] struct {
	mu    sync.Mutex
	byKey map[K]*Fragment
}

func (p *pool[K]) share(key K, partials []Partial, data func() any) *Fragment {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.byKey == nil {
		p.byKey = map[K]*Fragment{}
	}
	if p.byKey[key] == nil {
		p.byKey[key] = &Fragment{Partials: partials, Data: data}
	}
	return p.byKey[key]
}
