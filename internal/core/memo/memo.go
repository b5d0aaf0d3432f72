// Package memo keeps the results of pure functions from one build to the next, for a preview that builds again at each
// save. In any other command it keeps nothing.
package memo

import (
	"maps"
	"sync"
	"sync/atomic"
)

var (
	// round counts the builds. It is 0 while nothing is to be kept.
	round atomic.Int64
	// sweeps has one function for each table.
	sweeps []func(round int64)
)

// Start has all tables keep their results from now on.
func Start() { round.CompareAndSwap(0, 1) }

// Sweep ends a build. It forgets the results that nothing has asked for since the last Sweep.
func Sweep() {
	ended := round.Add(1) - 1
	for _, sweep := range sweeps {
		sweep(ended)
	}
}

// Table holds the results of one function. It may be used from any goroutine.
type Table[K comparable, V any] struct {
	mu      sync.Mutex
	entries map[K]entry[V]
}

type entry[V any] struct {
	value V
	asked int64 // the last round in which it was
}

// New returns a table for a variable of a package.
func New[K comparable, V any]() *Table[K, V] {
	t := &Table[K, V]{entries: map[K]entry[V]{}}
	sweeps = append(sweeps, func(ended int64) {
		t.mu.Lock()
		defer t.mu.Unlock()
		maps.DeleteFunc(t.entries, func(_ K, e entry[V]) bool { return e.asked < ended })
	})
	return t
}

// Keeping reports whether results are kept, and so must not be changed by those who get them.
func Keeping() bool { return round.Load() > 0 }

// Get returns what compute returns, which must follow from the key alone. The caller must not change it.
func (t *Table[K, V]) Get(key K, compute func() V) V {
	if !Keeping() {
		return compute()
	}
	t.mu.Lock()
	e, known := t.entries[key]
	if !known {
		t.mu.Unlock()
		e.value = compute()
		t.mu.Lock()
	}
	defer t.mu.Unlock()
	t.entries[key] = entry[V]{e.value, round.Load()}
	return e.value
}
