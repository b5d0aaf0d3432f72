package serve

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
)

const (
	// lookEvery is the shortest pause between two looks.
	lookEvery = 50 * time.Millisecond
	// restPerLook keeps the looks at a large tree to a twentieth of the time.
	restPerLook = 20
	// deepestFolder also ends a loop of symbolic links.
	deepestFolder = 6
)

// Watcher reports changes to files, folders and globs. It looks at them again and again, because the system's events
// are tied to folders that exist, do not follow symbolic links, and do not cross into many containers.
type Watcher struct {
	// seen holds, for each location, its files as they were last seen.
	seen map[string]snapshot
}

type snapshot map[string]fs.FileInfo

// NewWatcher returns a watcher of nothing.
func NewWatcher() *Watcher { return &Watcher{seen: map[string]snapshot{}} }

// Watch adds locations, which need not exist. None is ever dropped: a source that a branch lacks may come back.
func (w *Watcher) Watch(locations ...string) {
	for _, location := range locations {
		if w.seen[location] == nil {
			w.seen[location] = lookAt(location)
		}
	}
}

// Wait returns true once something has changed and come to rest, as a save or a checkout is several steps.
// It returns false if the context ends first.
func (w *Watcher) Wait(ctx context.Context) bool {
	stirred, pause := false, lookEvery
	for {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(pause):
		}
		start := time.Now()
		changed := w.look()
		if stirred && !changed {
			return true
		}
		stirred, pause = changed, max(lookEvery, time.Since(start)*restPerLook)
	}
}

func (w *Watcher) look() (changed bool) {
	for location, before := range w.seen {
		w.seen[location] = lookAt(location)
		changed = changed || !maps.EqualFunc(before, w.seen[location], isUnchanged)
	}
	return changed
}

func isUnchanged(a, b fs.FileInfo) bool {
	return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && os.SameFile(a, b)
}

func lookAt(location string) snapshot {
	files := snapshot{}
	if _, err := os.Stat(location); err == nil {
		files.add(location, 0)
		return files
	}
	matches, _ := doublestar.FilepathGlob(location, doublestar.WithFilesOnly()) // the build reports a bad glob
	for _, match := range matches {
		files.add(match, 0)
	}
	return files
}

func (s snapshot) add(name string, depth int) {
	info, err := os.Stat(name)
	switch {
	case err != nil:
	case !info.IsDir():
		s[name] = info
	case depth < deepestFolder:
		entries, _ := os.ReadDir(name) // the build reports a folder that it cannot read
		for _, entry := range entries {
			if !isIgnored(entry.Name()) {
				s.add(filepath.Join(name, entry.Name()), depth+1)
			}
		}
	}
}

// isIgnored matches what is in a source's or a theme's folder without being a part of it.
func isIgnored(name string) bool {
	return strings.HasPrefix(name, ".") && name != ".well-known" || name == "node_modules"
}
