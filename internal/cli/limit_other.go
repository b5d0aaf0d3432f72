//go:build !linux

package cli

func addressSpaceLimit() uint64 { return 0 }
