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
	"sync"

	"relnotes/internal/core/diag"
	"relnotes/internal/output/asset"
)

func resolve(name string) string {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return name
	}
	resolved, err := filepath.EvalSymlinks(absolute)
	if err != nil {
		return absolute
	}
	return resolved
}

func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// Write makes out hold the files that produce gives to its sink, and nothing stale. They go to a folder beside it,
// which then changes places with it in one step: whatever happens, out is the whole of one site. If out cannot be
// moved, as a mount point cannot, the finished files are moved into it one by one instead.
func Write(ctx context.Context, out string, produce func(asset.Sink) error) error {
	err := write(ctx, resolve(out), produce)
	if _, explained := errors.AsType[diag.Diagnostic](err); err == nil || explained {
		return err
	}
	return diag.Errorf(out, 0, "the site was not replaced: %v", cause(err))
}

func write(ctx context.Context, target string, produce func(asset.Sink) error) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o755); err != nil {
		return err
	}
	if isFixed(target) {
		return inside(target).write(ctx, produce)
	}
	return beside(target).write(ctx, produce)
}

func writeTree(ctx context.Context, dir string, produce func(asset.Sink) error) error {
	var made sync.Map
	err := produce(func(name string, content []byte) error {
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
	})
	if err != nil {
		return err
	}
	const notice = "relnotes wrote this folder, and replaces all of it on each build.\n"
	return os.WriteFile(filepath.Join(dir, marker), []byte(notice), 0o644)
}
