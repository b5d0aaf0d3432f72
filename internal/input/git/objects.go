package git

import (
	"bufio"
	"context"
	"strings"
)

// FileIDs returns the ids of some files of the history, which are equal for equal content.
// The files are named as for Files, and one that is not there is left out.
func (c *Checkout) FileIDs(ctx context.Context, names []string) (map[string]string, error) {
	ids := map[string]string{}
	args := []string{"cat-file", "--batch-check=%(objecttype) %(objectname)"}
	err := c.pipe(ctx, args, names, func(output *bufio.Reader) {
		for _, name := range names {
			line, _ := output.ReadString('\n') // If the output ends early, Git's exit status says why.
			if id, isFile := strings.CutPrefix(line, "blob "); isFile {
				ids[name] = strings.TrimSpace(id)
			}
		}
	})
	return ids, err
}
