package publish

import "golang.org/x/sys/unix"

func exchange(site, target string) error {
	if unix.RenamexNp(site, target, unix.RENAME_SWAP) == nil {
		return nil
	}
	return swapByRenaming(site, target) // not every file system can
}
