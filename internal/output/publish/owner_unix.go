//go:build unix

package publish

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner does as much as it may: anyone can hand a folder to a group of theirs, but only root to a user.
func copyOwner(dir string, model fs.FileInfo) {
	const unchanged = -1
	if stat, ok := model.Sys().(*syscall.Stat_t); ok {
		_ = os.Chown(dir, unchanged, int(stat.Gid))
		_ = os.Chown(dir, int(stat.Uid), unchanged)
	}
}
