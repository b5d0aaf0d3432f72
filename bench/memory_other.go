//go:build !linux

package main

import "os"

// peakMegabytes is only measured on Linux.
func peakMegabytes(*os.ProcessState) int64 { return -1 }
