package cli

import "syscall"

func addressSpaceLimit() uint64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil {
		return 0
	}
	return limit.Cur
}
