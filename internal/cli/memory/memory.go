// Package memory sets how the garbage collector trades memory for time. GOGC and GOMEMLIMIT override it.
package memory

import (
	"math"
	"os"
	"runtime/debug"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

// growth is how far the heap grows between collections, in per cent. The model and the page data stay alive
// until a build ends, so the peak follows from this. More saves little time: memory that is touched
// for the first time costs about as much as a collection does.
const growth = 60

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
		debug.SetGCPercent(growth)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(available() / 10 * 9)
	}
}
