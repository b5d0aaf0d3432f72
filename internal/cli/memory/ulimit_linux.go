package memory

import (
	"github.com/KimMachineGun/automemlimit/memlimit"
	"golang.org/x/sys/unix"
)

// fromUlimit returns what a cap on the address space leaves for the heap.
func fromUlimit() (uint64, error) {
	const (
		reserved = 1400 << 20 // by the Go runtime and the program, before there is any heap
		least    = 128 << 20
	)
	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_AS, &limit); err != nil || limit.Cur == unix.RLIM_INFINITY {
		return 0, memlimit.ErrNoLimit
	}
	return max(limit.Cur, reserved+least) - reserved, nil
}
