// Package media reads the images and videos that a project's texts show.
package media

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// maxBytes is the size of the largest file that GitHub takes. Each is held in memory during a build.
const maxBytes = 100_000_000

// Folder is a project's folder, outside which no file is read.
type Folder struct {
	files fs.FS
	// onDisk is the folder's real path. It is empty for a folder in memory, which has no symlinks.
	onDisk string
	// from is where the text's own file lies, as a path in files.
	from string
}

// InMemory returns the folder of a text that lies at the root of files.
func InMemory(files fs.FS) Folder { return Folder{files: files, from: "."} }

// Around returns the folder of the project that a file on disk is in: that of the config if it holds
// the file, else the Git checkout, else the folder of the source. Without a config, configDir is empty.
func Around(file, configDir, sourceDir string) Folder {
	dir := realPath(filepath.Dir(file))
	root := dir
	for _, candidate := range []string{configDir, checkoutOf(dir), sourceDir} {
		if _, inside := below(realPath(candidate), dir); candidate != "" && inside {
			root = realPath(candidate)
			break
		}
	}
	from, _ := below(root, dir)
	return Folder{files: os.DirFS(root), onDisk: root, from: from}
}

func realPath(name string) string {
	absolute, _ := filepath.Abs(name) // without a working folder, no source could have been read
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved
	}
	return absolute
}

// below returns a name as a path from root, and whether it is inside that.
func below(root, name string) (string, bool) {
	relative, err := filepath.Rel(root, name)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

func checkoutOf(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return ""
}

// The reasons for which a file is not taken. Each ends a sentence that starts with its address.
var (
	ErrMissing  = errors.New("does not exist")
	errOutside  = errors.New("lies outside the project's folder")
	errNotMedia = errors.New("is not a PNG, JPEG, GIF, WebP, AVIF, SVG, MP4 or WebM file")
)

// publicFolders are where site generators look for an address that starts with a slash.
var publicFolders = []string{".", "static", "public"}

// Find returns the name in the folder of the file at an address, with its symlinks resolved.
func (f Folder) Find(address string) (string, error) {
	if !model.IsMediaName(address) {
		return "", errNotMedia
	}
	address = address[:strings.IndexAny(address+"?", "?#")]
	spellings := []string{address}
	if decoded, err := url.PathUnescape(address); err == nil {
		spellings = []string{decoded, address}
	}
	starts := []string{f.from}
	if strings.HasPrefix(address, "/") {
		starts = publicFolders
	}
	for _, spelling := range slices.Compact(spellings) {
		for _, start := range starts {
			name, err := f.resolve(path.Join(start, strings.ReplaceAll(spelling, `\`, "/")))
			if !errors.Is(err, ErrMissing) {
				return name, err
			}
		}
	}
	return "", ErrMissing
}

func (f Folder) resolve(name string) (string, error) {
	if !fs.ValidPath(name) {
		return "", errOutside
	}
	if _, err := fs.Stat(f.files, name); err != nil {
		return "", ErrMissing
	}
	if f.onDisk == "" {
		return name, nil
	}
	resolved, err := filepath.EvalSymlinks(filepath.Join(f.onDisk, name))
	if err != nil {
		return "", ErrMissing
	}
	name, inside := below(f.onDisk, resolved)
	if !inside {
		return "", errOutside
	}
	return name, nil
}

// Path returns where on disk the file is that Find named, or nothing if it is in memory.
func (f Folder) Path(name string) string {
	if f.onDisk == "" {
		return ""
	}
	return filepath.Join(f.onDisk, name)
}

// Read returns the file that Find named, ready to be published. Its content decides what it is, not its name.
func (f Folder) Read(name string) (File, error) {
	info, err := fs.Stat(f.files, name)
	if err != nil || !info.Mode().IsRegular() {
		return File{}, errNotMedia
	}
	if info.Size() > maxBytes {
		return File{}, fmt.Errorf("is over the size limit of %d MB", maxBytes/1_000_000)
	}
	content, err := fs.ReadFile(f.files, name)
	if err != nil {
		return File{}, fmt.Errorf("cannot be read: %w", err)
	}
	return identify(content)
}
