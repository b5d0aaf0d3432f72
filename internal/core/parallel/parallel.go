// Package parallel spreads independent work over every core.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do for every item and returns when all calls have.
func Each[T any](items []T, do func(T)) {
	indexed(len(items), func(i int) { do(items[i]) })
}

// Map returns do's result for every item, in the items' order.
func Map[T, R any](items []T, do func(T) R) []R {
	results := make([]R, len(items))
	indexed(len(items), func(i int) { results[i] = do(items[i]) })
	return results
}

// Try is Each for work that can fail. It returns the error of the earliest
// item, so that the message does not depend on scheduling.
func Try[T any](items []T, do func(T) error) error {
	for _, err := range Map(items, do) {
		if err != nil {
			return err
		}
	}
	return nil
}

func indexed(count int, do func(int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				do(i)
			}
		})
	}
	workers.Wait()
}
