package memory

import (
	"math"
	"runtime/debug"
	"testing"

	"github.com/KimMachineGun/automemlimit/memlimit"
)

func TestFitSetsALimitUnlessTheUserHas(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(math.MaxInt64))
	t.Setenv("GOMEMLIMIT", "off")
	if Fit(); debug.SetMemoryLimit(-1) != math.MaxInt64 {
		t.Error("the user's limit was replaced")
	}
	t.Setenv("GOMEMLIMIT", "")
	Fit()
	machine, err := memlimit.FromSystem()
	if limit := debug.SetMemoryLimit(-1); err != nil || limit <= 0 || uint64(limit) >= machine {
		t.Errorf("the limit is %d on a machine with %d (%v)", limit, machine, err)
	}
}

func TestALargeHeapGrowsLess(t *testing.T) {
	for megabytes, want := range map[uint64]int{0: 400, 100: 400, 240: 200, 360: 100, 2000: 60} {
		if got := growthFor(megabytes << 20); got != want {
			t.Errorf("%d MB may grow by %d%%, want %d%%", megabytes, got, want)
		}
	}
}
