package publish

import (
	"fmt"
	"os"
	"path/filepath"

	"relnotes/internal/core/diag"
)

// WriteFile replaces one file with content, or leaves it as it was.
func WriteFile(name string, content []byte) error {
	info, err := os.Stat(name)
	if err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return os.WriteFile(name, content, 0o644) // a device or a pipe
	}
	target := resolve(name)
	partial := fmt.Sprintf("%s.%d.partial", target, os.Getpid())
	err = os.MkdirAll(filepath.Dir(target), 0o755)
	if err == nil {
		err = os.WriteFile(partial, content, 0o644)
	}
	if err == nil {
		err = os.Rename(partial, target)
	}
	if err != nil {
		_ = os.Remove(partial) // it may not exist
		return diag.Errorf(name, 0, "cannot write this file: %v", cause(err))
	}
	return nil
}
