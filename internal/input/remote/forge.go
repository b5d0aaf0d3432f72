package remote

import (
	"context"
	"net/url"
	"path"
	"slices"
	"strings"

	"relnotes/internal/core/model"
)

// Forge is a service that hosts repositories.
type Forge struct {
	Kind model.Forge
	// Scheme starts a source that is a repository's releases on any host, and Usage shows all of one.
	Scheme, Usage string

	tokenVariable, tokenPrefix string
	// The token is for the host that the first of hostVariables names. With none set, it is for publicHost.
	hostVariables []string
	publicHost    string
	// repository returns the path of a repository in the API. The paths of releases and file go on from there.
	repository func(path string) string
	releases   string
	file       func(name string) string
}

var (
	gitHub = &Forge{
		Kind: model.GitHub, tokenVariable: "GITHUB_TOKEN", tokenPrefix: "Bearer ",
		hostVariables: []string{"GITHUB_API_URL"}, publicHost: "api.github.com",
	}
	gitLab = &Forge{
		Kind: model.GitLab, Scheme: "gitlab-releases:", Usage: "gitlab-releases:HOST/GROUP/PROJECT",
		tokenVariable: "GITLAB_TOKEN", tokenPrefix: "Bearer ",
		hostVariables: []string{"GITLAB_HOST", "CI_SERVER_URL"}, publicHost: "gitlab.com",
		repository: func(repository string) string { return "/api/v4/projects/" + url.PathEscape(repository) },
		releases:   "/releases?per_page=100",
		file:       func(name string) string { return "/repository/files/" + url.PathEscape(name) + "/raw" },
	}
	// Gitea's API is Forgejo's.
	forgejo = &Forge{
		Kind: model.Forgejo, Scheme: "forgejo-releases:", Usage: "forgejo-releases:HOST/OWNER/REPO",
		tokenVariable: "FORGEJO_TOKEN", tokenPrefix: "token ",
		hostVariables: []string{"FORGEJO_HOST", "FORGEJO_SERVER_URL"}, publicHost: "codeberg.org",
		repository: func(repository string) string {
			// What stands before the owner is the path that the service is installed under.
			owner, name := path.Split(repository)
			under, owner := path.Split(path.Clean(owner))
			return "/" + under + "api/v1/repos/" + owner + "/" + name
		},
		releases: "/releases?limit=50",
		file:     func(name string) string { return (&url.URL{Path: "/raw/" + name}).EscapedPath() },
	}
	// hostedForges lists the services whose sources name their host.
	hostedForges = []*Forge{gitLab, forgejo}
)

// Hosted is a repository on a forge whose host its source names.
type Hosted struct {
	Forge  *Forge
	origin *url.URL
	path   string
}

// ParseHosted reads a source such as gitlab-releases:HOST/PATH. The forge is nil for a source of another sort,
// and is all that is set if the rest is malformed.
func ParseHosted(source string) (repository Hosted, ok bool) {
	isNamed := func(f *Forge) bool { return strings.HasPrefix(strings.ToLower(source), f.Scheme) }
	i := slices.IndexFunc(hostedForges, isNamed)
	if i < 0 {
		return Hosted{}, false
	}
	repository.Forge = hostedForges[i]
	address := parseHost(source[len(repository.Forge.Scheme):])
	if address == nil {
		return repository, false
	}
	name := strings.Trim(address.Path, "/")
	for _, pasted := range []string{"/-/releases", ".git"} {
		name = strings.TrimSuffix(name, pasted)
	}
	if !strings.Contains(name, "/") || path.Clean("/"+name) != "/"+name {
		return repository, false
	}
	repository.origin, repository.path = &url.URL{Scheme: address.Scheme, Host: address.Host}, name
	return repository, true
}

// parseHost reads an address whose scheme may be left out: it is https, but on loopback. It returns nil for no address.
func parseHost(text string) *url.URL {
	hasScheme := strings.Contains(text, "://")
	if !hasScheme {
		text = "https://" + text
	}
	address, err := url.Parse(text)
	if err != nil || address.Host == "" || address.User != nil {
		return nil
	}
	if !hasScheme && isLoopback(address.Hostname()) {
		address.Scheme = "http"
	}
	return address
}

// WebURL returns the repository's address for people.
func (h Hosted) WebURL() string { return h.origin.JoinPath(h.path).String() }

func (h Hosted) api() string { return h.origin.String() + h.Forge.repository(h.path) }

// HostedReleases returns all of a repository's releases as one JSON array.
func (f *Fetch) HostedReleases(ctx context.Context, repository Hosted) ([]byte, error) {
	address := repository.api() + repository.Forge.releases
	return f.list(ctx, request{address, "application/json", address, repository.Forge})
}
