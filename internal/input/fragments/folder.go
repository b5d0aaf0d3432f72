package fragments

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/pelletier/go-toml/v2"

	"relnotes/internal/core/diag"
	"relnotes/internal/input/charset"
)

// maxFileBytes is far above the size of any real fragment or config.
const maxFileBytes = 1 << 20

// folder is where a tool is set up. Neither a link nor a path in a config leads out of it.
type folder struct {
	dir       string
	root      *os.Root // nil if the folder cannot be opened
	host      Host
	filesRead []string
	findings  diag.List
}

func open(dir string, host Host) *folder {
	root, _ := os.OpenRoot(dir) // A folder that cannot be opened has no tool's config.
	return &folder{dir: dir, root: root, host: host}
}

func (f *folder) close() {
	if f.root != nil {
		_ = f.root.Close() // Nothing was written.
	}
}

// shown returns the path of a file in the folder as the user would look for it.
func (f *folder) shown(name string) string {
	absolute := filepath.Join(f.dir, name)
	here, _ := os.Getwd() // Without it, the path stays absolute.
	if relative, err := filepath.Rel(here, absolute); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return absolute
}

// warn says that a file is not read, and why.
func (f *folder) warn(name string, line int, cause any) {
	f.findings.Warn(f.shown(name), line, "bad-fragment", "passed over: %v", cause)
}

func (f *folder) stat(name string) (fs.FileInfo, bool) {
	if f.root == nil {
		return nil, false
	}
	info, err := f.root.Stat(filepath.Clean(name))
	if failure, ok := errors.AsType[*fs.PathError](err); ok && !errors.Is(err, fs.ErrNotExist) {
		f.warn(name, 0, failure.Err)
	}
	return info, err == nil
}

// text returns what a file holds. It returns false if the file is not there, or cannot be read.
func (f *folder) text(name string) (string, bool) {
	info, found := f.stat(name)
	if !found || !info.Mode().IsRegular() {
		return "", false
	}
	f.filesRead = append(f.filesRead, filepath.Join(f.dir, name))
	if info.Size() > maxFileBytes {
		f.warn(name, 0, "the file is over the size limit of 1 MB")
		return "", false
	}
	data, err := f.root.ReadFile(filepath.Clean(name))
	if err != nil {
		f.warn(name, 0, errors.Unwrap(err))
		return "", false
	}
	return f.decode(name, data)
}

func (f *folder) decode(name string, data []byte) (string, bool) {
	text, badLine, err := charset.Decode(data)
	if badLine > 0 {
		f.findings.Warn(f.shown(name), badLine, "encoding", charset.NotUTF8)
	}
	if err != nil {
		f.warn(name, 0, err)
	}
	return text, err == nil
}

// first returns the first of some files that is there, and what it holds.
func (f *folder) first(names ...string) (name, text string) {
	for _, name := range names {
		if text, ok := f.text(name); ok {
			return name, text
		}
	}
	return "", ""
}

// list returns the files in a folder that are not hidden, by name. With deep, it has those of its folders too.
func (f *folder) list(dir string, deep bool) []string {
	if info, found := f.stat(dir); !found || !info.IsDir() {
		return nil
	}
	entries, err := fs.ReadDir(f.root.FS(), path.Clean(dir))
	if err != nil {
		f.warn(dir, 0, errors.Unwrap(err))
	}
	var names []string
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case !entry.IsDir():
			names = append(names, name)
		case deep:
			names = append(names, f.list(name, deep)...)
		}
	}
	return names
}

// yaml fills a value from a file's text, or warns of why it cannot.
func (f *folder) yaml(name, text string, value any) bool {
	err := yaml.UnmarshalWithOptions([]byte(text), value, yaml.AllowDuplicateMapKey())
	if located, ok := errors.AsType[yaml.Error](err); ok && located.GetToken() != nil {
		f.warn(name, located.GetToken().Position.Line, "this is not the YAML that its tool reads: "+located.GetMessage())
	} else if err != nil {
		f.warn(name, 0, err)
	}
	return err == nil
}

// toml is yaml for TOML.
func (f *folder) toml(name, text string, value any) bool {
	err := toml.Unmarshal([]byte(text), value)
	if err != nil {
		line := 0
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = located.Position()
		}
		f.warn(name, line, "this is not the TOML that its tool reads: "+strings.TrimPrefix(err.Error(), "toml: "))
	}
	return err == nil
}
