package publish

import "golang.org/x/sys/unix"

func exchange(site, target string) error {
	if unix.Renameat2(unix.AT_FDCWD, site, unix.AT_FDCWD, target, unix.RENAME_EXCHANGE) == nil {
		return nil
	}
	return swapByRenaming(site, target) // not every file system can
}
