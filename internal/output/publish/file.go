package publish

import (
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"

	"relnotes/internal/core/diag"
)

// WriteFile replaces one file with content, or leaves it as it was.
func WriteFile(name string, content []byte) error {
	info, err := os.Stat(name)
	if err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return os.WriteFile(name, content, 0o644) // a device or a pipe
	}
	target := resolve(name)
	err = os.MkdirAll(filepath.Dir(target), 0o755)
	if err == nil {
		err = maybe.WriteFile(target, content, 0o644)
	}
	if err != nil {
		return diag.Errorf(name, 0, "cannot write this file: %v", cause(err))
	}
	return nil
}
