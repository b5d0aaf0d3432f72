package publish

import (
	"context"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// lock waits until no other build holds the file at path. Unlocking removes the file.
func lock(ctx context.Context, path string) (unlock func(), err error) {
	const tryEvery = 20 * time.Millisecond
	for {
		file := flock.New(path)
		if _, err := file.TryLockContext(ctx, tryEvery); err != nil {
			return nil, err
		}
		if isAt(file, path) {
			return func() { release(file) }, nil
		}
		_ = file.Close() // the last holder removed this file just after we opened it
	}
}

func isAt(file *flock.Flock, path string) bool {
	held, heldErr := file.Stat()
	named, namedErr := os.Stat(path)
	return heldErr == nil && namedErr == nil && os.SameFile(held, named)
}

// release removes the file while it is still locked, or afterwards on Windows, which removes no open file.
func release(file *flock.Flock) {
	err := os.Remove(file.Path())
	_ = file.Close()
	if err != nil {
		_ = os.Remove(file.Path()) // this fails if the next build has it open, which then removes it
	}
}
