package git

import (
	"bufio"
	"context"
	"fmt"
	"io"
)

// maxFileBytes is the size of the largest file that is taken from the history.
const maxFileBytes = 32 << 20

// Files returns what some files of the history hold. Each is named by its id, or as in v1.2.0:docs/NEWS.
// One that is not there, or is too large, is left out.
func (c *Checkout) Files(ctx context.Context, names []string) (map[string][]byte, error) {
	files := map[string][]byte{}
	args := []string{"cat-file", "--batch=%(objectsize) %(objecttype)"}
	err := c.pipe(ctx, args, names, func(output *bufio.Reader) {
		for _, name := range names {
			header, _ := output.ReadString('\n')
			var size int
			var kind string
			if _, err := fmt.Sscanf(header, "%d %s\n", &size, &kind); err != nil || header == name+" missing\n" {
				continue
			}
			if kind == "blob" && size <= maxFileBytes {
				files[name], _ = io.ReadAll(io.LimitReader(output, int64(size)))
				size = 0
			}
			_, _ = output.Discard(size + len("\n"))
		}
	})
	return files, err
}
