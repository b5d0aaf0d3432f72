package layout

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// The limits of a walk, which keep one that starts in a home folder short.
const (
	maxDepth   = 5
	maxFolders = 30_000
)

// Walk shows visit each folder that may hold a project's own files, the nearest first, with what is in it.
// It goes into no vendored code, fixture, example, hidden folder or other checkout, and follows no link.
func Walk(root string, visit func(dir string, entries []fs.DirEntry)) {
	level, seen := []string{root}, 0
	for depth := 0; depth <= maxDepth && seen < maxFolders; depth++ {
		var next []string
		for _, dir := range level[:min(len(level), maxFolders-seen)] {
			seen++
			if dir != root && exists(filepath.Join(dir, ".git")) {
				continue
			}
			entries, _ := os.ReadDir(dir) // what cannot be read holds nothing
			visit(dir, entries)
			for _, entry := range entries {
				if entry.IsDir() && mayEnter(entry.Name()) {
					next = append(next, filepath.Join(dir, entry.Name()))
				}
			}
		}
		level = next
	}
}

func mayEnter(name string) bool {
	hidden := strings.HasPrefix(name, ".") && !ChangelogFolder.MatchString(name) && !DocsFolder.MatchString(name)
	return !hidden && !Foreign(name)
}

// Package is a folder of a repository that has a manifest of its own.
type Package struct {
	Name   string
	Folder string // from the top of the repository, with forward slashes
}

// Packages returns the packages below a folder.
func Packages(root string) []Package {
	var packages []Package
	Walk(root, func(dir string, _ []fs.DirEntry) {
		folder, _ := Within(root, dir)
		if dir == root || Doubtful(folder) {
			return
		}
		manifest := ReadManifest(dir)
		if manifest.Present || HoldsPackages(filepath.Base(filepath.Dir(dir))) {
			packages = append(packages, Package{manifest.Name, folder})
		}
	})
	return packages
}
