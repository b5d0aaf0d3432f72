// Package git reads the remotes, tags and commits of a local repository.
package git

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
)

// Checkout is a repository on this machine. Finding one needs no Git.
type Checkout struct {
	// Dir is the top of the work tree, or the repository itself if it is bare.
	Dir string
	// CommonDir holds the refs and the config, which several work trees may share.
	CommonDir string

	remotes []remote // origin is first
	// partial is set for a clone that was made with --filter, and lacks some files or folders of its history.
	partial bool
	// tags keeps Git's one answer, since several stages ask for them.
	tags struct {
		once  sync.Once
		found []Tag
		err   error
	}
}

// Find returns the checkout that a folder lies in, or nil.
func Find(dir string) *Checkout {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil
	}
	for {
		if checkout := At(dir); checkout != nil {
			return checkout
		}
		if dir == filepath.Dir(dir) {
			return nil
		}
		dir = filepath.Dir(dir)
	}
}

// At returns the checkout whose top is dir, an absolute path, or nil.
func At(dir string) *Checkout {
	gitDir := filepath.Join(dir, ".git")
	// In a submodule or a further work tree, .git is a file that says where the repository is.
	if target, ok := readPointer(gitDir, "gitdir:"); ok {
		gitDir = target
	}
	if isBare(dir) {
		gitDir = dir
	}
	if common, ok := readPointer(filepath.Join(gitDir, "commondir"), ""); ok {
		gitDir = common
	}
	config, ok := readSmall(filepath.Join(gitDir, "config"))
	if !ok && !isLocked(gitDir) {
		return nil
	}
	return &Checkout{Dir: dir, CommonDir: gitDir, remotes: remotesIn(config), partial: promisor.MatchString(config)}
}

var promisor = regexp.MustCompile(`(?im)^\s*(?:promisor\s*=\s*true|partialclone\s*=)`)

// isLocked reports whether a repository is there, but is not this user's to read. Git then says so when it is run.
func isLocked(gitDir string) bool {
	_, err := os.ReadFile(filepath.Join(gitDir, "HEAD"))
	return exists(gitDir) && errors.Is(err, fs.ErrPermission)
}

// Shallow reports whether the clone lacks the older part of its history.
func (c *Checkout) Shallow() bool { return exists(filepath.Join(c.CommonDir, "shallow")) }

// RefPaths returns the files and folders that change when a commit or a tag is made.
func (c *Checkout) RefPaths() []string {
	var paths []string
	for _, name := range []string{"HEAD", "packed-refs", "refs/tags", "refs/heads", "reftable"} {
		paths = append(paths, filepath.Join(c.CommonDir, name))
	}
	return paths
}

func isBare(dir string) bool {
	return exists(filepath.Join(dir, "HEAD")) && exists(filepath.Join(dir, "objects")) &&
		exists(filepath.Join(dir, "refs"))
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

const maxConfigBytes = 4 << 20

func readSmall(name string) (string, bool) {
	info, err := os.Stat(name)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxConfigBytes {
		return "", false
	}
	data, err := os.ReadFile(name)
	return string(data), err == nil
}

// readPointer reads a file that holds a path, after a label.
func readPointer(name, label string) (string, bool) {
	text, ok := readSmall(name)
	if !ok || !strings.HasPrefix(text, label) {
		return "", false
	}
	target := strings.TrimSpace(text[len(label):])
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(name), target)
	}
	return target, true
}

// Deepen says how to get the history and the tags that a shallow clone lacks.
const Deepen = "run 'git fetch --unshallow --tags', or set fetch-depth: 0 for actions/checkout"

// Refetch says how to get what a partial clone lacks.
const Refetch = "run 'git fetch --refetch --no-filter', or take the filter off actions/checkout"
