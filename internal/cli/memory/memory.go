// Package memory sets how the garbage collector trades memory for time. GOGC and GOMEMLIMIT override it.
package memory

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// The model and the page data stay alive until a build ends, so each collection marks all of them again.
// A small heap may therefore grow to several times its size between two, but only up to roomyHeapBytes.
// The growths are in per cent.
const (
	leastGrowth    = 60
	greatestGrowth = 400
	roomyHeapBytes = 720 << 20
)

func growthFor(liveBytes uint64) int {
	const percent = 100
	fitting := int(roomyHeapBytes*percent/max(liveBytes, 1<<20)) - percent
	return min(max(fitting, leastGrowth), greatestGrowth)
}

// pace sets the growth, and does so again after each collection.
func pace() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growthFor(live[0].Value.Uint64()))
	// Nothing refers to this object, so the next collection frees it.
	runtime.AddCleanup(new(*byte), func(struct{}) { pace() }, struct{}{})
}

// available returns what the machine, its container and "ulimit" leave for the heap.
func available() int64 {
	least := uint64(math.MaxInt64)
	for _, provider := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup, fromUlimit} {
		if limit, err := provider(); err == nil {
			least = min(least, limit)
		}
	}
	return int64(least)
}

// Fit sets how far the heap grows, and has the collector work harder as it nears what is available.
func Fit() {
	if os.Getenv("GOGC") == "" {
		pace()
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(available() / 10 * 9)
	}
}
