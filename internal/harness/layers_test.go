package harness

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

// Data flows one way through the stages, so no stage imports a later one.
func TestNoLayerImportsOneAboveIt(t *testing.T) {
	for layer, above := range map[string][]string{
		"core":         {"input", "output", "site", "cli"},
		"input":        {"site", "cli"},
		"input/syntax": {"input/reader"},
		"output":       {"site", "cli"},
	} {
		imports := 0
		err := filepath.WalkDir(filepath.Join("..", layer), func(dir string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.IsDir() {
				return err
			}
			found, _ := build.ImportDir(dir, 0) // a folder with no Go files has no imports
			for _, imported := range found.Imports {
				imports++
				for _, higher := range above {
					if strings.HasPrefix(imported+"/", "relnotes/internal/"+higher+"/") {
						t.Errorf("%s imports %s", dir, imported)
					}
				}
			}
			return nil
		})
		if err != nil || imports == 0 {
			t.Errorf("%s has %d imports: %v", layer, imports, err)
		}
	}
}
