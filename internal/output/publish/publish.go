// Package publish minifies files and puts a finished site in the place of the last one.
package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"relnotes/internal/core/diag"
	"relnotes/internal/output/asset"
)

func resolve(name string) string {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return name
	}
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved
	}
	return absolute
}

func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Write makes out hold the files that produce gives to its sink, and nothing
// stale. They go to a folder beside it, which then changes places with it in
// one step: whatever happens, out is the whole of one site.
func Write(ctx context.Context, out string, produce func(asset.Sink) error) error {
	err := write(ctx, resolve(out), produce)
	if _, explained := errors.AsType[diag.Diagnostic](err); err == nil || explained {
		return err
	}
	return diag.Errorf(out, 0, "the site was not replaced: %v", cause(err))
}

func write(ctx context.Context, target string, produce func(asset.Sink) error) (err error) {
	parent, prefix := filepath.Dir(target), "."+filepath.Base(target)+".relnotes-"
	if err := os.MkdirAll(parent, 0o755); err != nil {
		return err
	}
	sweep(target, prefix)
	staging, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return err
	}
	lock := flock.New(filepath.Join(staging, "lock"))
	defer func() { err = errors.Join(err, lock.Close(), retire(staging, target)) }()
	if err := lock.Lock(); err != nil {
		return err
	}
	site := filepath.Join(staging, "site")
	if err := writeTree(ctx, site, produce); err != nil {
		return err
	}
	if err := os.Rename(site, target); err == nil {
		return nil // there was no site yet
	}
	if err := Check(target, nil); err != nil {
		return err
	}
	return exchange(site, target)
}

func writeTree(ctx context.Context, dir string, produce func(asset.Sink) error) error {
	var made sync.Map
	if err := produce(func(name string, content []byte) error {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("the file %q would lie outside the site", name)
		}
		file := filepath.Join(dir, name)
		if _, exists := made.Load(filepath.Dir(file)); !exists {
			if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
				return err
			}
			made.Store(filepath.Dir(file), true)
		}
		return cmp.Or(context.Cause(ctx), os.WriteFile(file, content, 0o644))
	}); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, marker), []byte("relnotes wrote this folder, and replaces all of it on each build.\n"), 0o644)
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

// retire removes a staging folder, first saving from it what must not be lost.
func retire(staging, target string) error {
	if _, err := os.Stat(target); errors.Is(err, fs.ErrNotExist) {
		_ = os.Rename(filepath.Join(staging, "old"), target) // there is one only if swapByRenaming was cut short
	}
	for _, dir := range []string{filepath.Join(staging, "site"), filepath.Join(staging, "old")} {
		entries, _ := os.ReadDir(dir) // one of the two is absent
		for _, entry := range entries {
			kept := filepath.Join(target, entry.Name())
			if _, err := os.Lstat(kept); isKept(entry.Name()) && errors.Is(err, fs.ErrNotExist) {
				if err := os.Rename(filepath.Join(dir, entry.Name()), kept); err != nil && !errors.Is(err, fs.ErrNotExist) {
					return err
				}
			}
		}
	}
	return os.RemoveAll(staging)
}

// sweep removes the staging folders of builds that were killed. A live build holds its folder's lock.
func sweep(target, prefix string) {
	entries, _ := os.ReadDir(filepath.Dir(target)) // at worst, litter stays
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		staging := filepath.Join(filepath.Dir(target), entry.Name())
		if inside, _ := os.ReadDir(staging); len(inside) < 2 && time.Since(info.ModTime()) < time.Minute {
			continue // its build may be about to take the lock
		}
		lock := flock.New(filepath.Join(staging, "lock"))
		if free, _ := lock.TryLock(); free && lock.Close() == nil {
			_ = retire(staging, target)
		}
	}
}
