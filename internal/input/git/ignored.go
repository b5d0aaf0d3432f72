package git

import (
	"context"
	"path/filepath"
)

// Ignored returns the files and folders in a folder that Git ignores, each joined to the folder's name.
// There are none where Git cannot say, as outside a checkout, or where the folder itself is ignored.
func Ignored(ctx context.Context, folder string) map[string]bool {
	ignored := map[string]bool{}
	err := (&Checkout{Dir: folder}).run(ctx, query{
		args:   []string{"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"},
		fields: 1,
		each:   func(fields []string) { ignored[filepath.Join(folder, fields[0])] = true },
	})
	if err != nil || ignored[filepath.Clean(folder)] {
		return nil
	}
	return ignored
}
