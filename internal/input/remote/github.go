package remote

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const (
	acceptJSON = "application/vnd.github+json"
	acceptRaw  = "application/vnd.github.raw+json" // the only form in which files over 1 MB are served
	maxLinks   = 8
)

// RawHost serves the files of the repositories on github.com.
const RawHost = "raw.githubusercontent.com"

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

// Releases returns all of a repository's releases as one JSON array.
func (f *Fetch) Releases(ctx context.Context, repo Repo) ([]byte, error) {
	address := f.client.endpoint(repo, "releases") + "?per_page=100"
	return f.list(ctx, request{address, acceptJSON, address, gitHub})
}

// File is a file of a repository.
type File struct {
	Repo
	Path    string
	Content []byte
	// Named is set when the source names this very file, and not a folder or a glob that has it.
	Named bool
}

// Choice tells by their names which files to fetch.
type Choice struct {
	// Changelog accepts the files and folders that are taken from a repository's root when no path is given.
	Changelog func(name string) bool
	// Readable accepts the files that are taken from a folder or a glob.
	Readable func(name string) bool
}

var errNoMatch = errors.New("no changelog in the repository matches this path")

// Files returns the files at the first of the places that has any. Those of a folder are the ones directly in it.
func (f *Fetch) Files(ctx context.Context, places []Place, choice Choice) ([]File, error) {
	var firstErr error
	for _, place := range places {
		files, err := (&browser{f, place.Repo, choice}).files(ctx, place.Pattern)
		if len(files) > 0 || err != nil && !isAbsent(err) {
			return files, err
		}
		firstErr = cmp.Or(firstErr, err, errNoMatch)
	}
	return nil, firstErr
}

// browser looks through one repository at one ref.
type browser struct {
	*Fetch
	repo   Repo
	choice Choice
}

func (b *browser) files(ctx context.Context, pattern string) ([]File, error) {
	entries, err := b.find(ctx, pattern)
	if err != nil {
		return nil, err
	}
	var files []File
	for _, entry := range entries {
		named := entry.Path == pattern
		if !named && !b.choice.Readable(path.Base(entry.Path)) {
			continue
		}
		opened, err := b.open(ctx, entry, named)
		if err != nil {
			return nil, err
		}
		files = append(files, opened...)
	}
	return files, nil
}

func (b *browser) find(ctx context.Context, pattern string) ([]listed, error) {
	switch {
	case pattern == "":
		return b.changelogs(ctx)
	case !strings.ContainsAny(pattern, "*?[{") && path.Ext(pattern) != "":
		return []listed{{Path: pattern}}, nil // this is nearly always a file, and open finds out if it is not
	}
	base, _ := doublestar.SplitPattern(pattern)
	return b.walk(ctx, base, pattern)
}

// changelogs returns the changelogs at the root or, if there are none, the files of the folders named like one.
func (b *browser) changelogs(ctx context.Context) ([]listed, error) {
	entries, err := b.listing(ctx, ".")
	var files, folders []listed
	for _, entry := range entries {
		switch {
		case !b.choice.Changelog(entry.Path):
		case entry.isDir():
			folders = append(folders, entry)
		default:
			files = append(files, entry)
		}
	}
	if len(files) > 0 {
		return files, nil
	}
	for _, folder := range folders {
		inside, err := b.walk(ctx, folder.Path, folder.Path+"/*")
		if err != nil {
			return nil, err
		}
		files = append(files, inside...)
	}
	return files, err
}

// open returns the file that an entry stands for, through any symbolic links, or the files of its folder.
func (b *browser) open(ctx context.Context, entry listed, named bool) ([]File, error) {
	for range maxLinks {
		content, err := b.content(ctx, entry)
		if err != nil {
			return nil, err
		}
		if isListing(content) {
			return b.files(ctx, entry.Path+"/*")
		}
		target := linkTarget(content)
		if target == "" {
			return []File{{b.repo, entry.Path, content, named}}, nil
		}
		linked := path.Join(path.Dir(entry.Path), target)
		if path.IsAbs(target) || strings.HasPrefix(linked+"/", "../") {
			return nil, fmt.Errorf("%s is a link to %s, which is outside the repository", entry.Path, target)
		}
		entry = listed{Path: linked}
	}
	return nil, fmt.Errorf("%s is one of a loop of links", entry.Path)
}

// content returns what GitHub serves for a path. Without a token the API allows 60 requests an
// hour, so a file then comes from its download URL, which is not counted.
func (b *browser) content(ctx context.Context, file listed) ([]byte, error) {
	key := b.client.contents(b.repo, file.Path)
	answer, err := b.get(ctx, request{cmp.Or(b.downloadURL(file), key), acceptRaw, key, gitHub})
	if isAbsent(err) && b.downloadURL(file) != "" { // Only the API can tell a folder from nothing.
		answer, err = b.get(ctx, request{key, acceptRaw, key, gitHub})
	}
	if err != nil {
		return nil, err
	}
	return answer.Body, nil
}

// downloadURL returns where a file can be had besides the API, if that is known and there is no token to use.
func (b *browser) downloadURL(file listed) string {
	switch {
	case b.client.hasToken(b.client.api), file.Type == "symlink":
		return ""
	case file.DownloadURL == "" && b.client.api.Host == gitHub.publicHost:
		name := path.Join("/", b.repo.Owner, b.repo.Name, b.repo.RefOrHead(), file.Path)
		return (&url.URL{Scheme: "https", Host: RawHost, Path: name}).String()
	}
	return file.DownloadURL
}

// isListing reports whether the contents API answered with a folder, as it does whatever form was asked for.
func isListing(content []byte) bool {
	var entries []listed
	return json.Unmarshal(content, &entries) == nil && len(entries) > 0 && entries[0].Path != "" && entries[0].Type != ""
}

// barePath is the raw content of a symbolic link: a path with no line end.
var barePath = regexp.MustCompile(`^[\w@./-]*[./][\w@./-]+$`)

// linkTarget returns where content leads if it is a symbolic link. The API follows only a link straight to a file,
// and describes any other; a download URL gives the link's text.
func linkTarget(content []byte) string {
	var link struct{ Type, Target string }
	if json.Unmarshal(content, &link) == nil && link.Type == "symlink" {
		return link.Target
	}
	return string(barePath.Find(content))
}
