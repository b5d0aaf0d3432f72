package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// listingLimit is where the contents API stops listing a folder without saying so.
const listingLimit = 1000

// listed is a file or folder as GitHub lists it.
type listed struct {
	Path        string `json:"path"`
	Type        string `json:"type"`
	SHA         string `json:"sha"`
	DownloadURL string `json:"download_url"`
}

func (e listed) isDir() bool       { return e.Type == "dir" || e.Type == "tree" }
func (e listed) isSubmodule() bool { return e.Type == "submodule" || e.Type == "commit" }

// walk returns the files below dir that a pattern matches, or that are directly in the folder that it names.
func (b *browser) walk(ctx context.Context, dir, pattern string) ([]listed, error) {
	entries, err := b.listing(ctx, dir)
	if err != nil {
		return nil, err
	}
	var files []listed
	for _, entry := range entries {
		var below []listed
		switch {
		case !entry.isDir():
			if doublestar.MatchUnvalidated(pattern, entry.Path) && !entry.isSubmodule() {
				files = append(files, entry)
			}
		case entry.Path == pattern:
			below, err = b.walk(ctx, entry.Path, pattern+"/*")
		case leadsInto(pattern, entry.Path):
			below, err = b.walk(ctx, entry.Path, pattern)
		}
		if err != nil {
			return nil, err
		}
		files = append(files, below...)
	}
	return files, nil
}

// leadsInto reports whether pattern could match something inside dir.
func leadsInto(pattern, dir string) bool {
	wanted := strings.Split(pattern, "/")
	for i, name := range strings.Split(dir, "/") {
		if wanted[i] == "**" {
			return true
		}
		if i == len(wanted)-1 || !doublestar.MatchUnvalidated(wanted[i], name) {
			return false
		}
	}
	return true
}

func (b *browser) listing(ctx context.Context, dir string) ([]listed, error) {
	var entries []listed
	err := b.getJSON(ctx, b.client.contents(b.repo, dir), &entries)
	if err != nil || len(entries) < listingLimit {
		return entries, err
	}
	sha, err := b.treeOf(ctx, dir)
	if err != nil {
		return nil, err
	}
	var tree struct {
		Tree      []listed `json:"tree"`
		Truncated bool     `json:"truncated"`
	}
	if err := b.getJSON(ctx, b.client.endpoint(b.repo, "git/trees/"+sha), &tree); err != nil {
		return nil, err
	}
	if tree.Truncated {
		return nil, fmt.Errorf("GitHub cannot list all of the folder %q; name its files", dir)
	}
	for i := range tree.Tree {
		tree.Tree[i].Path = path.Join(dir, tree.Tree[i].Path)
	}
	return tree.Tree, nil
}

func (b *browser) treeOf(ctx context.Context, dir string) (string, error) {
	if dir == "." {
		return b.repo.RefOrHead(), nil
	}
	siblings, err := b.listing(ctx, path.Dir(dir))
	for _, entry := range siblings {
		if entry.Path == dir {
			return entry.SHA, nil
		}
	}
	return "", errors.Join(err, fmt.Errorf("GitHub does not list the folder %q", dir))
}

func (b *browser) getJSON(ctx context.Context, address string, into any) error {
	answer, err := b.get(ctx, request{address, acceptJSON, address, gitHub})
	if err != nil {
		return err
	}
	if err := json.Unmarshal(answer.Body, into); err != nil {
		return fmt.Errorf("GitHub's answer is truncated or is not the JSON that was expected: %w", err)
	}
	return nil
}
