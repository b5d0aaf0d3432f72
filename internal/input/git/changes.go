package git

import (
	"bufio"
	"context"
	"crypto/sha256"
	"errors"
	"hash"
	"slices"
	"strings"
)

// ErrTreeless says that a clone cannot tell which files its commits change. Git is not let fetch what it lacks:
// that would run what the repository's config names, and take a request for each commit.
var ErrTreeless = errors.New("this clone lacks the folders of its history; " + Refetch)

// Change is what a commit does to a file.
type Change struct {
	// Path leads from the top of the checkout, with forward slashes.
	Path string
	// Blob is the id of what the file then holds. It is empty if the file is deleted.
	Blob string
}

var diffTree = []string{"diff-tree", "--stdin", "--root", "-r", "--no-renames", "--no-ext-diff", "--no-textconv"}

// Changes returns the files that each of some commits changes, within some folders if any are given.
// A merge changes none.
func (c *Checkout) Changes(ctx context.Context, commits []*Commit, dirs ...string) (map[*Commit][]Change, error) {
	byID, ids := index(commits)
	changes := map[*Commit][]Change{}
	var current *Commit
	// A commit's id is followed by two fields for each file, the first as in ":100644 100644 OLD NEW M".
	var about []string
	args := slices.Concat(diffTree, []string{"-z", "--raw", "--no-abbrev", "--"}, dirs)
	err := c.run(ctx, query{args: args, stdin: ids, fields: 1, each: func(record []string) {
		switch field := record[0]; {
		case about != nil:
			change := Change{Path: field}
			if blob, deed := about[len(about)-2], about[len(about)-1]; deed != "D" {
				change.Blob = blob
			}
			changes[current], about = append(changes[current], change), nil
		case strings.HasPrefix(field, ":"):
			about = strings.Fields(field)
		default:
			current = byID[field]
		}
	}})
	if c.lacks(err) {
		return nil, ErrTreeless
	}
	return changes, err
}

// lacks reports whether Git failed for want of something that a partial clone has left out.
func (c *Checkout) lacks(err error) bool { return c.partial && errors.Is(err, errComplaint) }

func index(commits []*Commit) (byID map[string]*Commit, ids []string) {
	byID = map[string]*Commit{}
	for _, commit := range commits {
		byID[commit.ID], ids = commit, append(ids, commit.ID)
	}
	return byID, ids
}

// Patches returns a value that is equal for commits which add and remove the same lines of the same files,
// wherever in them. It has none for a commit that changes nothing, and none at all in a partial clone.
func (c *Checkout) Patches(ctx context.Context, commits []*Commit) (map[*Commit]string, error) {
	if c.partial || len(commits) == 0 {
		return nil, nil
	}
	byID, ids := index(commits)
	sums := map[*Commit]hash.Hash{}
	args := slices.Concat(diffTree, []string{"--patch", "--unified=0", "--full-index"})
	err := c.pipe(ctx, args, ids, func(output *bufio.Reader) {
		sum, blobs := sha256.New(), ""
		for {
			line, err := output.ReadString('\n')
			switch commit := byID[strings.TrimSuffix(line, "\n")]; {
			case err != nil:
				return
			case commit != nil:
				sum = sha256.New()
				sums[commit] = sum
			case strings.HasPrefix(line, "@@"):
			case strings.HasPrefix(line, "index "):
				blobs = line
			case strings.HasPrefix(line, "Binary files "):
				sum.Write([]byte(blobs))
			default:
				sum.Write([]byte(line))
			}
		}
	})
	patches := map[*Commit]string{}
	for commit, sum := range sums {
		patches[commit] = string(sum.Sum(nil))
	}
	return patches, err
}
