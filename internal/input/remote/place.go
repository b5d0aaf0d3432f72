package remote

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// Repo is a GitHub repository at a ref; an empty Ref is the default branch.
type Repo struct {
	Owner, Name, Ref string
}

// RefOrHead returns the ref as it stands in a URL.
func (r Repo) RefOrHead() string {
	if r.Ref == "" {
		return "HEAD"
	}
	return r.Ref
}

// Place is a file, a folder or a glob in a repository. An empty Pattern stands for the repository's changelog.
type Place struct {
	Repo
	Pattern string
}

var repoSpec = regexp.MustCompile(`^([\w-][\w.-]*)/(\.?[\w-][\w.-]*)([/@].*)?$`)

func cutRepo(spec string) (repo Repo, rest string, ok bool) {
	match := repoSpec.FindStringSubmatch(spec)
	if match == nil || slices.Contains(strings.Split(match[3], "/"), "..") {
		return Repo{}, "", false
	}
	return Repo{Owner: match[1], Name: strings.TrimSuffix(match[2], ".git")}, match[3], true
}

func (r Repo) at(pattern, ref string) Place {
	r.Ref = ref
	return Place{r, strings.Trim(pattern, "/")}
}

// fileEnding marks the end of a path: no "@" after it is the path's.
var fileEnding = regexp.MustCompile(`(?i)\.(?:md|markdown|txt|rst|adoc|json|ya?ml)$`)

// ParsePlaces reads OWNER/REPO[/PATH][@REF]. Both a path and a ref may hold an "@", so it returns each
// reading, the likeliest first. It returns none for a malformed spec.
func ParsePlaces(spec string) []Place {
	repo, rest, ok := cutRepo(spec)
	if !ok {
		return nil
	}
	var likely, unlikely []Place
	for i, c := range rest {
		switch {
		case c != '@' || i == len(rest)-1:
		case fileEnding.MatchString(rest[:i]):
			return append(likely, repo.at(rest[:i], rest[i+1:]))
		case strings.HasSuffix(rest[:i], "/"): // as in packages/@scope/name
			unlikely = append(unlikely, repo.at(rest[:i], rest[i+1:]))
		default:
			likely = append(likely, repo.at(rest[:i], rest[i+1:]))
		}
	}
	if !strings.HasPrefix(rest, "@") {
		likely = append(likely, repo.at(rest, ""))
	}
	return slices.Concat(likely, unlikely, repo.browsed(rest))
}

// browsed returns the readings of /blob/REF/PATH, in which the ref too may hold slashes.
func (r Repo) browsed(rest string) []Place {
	parts := strings.Split(strings.Trim(rest, "/"), "/")
	if parts[0] != "blob" && parts[0] != "tree" {
		return nil
	}
	var places []Place
	for i := 2; i <= len(parts); i++ {
		places = append(places, r.at(strings.Join(parts[i:], "/"), strings.Join(parts[1:i], "/")))
	}
	return places
}

// Pasted reads an address from GitHub's own site: that of a repository, a file, a folder or the releases.
// It returns no places for any other address.
func (c *Client) Pasted(address *url.URL) (places []Place, releases bool) {
	repo, rest, ok := cutRepo(strings.Trim(address.Path, "/"))
	if !ok || !c.isWebHost(address.Host) {
		return nil, false
	}
	switch {
	case rest == "/releases":
		return []Place{{Repo: repo}}, true
	case rest == "" && !sameOrigin(address, c.api): // on a host that is also the API's, this may be any file
		return []Place{{Repo: repo}}, false
	}
	return repo.browsed(rest), false
}

func (c *Client) webHost() string { return strings.TrimPrefix(c.api.Host, "api.") }

// isWebHost reports whether the API is that of a site. One that is not GitHub Enterprise's stands for github.com.
func (c *Client) isWebHost(host string) bool {
	enterprise := strings.HasSuffix(c.api.Path, "/api/v3") || strings.HasSuffix(c.api.Host, ".ghe.com")
	host = strings.TrimPrefix(strings.ToLower(host), "www.")
	return host == c.webHost() || host == "github.com" && !enterprise
}

// WebURL returns the repository's address for people.
func (c *Client) WebURL(repo Repo) string {
	return c.api.Scheme + "://" + c.webHost() + "/" + repo.Owner + "/" + repo.Name
}
