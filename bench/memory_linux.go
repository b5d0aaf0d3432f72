package main

import (
	"os"
	"syscall"
)

func peakMegabytes(state *os.ProcessState) int64 {
	return int64(state.SysUsage().(*syscall.Rusage).Maxrss) >> 10 //nolint:unconvert // it is an int32 on some systems
}
