package remote

import (
	"net/url"
	"testing"
)

func TestATokenAloneIsForThePublicHost(t *testing.T) {
	tokens := map[string]string{"GITHUB_TOKEN": "hub", "GITLAB_TOKEN": "lab", "FORGEJO_TOKEN": "jo"}
	credentials := Credentials(func(name string) string { return tokens[name] })
	for address, want := range map[string]string{
		"https://api.github.com/repos": "hub", "https://gitlab.com/api/v4": "lab", "https://codeberg.org/api/v1": "jo",
		"http://gitlab.com/api/v4": "", "https://gitlab.com:8443/api/v4": "", "https://gitlab.com.example.org/": "",
	} {
		parsed, _ := url.Parse(address)
		if got, _ := credentialFor(credentials, parsed); got.token != want {
			t.Errorf("%s would get %q, want %q", address, got.token, want)
		}
	}
}
