package remote

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

// recorder stands in for the network. It has one file, and notes each address that is asked for.
type recorder struct{ asked []string }

func (r *recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	r.asked = append(r.asked, request.URL.String())
	answer := httptest.NewRecorder()
	if !strings.HasSuffix(request.URL.Path, "/NEWS.md") {
		answer.WriteHeader(http.StatusNotFound)
	}
	_, _ = answer.WriteString("## 1.0.0\n")
	response := answer.Result()
	response.Request = request
	return response, nil
}

func TestANamedFileSpendsNoneOfTheAnonymousLimit(t *testing.T) {
	for _, c := range []struct {
		token, spec string
		want        []string
	}{
		{"", "o/r/docs/NEWS.md", []string{"https://raw.githubusercontent.com/o/r/HEAD/docs/NEWS.md"}},
		{"", "o/r/NEWS.md@release/1.x", []string{"https://raw.githubusercontent.com/o/r/release/1.x/NEWS.md"}},
		{"", "o/r/docs.v2", []string{
			"https://raw.githubusercontent.com/o/r/HEAD/docs.v2", "https://api.github.com/repos/o/r/contents/docs.v2",
		}},
		{"hub", "o/r/NEWS.md", []string{"https://api.github.com/repos/o/r/contents/NEWS.md"}},
	} {
		environment := map[string]string{"GITHUB_TOKEN": c.token}
		client, err := New(Options{Credentials: Credentials(func(name string) string { return environment[name] })})
		if err != nil {
			t.Fatal(err)
		}
		network := &recorder{}
		client.http.HTTPClient.Transport = network
		_, _ = client.FromServer().Files(t.Context(), ParsePlaces(c.spec), Choice{}) // Only what it asks for counts.
		if !slices.Equal(network.asked, c.want) {
			t.Errorf("%s: asked for %q, want %q", c.spec, network.asked, c.want)
		}
	}
}
