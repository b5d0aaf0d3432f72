package remote

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
)

const megabyte = 1024 * 1024

// refusal is a failure that trying again cannot mend.
type refusal string

func (r refusal) Error() string { return string(r) }

// guard sees every request, redirects included. It adds a token for its own
// host alone, and reads the body so that a cut-off one is retried too.
type guard struct {
	next        http.RoundTripper
	credentials []Credential
	maxBytes    int64
}

func (g guard) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme != "https" && !isLoopback(request.URL.Hostname()) {
		return nil, refusal("only https:// addresses are fetched")
	}
	if credential, found := credentialFor(g.credentials, request.URL); found {
		request = request.Clone(request.Context())
		request.Header.Set(credential.header, credential.prefix+credential.token)
	}
	response, err := g.next.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer func(body io.Closer) { _ = body.Close() }(response.Body)
	body, err := io.ReadAll(io.LimitReader(response.Body, g.maxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("the download was cut off: %w", err)
	}
	if int64(len(body)) > g.maxBytes {
		return nil, refusal(fmt.Sprintf("the file is over the limit of %d MB", g.maxBytes/megabyte))
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// bodyOf returns the body of a response that passed the guard, and leaves it to be read again.
func bodyOf(response *http.Response) []byte {
	body, _ := io.ReadAll(response.Body) // the guard has put it in memory
	_ = response.Body.Close()
	response.Body = io.NopCloser(bytes.NewReader(body))
	return body
}

func sameOrigin(a, b *url.URL) bool { return a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host) }

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }
