package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const (
	acceptJSON = "application/vnd.github+json"
	acceptRaw  = "application/vnd.github.raw+json" // the only form in which files over 1 MB are served
	// listingLimit is where the contents API stops listing a folder without saying so.
	listingLimit = 1000
	maxPages     = 500
)

// Repo is a GitHub repository at a ref; an empty Ref is the default branch.
type Repo struct {
	Owner, Name, Ref string
}

var repoSpec = regexp.MustCompile(`^([\w-][\w.-]*)/(\.?[\w-][\w.-]*)(?:/(.*?))?(?:@([^@]+))?$`)

// ParseRepo reads OWNER/REPO[/PATH][@REF].
func ParseRepo(spec string) (repo Repo, pattern string, ok bool) {
	match := repoSpec.FindStringSubmatch(spec)
	if match == nil || slices.Contains(strings.Split(match[3], "/"), "..") {
		return Repo{}, "", false
	}
	return Repo{match[1], match[2], match[4]}, strings.Trim(match[3], "/"), true
}

// WebURL returns the repository's address for people.
func (c *Client) WebURL(repo Repo) string {
	host := c.api.Scheme + "://" + strings.TrimPrefix(c.api.Host, "api.")
	return host + "/" + repo.Owner + "/" + repo.Name
}

func (c *Client) endpoint(repo Repo, parts string) string {
	return c.api.String() + (&url.URL{Path: path.Join("/repos", repo.Owner, repo.Name, parts)}).EscapedPath()
}

func (c *Client) contents(repo Repo, name string) string {
	address := c.endpoint(repo, "contents/"+name)
	if repo.Ref != "" {
		address += "?ref=" + url.QueryEscape(repo.Ref)
	}
	return address
}

// Entry is a file or folder in a repository.
type Entry struct {
	Path        string `json:"path"`
	Type        string `json:"type"`
	SHA         string `json:"sha"`
	DownloadURL string `json:"download_url"`
}

func (e Entry) isDir() bool { return e.Type == "dir" || e.Type == "tree" }

// Find returns the files that a path or glob names. When it names a folder,
// they are the files directly in it.
func (c *Client) Find(ctx context.Context, repo Repo, pattern string) ([]Entry, error) {
	if !strings.ContainsAny(pattern, "*?[{") && path.Ext(pattern) != "" {
		return []Entry{{Path: pattern}}, nil
	}
	if pattern == "" {
		pattern = "*"
	}
	base, _ := doublestar.SplitPattern(pattern)
	return c.walk(ctx, repo, base, pattern)
}

func (c *Client) walk(ctx context.Context, repo Repo, dir, pattern string) ([]Entry, error) {
	entries, err := c.list(ctx, repo, dir)
	if err != nil {
		return nil, err
	}
	var files []Entry
	for _, entry := range entries {
		var below []Entry
		switch {
		case !entry.isDir():
			if doublestar.MatchUnvalidated(pattern, entry.Path) && entry.Type != "submodule" && entry.Type != "commit" {
				files = append(files, entry)
			}
		case entry.Path == pattern:
			below, err = c.walk(ctx, repo, entry.Path, pattern+"/*")
		case leadsInto(pattern, entry.Path):
			below, err = c.walk(ctx, repo, entry.Path, pattern)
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

func (c *Client) list(ctx context.Context, repo Repo, dir string) ([]Entry, error) {
	var entries []Entry
	if _, err := c.getJSON(ctx, c.contents(repo, dir), &entries); err != nil || len(entries) < listingLimit {
		return entries, err
	}
	sha, err := c.treeOf(ctx, repo, dir)
	if err != nil {
		return nil, err
	}
	var tree struct {
		Tree      []Entry `json:"tree"`
		Truncated bool    `json:"truncated"`
	}
	if _, err := c.getJSON(ctx, c.endpoint(repo, "git/trees/"+sha), &tree); err != nil {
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

func (c *Client) treeOf(ctx context.Context, repo Repo, dir string) (string, error) {
	if dir == "." {
		return repo.RefOrHead(), nil
	}
	siblings, err := c.list(ctx, repo, path.Dir(dir))
	for _, entry := range siblings {
		if entry.Path == dir {
			return entry.SHA, nil
		}
	}
	return "", errors.Join(err, fmt.Errorf("GitHub does not list the folder %q", dir))
}

// RefOrHead returns the ref as it stands in a URL.
func (r Repo) RefOrHead() string {
	if r.Ref == "" {
		return "HEAD"
	}
	return r.Ref
}

// File returns a file's content. Without a token the API allows 60 requests an
// hour, so the file then comes from its download URL, which is not counted.
func (c *Client) File(ctx context.Context, repo Repo, file Entry) ([]byte, error) {
	key := c.contents(repo, file.Path)
	wanted := request{key, acceptRaw, key}
	if c.options.Token == "" && file.DownloadURL != "" {
		wanted.address = file.DownloadURL
	}
	entry, err := c.get(ctx, wanted)
	return entry.Body, err
}

var nextLink = regexp.MustCompile(`<([^>]+)>\s*;\s*rel="next"`)

// Releases returns all of a repository's releases as one JSON array.
func (c *Client) Releases(ctx context.Context, repo Repo) ([]byte, error) {
	all := []json.RawMessage{}
	address := c.endpoint(repo, "releases") + "?per_page=100"
	for range maxPages {
		var page []json.RawMessage
		link, err := c.getJSON(ctx, address, &page)
		if err != nil {
			return nil, err
		}
		all = append(all, page...)
		next := nextLink.FindStringSubmatch(link)
		if next == nil {
			return json.Marshal(all)
		}
		u, err := c.api.Parse(next[1])
		if err != nil || !sameOrigin(u, c.api) {
			return nil, errors.New("the next page of releases is on another host")
		}
		address = u.String()
	}
	return nil, fmt.Errorf("the list of releases goes on for more than %d pages", maxPages)
}

func (c *Client) getJSON(ctx context.Context, address string, into any) (link string, err error) {
	entry, err := c.get(ctx, request{address, acceptJSON, address})
	if err != nil {
		return "", err
	}
	if err := json.Unmarshal(entry.Body, into); err != nil {
		return "", fmt.Errorf("GitHub's answer is not the JSON that was expected: %w", err)
	}
	return entry.Link, nil
}
