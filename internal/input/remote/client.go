// Package remote downloads sources: plain URLs, files on GitHub, and the releases of GitHub, GitLab and Forgejo.
package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"relnotes/internal/core/diag"
)

// Options configures a Client.
type Options struct {
	GitHubAPI   string // https://api.github.com when empty
	Credentials []Credential
	CacheDir    string // no cache when empty
	Offline     bool
	MaxBytes    int64
	// Backoff is the wait before the first retry; a quarter second when zero.
	Backoff time.Duration
}

// Client fetches through a cache. It makes one request at a time, as GitHub asks.
type Client struct {
	// Warnings lists the sources that were taken from the cache or could be fetched only in part.
	Warnings diag.List

	options Options
	api     *url.URL
	http    *retryablehttp.Client
	// down holds the hosts that have used up their retries, so that many
	// sources on one host do not each wait for it.
	down map[string]error
}

const (
	retries        = 3
	requestTimeout = 2 * time.Minute
	answerTimeout  = 15 * time.Second
	longestWait    = time.Minute
)

// New returns a client.
func New(options Options) (*Client, error) {
	api, err := url.Parse(strings.TrimRight(cmp.Or(options.GitHubAPI, "https://api.github.com"), "/"))
	if err != nil {
		return nil, errors.New("the GitHub API address is not a URL") // the cause would repeat any password in it
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.ResponseHeaderTimeout = answerTimeout
	client := retryablehttp.NewClient()
	client.Logger = nil
	client.RetryMax = retries
	client.RetryWaitMin = cmp.Or(options.Backoff, time.Second/4)
	client.CheckRetry = shouldRetry
	client.Backoff = backoff
	client.ErrorHandler = retryablehttp.PassthroughErrorHandler
	guarded := guard{transport, options.Credentials, options.MaxBytes}
	client.HTTPClient = &http.Client{Timeout: requestTimeout, Transport: guarded}
	return &Client{options: options, api: api, http: client, down: map[string]error{}}, nil
}

// request is one thing to fetch.
type request struct {
	address, accept string
	// key names it in the cache, and is the same by whichever address it comes.
	key string
	// forge is whose API is asked; nil for a plain URL.
	forge *Forge
}

// download asks the server for what cached may be an older copy of.
func (c *Client) download(ctx context.Context, wanted request, cached entry) (entry, error) {
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, wanted.address, nil)
	if err != nil {
		return entry{}, errors.New("this is not a valid URL")
	}
	request.Header.Set("User-Agent", "relnotes")
	if wanted.accept != "" {
		request.Header.Set("Accept", wanted.accept)
	}
	if wanted.forge == gitHub {
		request.Header.Set("X-GitHub-Api-Version", "2022-11-28")
	}
	if cached.ETag != "" {
		request.Header.Set("If-None-Match", cached.ETag)
	}
	response, err := c.send(request, wanted.forge)
	if err != nil {
		return entry{}, err
	}
	defer func() { _ = response.Body.Close() }()
	body := bodyOf(response)
	switch {
	case response.StatusCode == http.StatusNotModified && cached.ETag != "":
		return cached, nil
	case response.StatusCode != http.StatusOK:
		return entry{}, c.refused(request.URL, wanted.forge, response)
	case wanted.forge == nil && sitePage.Match(body): // It leads to its project's JSON.
	case isWebPage(body) && wanted.forge != nil && !c.hasToken(request.URL):
		const message = "the answer is a web page, perhaps to sign in; a private repository needs a token: %s"
		return entry{}, fmt.Errorf(message, c.howToSignIn(wanted.forge, request.URL))
	case isWebPage(body):
		return entry{}, errors.New("the answer is a web page, not a changelog; use the address of the raw file")
	case isErrorObject(body):
		return entry{}, fmt.Errorf("the answer is an error message: %s", c.messageIn(body))
	}
	return entry{ETag: response.Header.Get("ETag"), Link: linkHeader(response), Body: body}, nil
}

// send makes a request with its retries, unless its host has used those up before.
func (c *Client) send(request *retryablehttp.Request, forge *Forge) (*http.Response, error) {
	host := request.URL.Host
	if err := c.down[host]; err != nil {
		return nil, err
	}
	response, err := c.http.Do(request)
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		err = urlErr.Err // the wrapper repeats the URL, secrets and all
	}
	if err != nil {
		if _, refused := errors.AsType[refusal](err); !refused {
			c.down[host] = err
		}
		return nil, err
	}
	if wait, limited := rateLimit(response); limited {
		c.down[host] = c.limited(request.URL, forge, response, wait)
		return nil, errors.Join(c.down[host], response.Body.Close())
	}
	return response, nil
}

// Redact drops the parts of a URL that may hold a secret.
func Redact(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "(an invalid URL)"
	}
	u.User, u.RawQuery, u.Fragment = nil, "", ""
	return u.String()
}
