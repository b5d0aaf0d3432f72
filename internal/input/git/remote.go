package git

import (
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// remote is where a checkout was cloned from. It holds no user, password or token.
type remote struct {
	// site is the web server, such as https://github.com. It is empty if the address does not tell it.
	site string
	path string
	// guessed is set when site is only the name of an SSH server, which the web server need not share.
	guessed bool
}

func (r remote) webAddress() string {
	if r.site == "" {
		return ""
	}
	return r.site + "/" + r.path
}

var (
	remoteSection = regexp.MustCompile(`(?im)^\s*\[remote "([^"]*)"\][^\[]*?^\s*url\s*=\s*"?([^\s"]+)`)
	// shortForm matches user@host:path, in which the user may be left out. One letter is a drive, and no host.
	shortForm = regexp.MustCompile(`^((?:[\w.-]+@)?[\w.-]{2,}):/?([^/].*)$`)
	// plainPath admits neither @ nor a colon: those are left over from a password that broke the address.
	plainPath = regexp.MustCompile(`^/([\pL\d_.~+% /-]+?)(?:\.git)?/?$`)
	// publicForge matches the names under which people reach a public forge over SSH, such as github.com-work.
	publicForge = regexp.MustCompile(
		`^(?:[\w-]+[._-])?(github\.com|gitlab\.com|bitbucket\.org|codeberg\.org)(?:[._-][\w-]+)?$`)
	// sshAlias matches a name that means something only in the user's SSH config, such as work or github.work.
	sshAlias = regexp.MustCompile(`^(?:[^.]+|(?:github|gitlab|bitbucket|codeberg)\.[^.]+|.+\.(?:github|gitlab))$`)
)

// parseRemote returns false for a path on this machine, and for an address that is malformed.
func parseRemote(clone string) (remote, bool) {
	address, err := url.Parse(shortForm.ReplaceAllString(clone, "ssh://$1/$2"))
	if err != nil || address.Hostname() == "" || strings.Contains(address.RawQuery+address.Fragment, "@") {
		return remote{}, false
	}
	match := plainPath.FindStringSubmatch(address.EscapedPath())
	if match == nil {
		return remote{}, false
	}
	r, host := remote{path: match[1]}, strings.ToLower(address.Hostname())
	switch {
	case address.Scheme == "https", address.Scheme == "http":
		r.site = address.Scheme + "://" + address.Host
	case !slices.Contains([]string{"ssh", "git", "git+ssh", "ssh+git"}, address.Scheme):
		return remote{}, false
	case publicForge.MatchString(host):
		r.site = publicForge.ReplaceAllString(host, "https://$1")
	case sshAlias.MatchString(host):
		r.guessed = true
	default: // The port of another protocol says nothing of the web server's.
		r.site, r.guessed = "https://"+host, true
	}
	return r, true
}

// remotesIn returns the remotes that a repository's config names, with origin first.
func remotesIn(config string) []remote {
	var remotes []remote
	for _, match := range remoteSection.FindAllStringSubmatch(config, -1) {
		r, ok := parseRemote(match[2])
		switch {
		case !ok:
		case match[1] == "origin":
			remotes = slices.Insert(remotes, 0, r)
		default:
			remotes = append(remotes, r)
		}
	}
	return remotes
}

// WebAddress returns where the repository that is cloned from an address can be browsed, without
// any user or password. It is empty for a path on this machine, and where the address does not tell.
func WebAddress(clone string) string {
	r, _ := parseRemote(clone)
	return r.webAddress()
}

// Remote returns the web address of the checkout's own repository, if it is known.
func (c *Checkout) Remote() string {
	if c == nil || len(c.remotes) == 0 {
		return ""
	}
	return c.remotes[0].webAddress()
}

// Remotes returns a text that changes whenever the remotes do.
func (c *Checkout) Remotes() string { return fmt.Sprint(c.remotes) }

// HasRemote reports whether a web address is that of one of the checkout's remotes.
func (c *Checkout) HasRemote(address string) bool {
	other, ok := parseRemote(address)
	return ok && slices.ContainsFunc(c.remotes, func(r remote) bool {
		// A server of one's own is not a public forge, though it may hold a copy of what is there.
		mayBeThere := r.guessed && (r.site == "" || !publicForge.MatchString(path.Base(other.site)))
		return strings.EqualFold(r.path, other.path) && (mayBeThere || strings.EqualFold(r.site, other.site))
	})
}

// Names returns what the repository is called: by its remote, and by its folder.
func (c *Checkout) Names() []string {
	names := []string{strings.TrimSuffix(filepath.Base(c.Dir), ".git")}
	if len(c.remotes) == 0 {
		return names
	}
	return append([]string{path.Base(c.remotes[0].path)}, names...)
}
