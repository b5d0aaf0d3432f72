package publish

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// isKept matches what a host, Git or the file system needs beside the site, which a new site takes over.
func isKept(name string) bool {
	return name == "CNAME" || name == "lost+found" || strings.HasPrefix(name, ".") && !strings.HasPrefix(name, marker)
}

func keptIn(dir string) []string {
	entries, _ := os.ReadDir(dir) // an absent folder has none
	var names []string
	for _, entry := range entries {
		if isKept(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// duplicate gives to all that is at from, without taking it from there. A file that to has already stays.
func duplicate(from, to string) error {
	info, err := os.Lstat(from)
	if err != nil {
		return err
	}
	present, err := os.Lstat(to)
	switch {
	case err == nil && (!info.IsDir() || !present.IsDir()):
		return nil
	case !info.IsDir():
		return duplicateFile(from, to, info)
	}
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	err = makeLike(to, from)
	for _, entry := range entries {
		err = errors.Join(err, duplicate(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())))
	}
	return err
}

func duplicateFile(from, to string, info fs.FileInfo) error {
	if info.Mode().Type() == fs.ModeSymlink {
		target, err := os.Readlink(from)
		if err != nil {
			return err
		}
		return os.Symlink(target, to)
	}
	if os.Link(from, to) == nil || !info.Mode().IsRegular() { // a socket holds nothing to copy
		return nil
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, info.Mode().Perm())
}

// makeLike makes a folder with the mode, and if it may the owner, of another. If that is absent it has the defaults.
func makeLike(dir, model string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	info, err := os.Stat(model)
	if err != nil || !info.IsDir() {
		return nil
	}
	copyOwner(dir, info)
	const ownerMayWrite = 0o700
	return os.Chmod(dir, info.Mode()|ownerMayWrite)
}
