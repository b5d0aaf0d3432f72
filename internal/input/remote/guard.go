package remote

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// refusal is a failure that trying again cannot mend.
type refusal string

func (r refusal) Error() string { return string(r) }

// guard sees every request, redirects included. It adds the token for the
// GitHub host alone, and reads the body so that a cut-off one is retried too.
type guard struct {
	next     http.RoundTripper
	api      *url.URL
	token    string
	maxBytes int64
}

func (g guard) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme != "https" && !isLoopback(request.URL.Hostname()) {
		return nil, refusal("only https:// addresses are fetched")
	}
	if g.token != "" && sameOrigin(request.URL, g.api) {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+g.token)
	}
	response, err := g.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer func(body io.Closer) { _ = body.Close() }(response.Body)
	var body strings.Builder
	size, err := io.Copy(&body, io.LimitReader(response.Body, g.maxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("the download was cut off: %w", err)
	}
	if size > g.maxBytes {
		return nil, refusal(fmt.Sprintf("the file is over the limit of %d MB", g.maxBytes>>20))
	}
	response.Body = io.NopCloser(strings.NewReader(body.String()))
	return response, nil
}

func sameOrigin(a, b *url.URL) bool { return a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host) }

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }
