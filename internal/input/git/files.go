package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
)

// maxFileBytes is the size of the largest file that is taken from the history.
const maxFileBytes = 32 << 20

// ErrBlobless comes with the files that were read before the first that a partial clone lacks.
var ErrBlobless = errors.New("this clone lacks files of its history; " + Refetch)

// Files returns what some files of the history hold. Each is named by its id, or as in v1.2.0:docs/NEWS.
// One that is not there, or is too large, is left out.
func (c *Checkout) Files(ctx context.Context, names []string) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := c.objects(ctx, "--batch", names, func(o object, output *bufio.Reader) {
		unread := o.size
		if o.kind == "blob" && o.size <= maxFileBytes {
			files[o.name], _ = io.ReadAll(io.LimitReader(output, int64(o.size)))
			unread = 0
		}
		_, _ = output.Discard(unread + len("\n"))
	})
	return files, err
}

// FileIDs returns the ids of some files of the history, which are equal for equal content.
// The files are named as for Files, and one that is not there is left out.
func (c *Checkout) FileIDs(ctx context.Context, names []string) (map[string]string, error) {
	ids := map[string]string{}
	err := c.objects(ctx, "--batch-check", names, func(o object, _ *bufio.Reader) {
		if o.kind == "blob" {
			ids[o.name] = o.id
		}
	})
	return ids, err
}

type object struct {
	name, id, kind string
	size           int
}

// objects runs cat-file, and shows each object that is there to read. Git stops at the first
// that a partial clone lacks, and the rest count as lacking too: to ask for each alone takes minutes.
func (c *Checkout) objects(ctx context.Context, mode string, names []string, read func(object, *bufio.Reader)) error {
	if len(names) == 0 {
		return nil
	}
	err := c.pipe(ctx, []string{"cat-file", mode}, names, func(output *bufio.Reader) {
		for _, name := range names {
			o := object{name: name}
			header, _ := output.ReadString('\n') // If the output ends early, Git's exit status says why.
			if _, err := fmt.Sscanf(header, "%s %s %d\n", &o.id, &o.kind, &o.size); err == nil {
				read(o, output)
			}
		}
	})
	if c.lacks(err) {
		return ErrBlobless
	}
	return err
}
