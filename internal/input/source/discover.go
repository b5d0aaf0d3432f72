package source

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// Discover returns the changelogs of the project in dir, relative to it.
func Discover(dir string) []string {
	for _, sub := range []string{".", "docs", "doc"} {
		entries, _ := os.ReadDir(filepath.Join(dir, sub)) // an absent folder holds nothing
		var found []string
		for _, entry := range entries {
			name := entry.Name()
			if !changelogName.MatchString(name) || !mayBeChangelog(name) || translated.MatchString(name) {
				continue
			}
			if !entry.IsDir() || len(filesIn(filepath.Join(dir, sub, name))) > 0 {
				found = append(found, path.Join(sub, name))
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// ProjectDirs returns dir and the folders in it, two levels deep, that may be a monorepo's packages.
func ProjectDirs(dir string) []string {
	dirs := []string{dir}
	_ = filepath.WalkDir(dir, func(name string, entry fs.DirEntry, err error) error { // what cannot be read is passed over
		if err != nil || !entry.IsDir() || name == dir {
			return nil
		}
		if notAPackage.MatchString(entry.Name()) || changelogName.MatchString(entry.Name()) || strings.Count(filepath.ToSlash(name[len(filepath.Dir(dir)):]), "/") > 1 {
			return filepath.SkipDir
		}
		dirs = append(dirs, name)
		return nil
	})
	return dirs
}

var notAPackage = regexp.MustCompile(`^(?:\..*|node_modules|vendor|third[-_]party|testdata|docs?|public)$`)

// translated matches CHANGELOG.zh-CN.md, which repeats CHANGELOG.md.
var translated = regexp.MustCompile(`[._-](?:zh|ja|ko|ru|de|fr|es|pt|it|cn)(?:[-_][A-Za-z]{2,4})?\.\w+$`)
