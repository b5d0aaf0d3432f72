package publish

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"relnotes/internal/output/asset"
)

// workplace is where the next site for a target is written, and how it then takes the last one's place.
type workplace struct {
	target string
	// dir holds the lock and the staging folders, whose names start with prefix.
	dir, prefix string
	install     func(site, target string) error
}

func beside(target string) workplace {
	return workplace{target, filepath.Dir(target), "." + filepath.Base(target) + marker + "-", replace}
}

func inside(target string) workplace { return workplace{target, target, marker + "-", overlay} }

// isFixed reports whether nothing can be moved between a folder and its parent. That is so for a
// mount point and under a read-only parent, and only trying tells both on every system.
func isFixed(target string) bool {
	probe, err := os.MkdirTemp(target, marker+"-")
	if err != nil {
		return false
	}
	outside := filepath.Join(filepath.Dir(target), filepath.Base(probe))
	err = os.Rename(probe, outside)
	_, _ = os.Remove(probe), os.Remove(outside) // it is one of the two
	return err != nil && !errors.Is(err, fs.ErrNotExist)
}

func (w workplace) write(ctx context.Context, produce func(asset.Sink) error) (err error) {
	unlock, err := lock(ctx, filepath.Join(w.dir, w.prefix+"lock"))
	if err != nil {
		return err
	}
	defer unlock()
	w.sweep()
	staging, err := os.MkdirTemp(w.dir, w.prefix)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, retire(staging, w.target)) }()
	site := filepath.Join(staging, "site")
	if err := makeLike(site, w.target); err != nil {
		return err
	}
	if err := writeTree(ctx, site, produce); err != nil {
		return err
	}
	if err := Check(w.target, nil); err != nil {
		return err
	}
	return w.install(site, w.target)
}

// sweep removes the staging folders of builds that were killed. Any other build would hold the lock.
func (w workplace) sweep() {
	entries, _ := os.ReadDir(w.dir) // at worst, litter stays
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), w.prefix) {
			_ = retire(filepath.Join(w.dir, entry.Name()), w.target)
		}
	}
}

// retire removes a staging folder, first saving from it what must not be lost.
func retire(staging, target string) error {
	if !exists(target) {
		_ = os.Rename(filepath.Join(staging, "old"), target) // there is one only if swapByRenaming was cut short
	}
	// A finished site here may be the last one, with something that was put in it just before the exchange.
	for _, dir := range []string{filepath.Join(staging, "site"), filepath.Join(staging, "old")} {
		if !exists(filepath.Join(dir, marker)) || !exists(target) {
			continue
		}
		for _, name := range keptIn(dir) {
			if exists(filepath.Join(target, name)) {
				continue
			}
			if err := os.Rename(filepath.Join(dir, name), filepath.Join(target, name)); err != nil {
				return err
			}
		}
	}
	return os.RemoveAll(staging)
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return !errors.Is(err, fs.ErrNotExist)
}
