package harness

import (
	"io/fs"
	"os"
)

// ReadTree returns every file under dir by its slash-separated path.
func ReadTree(dir string) (map[string][]byte, error) {
	files, tree := map[string][]byte{}, os.DirFS(dir)
	return files, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = fs.ReadFile(tree, name)
		}
		return err
	})
}
