package git

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
)

// Branch is what HEAD has gained since it parted from another ref.
type Branch struct {
	// Base is the commit at which they parted.
	Base string
	// Commits holds the ids of those after it.
	Commits map[string]bool
}

// BranchSince compares HEAD with a ref. A branch that was only fetched, as in CI, may be named without its "origin/".
func (c *Checkout) BranchSince(ctx context.Context, ref string) (Branch, error) {
	hint := ""
	if c.Shallow() {
		hint = "; this clone is shallow, so fetch its history, as with 'fetch-depth: 0' in GitHub Actions"
	}
	named, err := c.lines(ctx, []string{ref + "^{commit}", "origin/" + ref + "^{commit}"},
		"cat-file", "--batch-check=%(objectname)")
	if err != nil {
		return Branch{}, err
	}
	// For a name that it does not know, Git prints that name, a space and why.
	known := slices.IndexFunc(named, func(line string) bool { return !strings.Contains(line, " ") })
	if known < 0 || strings.ContainsAny(ref, "\r\n") {
		return Branch{}, fmt.Errorf("there is no branch, tag or commit %q%s", ref, hint)
	}
	base, err := c.lines(ctx, nil, "merge-base", named[known], "HEAD")
	if err != nil {
		return Branch{}, fmt.Errorf("%q and HEAD have no commit in common%s", ref, hint)
	}
	ids, err := c.lines(ctx, nil, "rev-list", "HEAD", "^"+named[known], "--")
	branch := Branch{Base: base[0], Commits: map[string]bool{}}
	for _, id := range ids {
		branch.Commits[id] = true
	}
	return branch, err
}

// lines runs Git, and returns the lines that it prints.
func (c *Checkout) lines(ctx context.Context, stdin []string, args ...string) ([]string, error) {
	var printed []byte
	err := c.pipe(ctx, args, stdin, func(output *bufio.Reader) { printed, _ = io.ReadAll(output) })
	return strings.FieldsFunc(string(printed), func(c rune) bool { return c == '\n' }), err
}
