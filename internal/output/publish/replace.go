package publish

import (
	"os"
	"path/filepath"
)

// replace puts a site in the target's place in one step. It has the target's kept
// files before that, so that a kill at any moment leaves them where they belong.
func replace(site, target string) error {
	if !exists(target) {
		return os.Rename(site, target)
	}
	if err := takeOver(site, target); err != nil {
		return err
	}
	return exchange(site, target)
}

func takeOver(site, target string) error {
	for _, name := range keptIn(target) {
		if err := duplicate(filepath.Join(target, name), filepath.Join(site, name)); err != nil {
			return err
		}
	}
	return nil
}

// swapByRenaming stands in where the system cannot exchange two folders at
// once. If it is cut short, the next build's sweep puts the old site back.
func swapByRenaming(site, target string) error {
	aside := filepath.Join(filepath.Dir(site), "old")
	if err := os.Rename(target, aside); err != nil {
		return err
	}
	return os.Rename(site, target)
}
