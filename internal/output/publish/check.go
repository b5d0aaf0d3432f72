package publish

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"relnotes/internal/core/diag"
)

// marker is the file by which relnotes knows a folder for its own.
const marker = ".relnotes"

// Check says why a site must not be written to out. inputs are the paths that the build reads.
func Check(out string, inputs []string) error {
	target := resolve(out)
	for _, input := range append(inputs, ".") {
		if liesIn(target, input) {
			const message = "the site would replace this folder, but the build reads %q in it; " +
				"move that, or choose another folder with --out"
			return diag.Errorf(out, 0, message, input)
		}
	}
	entries, err := os.ReadDir(target)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return diag.Errorf(out, 0, "the site cannot go here: %v", cause(err))
	}
	if _, err := os.Stat(filepath.Join(target, marker)); err == nil {
		return nil
	}
	for _, entry := range entries {
		if !isKept(entry.Name()) && !strings.HasPrefix(entry.Name(), marker) {
			return diag.Errorf(out, 0, "this folder is not empty and relnotes did not create it, "+
				"so it is left alone; empty it or choose another with --out")
		}
	}
	return nil
}

// liesIn reports whether replacing a folder would take away a file, or a link on the way to it.
func liesIn(folder, name string) bool {
	for ; ; name = filepath.Dir(name) {
		relative, err := filepath.Rel(folder, resolve(name))
		if err == nil && filepath.IsLocal(relative) {
			return true
		}
		if name == filepath.Dir(name) || filepath.Base(name) == ".." {
			return false
		}
	}
}
