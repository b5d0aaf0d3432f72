//go:build !linux && !darwin

package publish

func exchange(site, target string) error { return swapByRenaming(site, target) }
