//go:build !unix

package publish

import "io/fs"

// copyOwner leaves it to Windows, where a folder inherits its rights from its parent.
func copyOwner(string, fs.FileInfo) {}
