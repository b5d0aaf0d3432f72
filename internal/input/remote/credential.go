package remote

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// Credential is a token, and the one origin that may see it.
type Credential struct {
	// forge is whose token variable it came from. It is nil for the token of a CI job.
	forge                 *Forge
	origin                *url.URL
	header, prefix, token string
}

// Credentials returns the tokens that the environment holds. Each belongs to its forge's public host, unless the
// environment names another. A config or an argument has no say in that, as it may come from a stranger.
func Credentials(getenv func(string) string) []Credential {
	var credentials []Credential
	for _, forge := range []*Forge{gitHub, gitLab, forgejo} {
		host := ""
		for _, variable := range forge.hostVariables {
			host = cmp.Or(host, strings.TrimSpace(getenv(variable)))
		}
		token, origin := strings.TrimSpace(getenv(forge.tokenVariable)), parseHost(cmp.Or(host, forge.publicHost))
		if token != "" && origin != nil {
			credentials = append(credentials, Credential{forge, origin, "Authorization", forge.tokenPrefix, token})
		}
	}
	// GitLab's CI gives each job a token, and names the server that it is for.
	token, server := getenv("CI_JOB_TOKEN"), parseHost(getenv("CI_SERVER_URL"))
	if token != "" && server != nil {
		credentials = append(credentials, Credential{origin: server, header: "JOB-TOKEN", token: token})
	}
	return credentials
}

func credentialFor(credentials []Credential, address *url.URL) (Credential, bool) {
	for _, credential := range credentials {
		if sameOrigin(credential.origin, address) {
			return credential, true
		}
	}
	return Credential{}, false
}

func (c *Client) hasToken(address *url.URL) bool {
	_, found := credentialFor(c.options.Credentials, address)
	return found
}

// LendsToken reports whether a request for an address would carry a token that one for another would not.
func (c *Client) LendsToken(address, other *url.URL) bool {
	viaAPI := c.isWebHost(address.Host) && c.hasToken(c.api) // A file's page on GitHub is fetched from its API.
	return (c.hasToken(address) || viaAPI) && !sameOrigin(address, other)
}

// howToSignIn says which variables to set so that a forge's token goes to an address.
func (c *Client) howToSignIn(forge *Forge, address *url.URL) string {
	host := address.Host
	if forge == gitHub {
		address, host = c.api, Redact(c.api.String())
	}
	setHost := forge.hostVariables[0] + "=" + host
	withheld := slices.IndexFunc(c.options.Credentials, func(own Credential) bool { return own.forge == forge })
	switch {
	case withheld >= 0:
		const message = "%s was not sent, as it is for %s; to send it to this host, set %s"
		return fmt.Sprintf(message, forge.tokenVariable, c.options.Credentials[withheld].origin.Host, setHost)
	case strings.EqualFold(address.Host, forge.publicHost):
		return "set " + forge.tokenVariable
	}
	return "set " + forge.tokenVariable + ", and " + setHost
}
