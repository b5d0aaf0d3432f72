// Package git reads the remotes, tags and commits of a local repository.
package git

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
)

// Checkout is a repository on this machine. Finding one needs no Git.
type Checkout struct {
	// Dir is the top of the work tree, or the repository itself if it is bare.
	Dir string
	// CommonDir holds the refs and the config, which several work trees may share.
	CommonDir string
	// Remotes holds the web address of each remote that has one, with origin's first.
	Remotes []string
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
	if !ok {
		return nil
	}
	return &Checkout{Dir: dir, CommonDir: gitDir, Remotes: remotes(config)}
}

// Remote returns the web address of the checkout's own repository, if it is known.
func (c *Checkout) Remote() string {
	if c == nil || len(c.Remotes) == 0 {
		return ""
	}
	return c.Remotes[0]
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

var (
	remoteSection = regexp.MustCompile(`(?im)^\s*\[remote "([^"]*)"\][^\[]*?^\s*url\s*=\s*"?([^\s"]+)`)
	// remoteURL matches an address with a scheme, and the short form user@host:path.
	remoteURL = regexp.MustCompile(
		`^(?:(https?|ssh|git|git\+ssh)://(?:[^/\s]+@)?([\w.-]+)(:\d+)?/|[\w.-]+@([\w.-]+):/?)([^?#]+?)(?:\.git)?/?$`)
	// hostAlias matches the names under which people reach a forge over SSH, such as github.com-work.
	hostAlias = regexp.MustCompile(`^(?:ssh\.|altssh\.)?(github\.com|gitlab\.com|bitbucket\.org)(?:-[\w-]+)?$`)
)

func remotes(config string) []string {
	var addresses []string
	for _, match := range remoteSection.FindAllStringSubmatch(config, -1) {
		address := WebAddress(match[2])
		switch {
		case address == "":
		case match[1] == "origin":
			addresses = append([]string{address}, addresses...)
		default:
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// WebAddress returns where the repository that is cloned from an address can be
// browsed, without any user or password. It is empty for a path on this machine.
func WebAddress(clone string) string {
	match := remoteURL.FindStringSubmatch(clone)
	if match == nil {
		return ""
	}
	scheme, host, port, path := match[1], match[2]+match[4], match[3], match[5]
	if scheme != "https" {
		port = "" // the port of another protocol says nothing of the web server's
	}
	return "https://" + hostAlias.ReplaceAllString(host, "$1") + port + "/" + path
}

// Names returns what the repository is called: by its remote, and by its folder.
func (c *Checkout) Names() []string {
	names := []string{strings.TrimSuffix(filepath.Base(c.Dir), ".git")}
	if c.Remote() == "" {
		return names
	}
	return append([]string{path.Base(c.Remote())}, names...)
}

// Deepen says how to get the history and the tags that a shallow clone lacks.
const Deepen = "run 'git fetch --unshallow --tags', or set fetch-depth: 0 for actions/checkout"
