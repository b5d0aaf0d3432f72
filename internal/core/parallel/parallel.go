// Package parallel spreads independent work over every core.
package parallel

import (
	"cmp"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Map returns do's result for every item, in the items' order.
func Map[T, R any](items []T, do func(T) R) []R {
	results := make([]R, len(items))
	// A goroutine takes item after item, as a new one for each would have to grow its stack again.
	var taken atomic.Int64
	var group errgroup.Group
	for range min(len(items), runtime.GOMAXPROCS(0)) {
		group.Go(func() error {
			for i := taken.Add(1) - 1; i < int64(len(items)); i = taken.Add(1) - 1 {
				results[i] = do(items[i])
			}
			return nil
		})
	}
	_ = group.Wait() // no call returns an error
	return results
}

// Each calls do for every item and returns when all calls have.
func Each[T any](items []T, do func(T)) {
	Map(items, func(item T) struct{} {
		do(item)
		return struct{}{}
	})
}

// Try is Each for work that can fail. It returns the error of the earliest
// item, so that the message does not depend on scheduling.
func Try[T any](items []T, do func(T) error) error { return cmp.Or(Map(items, do)...) }
