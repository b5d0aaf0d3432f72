package pages

import (
	"encoding/json"
	"sync"
)

// Fragment is data that stands in many places and looks the same in all: a note is on several pages, and thousands
// of notes have the same badges. It is worked out only when a page is rendered, and then once for all pages.
type Fragment struct {
	// Partial is the layout that renders it. It is empty for data that the layouts around it render.
	Partial string
	// Data returns a struct, or a pointer to one.
	Data func() any

	once  sync.Once
	value any
}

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

func (p *pool[K]) share(key K, partial string, data func() any) *Fragment {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.byKey == nil {
		p.byKey = map[K]*Fragment{}
	}
	if p.byKey[key] == nil {
		p.byKey[key] = &Fragment{Partial: partial, Data: data}
	}
	return p.byKey[key]
}
