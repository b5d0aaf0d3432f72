package layout

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Bounds is the real path of a folder outside which no file is read, unless the user has named that very file.
type Bounds string

// BoundsOf returns the checkout that a folder lies in or, if there is none, the folder itself.
func BoundsOf(dir string) Bounds {
	dir = realPath(dir)
	for top := dir; top != filepath.Dir(top); top = filepath.Dir(top) {
		if exists(filepath.Join(top, ".git")) {
			return Bounds(top)
		}
	}
	return Bounds(dir)
}

// Hold reports whether a file is one of the project's own, wherever symbolic links lead.
// Git's files and hidden ones, such as .env, are not: they are where secrets are kept.
func (b Bounds) Hold(name string) bool {
	target, within := Within(string(b), realPath(name))
	base := path.Base(target)
	leadsToHidden := strings.HasPrefix(base, ".") && base != "." && base != filepath.Base(name)
	return within && !leadsToHidden && !slices.Contains(segments(target), ".git")
}

// realPath returns the absolute path of a file without symbolic links, as far as the file exists.
func realPath(name string) string {
	absolute, _ := filepath.Abs(name) // without a working folder, reading the file fails too
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved
	}
	if parent := filepath.Dir(absolute); parent != absolute {
		return filepath.Join(realPath(parent), filepath.Base(absolute))
	}
	return absolute
}
