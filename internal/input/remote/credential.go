package remote

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

// Credential is a token, and the one origin that may see it.
type Credential struct {
	origin                *url.URL
	header, prefix, token string
}

func (f *Forge) credential(origin *url.URL, token string) Credential {
	return Credential{origin, "Authorization", f.tokenPrefix, token}
}

func credentialFor(credentials []Credential, address *url.URL) (Credential, bool) {
	for _, credential := range credentials {
		if sameOrigin(credential.origin, address) {
			return credential, true
		}
	}
	return Credential{}, false
}

// Credentials returns the tokens that the environment holds for Forges. A token belongs to the host that its host
// variable names. Without that variable it belongs to the host of that forge's sources, but only if they have just one.
func Credentials(getenv func(string) string, sources []string) []Credential {
	var credentials []Credential
	for _, forge := range Forges {
		token := strings.TrimSpace(getenv(forge.tokenVariable))
		host := strings.TrimSpace(getenv(forge.hostVariable))
		origin := parseHost(cmp.Or(host, forge.onlyOrigin(sources)))
		if token != "" && origin != nil {
			credentials = append(credentials, forge.credential(origin, token))
		}
	}
	// GitLab's CI gives each job a token, and names the server that it is for.
	token, server := getenv("CI_JOB_TOKEN"), parseHost(getenv("CI_SERVER_URL"))
	if token != "" && server != nil {
		credentials = append(credentials, Credential{origin: server, header: "JOB-TOKEN", token: token})
	}
	return credentials
}

func (f *Forge) onlyOrigin(sources []string) string {
	var origins []string
	for _, source := range sources {
		if repository, ok := ParseHosted(source); ok && repository.Forge == f {
			origins = append(origins, strings.ToLower(repository.origin.String()))
		}
	}
	slices.Sort(origins)
	if len(slices.Compact(origins)) != 1 {
		return ""
	}
	return origins[0]
}

func (f *Forge) howToSignIn(address *url.URL) string {
	if f.hostVariable == "" {
		return "set " + f.tokenVariable
	}
	return "set " + f.tokenVariable + ", and " + f.hostVariable + "=" + address.Host
}
