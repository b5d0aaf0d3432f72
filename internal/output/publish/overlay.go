package publish

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"relnotes/internal/output/asset"
)

// overlay moves a site into the target a file at a time. The assets go first and what is stale goes last, so that
// if it is cut short, each page is still whole and has its styles and scripts.
func overlay(site, target string) error {
	o := overlaying{site, target, map[string]bool{}}
	for _, first := range []string{marker, filepath.Clean(asset.Dir)} {
		if !exists(filepath.Join(site, first)) {
			continue
		}
		if err := o.move(first); err != nil {
			return err
		}
	}
	if err := o.move("."); err != nil {
		return err
	}
	return o.prune(".")
}

type overlaying struct {
	site, target string
	moved        map[string]bool // files and folders, by their paths in the site
}

func (o overlaying) move(name string) error {
	from, to := filepath.Join(o.site, name), filepath.Join(o.target, name)
	o.moved[name] = true
	entries, err := os.ReadDir(from)
	isFolder := err == nil
	present, err := os.Lstat(to)
	if err == nil && present.IsDir() != isFolder {
		if err := os.RemoveAll(to); err != nil {
			return err
		}
	}
	if !isFolder {
		return os.Rename(from, to)
	}
	if err := os.MkdirAll(to, 0o755); err != nil {
		return err
	}
	for _, entry := range entries {
		if err := o.move(filepath.Join(name, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func (o overlaying) prune(dir string) error {
	entries, err := os.ReadDir(filepath.Join(o.target, dir))
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		switch {
		case dir == "." && (isKept(name) || strings.HasPrefix(name, marker)):
		case !o.moved[name]:
			err = errors.Join(err, os.RemoveAll(filepath.Join(o.target, name)))
		case entry.IsDir():
			err = errors.Join(err, o.prune(name))
		}
	}
	return err
}
