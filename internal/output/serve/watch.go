package serve

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/fsnotify/fsnotify"
)

// settle is how long after the last event a rebuild starts; an editor's save is several events.
const settle = 120 * time.Millisecond

// Watcher reports changes to files, folders and globs.
type Watcher struct {
	events *fsnotify.Watcher
	// patterns match the absolute paths that matter.
	patterns []string
}

// NewWatcher returns a watcher of nothing.
func NewWatcher() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	return &Watcher{events: events}, err
}

// Close stops the watcher.
func (w *Watcher) Close() error { return w.events.Close() }

// Watch sets what is watched. It watches folders rather than files, as many
// editors save by replacing the file, and as a file may not exist yet.
func (w *Watcher) Watch(locations []string) {
	w.patterns = nil
	for _, location := range locations {
		absolute, err := filepath.Abs(location)
		if err != nil {
			continue
		}
		w.add(absolute)
		if target, err := filepath.EvalSymlinks(absolute); err == nil && target != absolute {
			w.add(target)
		}
	}
}

var globSigns = strings.NewReplacer("[", `\[`, "{", `\{`, "*", `\*`, "?", `\?`)

func (w *Watcher) add(absolute string) {
	slashed := filepath.ToSlash(absolute)
	tree := absolute
	if _, err := os.Stat(absolute); err == nil || !strings.ContainsAny(slashed, "*?[{") {
		w.patterns = append(w.patterns, globSigns.Replace(slashed)+"/**")
	} else {
		tree, _ = doublestar.SplitPattern(slashed)
		w.patterns = append(w.patterns, slashed, globSigns.Replace(tree))
	}
	// A folder that cannot be watched is one that the build reports as missing.
	_ = w.events.Add(filepath.Dir(tree))
	_ = filepath.WalkDir(tree, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil
		}
		if name != tree && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" || strings.Count(name[len(tree):], string(filepath.Separator)) > 5) {
			return filepath.SkipDir
		}
		_ = w.events.Add(name)
		return nil
	})
}

// Wait returns true once something has changed, and false if the context ends first.
func (w *Watcher) Wait(ctx context.Context) bool {
	var settled <-chan time.Time
	for {
		select {
		case event := <-w.events.Events:
			matches := func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, filepath.ToSlash(event.Name)) }
			if event.Op != fsnotify.Chmod && slices.ContainsFunc(w.patterns, matches) {
				settled = time.After(settle)
			}
		case err := <-w.events.Errors:
			if errors.Is(err, fsnotify.ErrEventOverflow) { // events were lost, so anything may have changed
				settled = time.After(settle)
			}
		case <-settled:
			return true
		case <-ctx.Done():
			return false
		}
	}
}
