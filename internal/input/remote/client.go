// Package remote downloads sources: plain URLs, and files and releases on GitHub.
package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"

	"relnotes/internal/core/diag"
)

// Options configures a Client.
type Options struct {
	GitHubAPI string // https://api.github.com when empty
	Token     string
	CacheDir  string // no cache when empty
	Offline   bool
	MaxBytes  int64
	// Backoff is the wait before the first retry; a quarter second when zero.
	Backoff time.Duration
}

// Client fetches through a cache. It makes one request at a time, as GitHub asks.
type Client struct {
	// Warnings lists the fetches that failed and were answered from the cache.
	Warnings diag.List

	options Options
	api     *url.URL
	http    *retryablehttp.Client
	// down holds the hosts that have used up their retries, so that a source
	// of many files does not wait for each in turn.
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
	if options.GitHubAPI == "" {
		options.GitHubAPI = "https://api.github.com"
	}
	api, err := url.Parse(strings.TrimRight(options.GitHubAPI, "/"))
	if err != nil {
		return nil, fmt.Errorf("the GitHub API address is not a URL: %w", err)
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.ResponseHeaderTimeout = answerTimeout
	client := retryablehttp.NewClient()
	client.Logger = nil
	client.RetryMax = retries
	client.RetryWaitMin = options.Backoff
	if options.Backoff == 0 {
		client.RetryWaitMin = time.Second / 4
	}
	client.CheckRetry = shouldRetry
	client.Backoff = backoff
	client.ErrorHandler = retryablehttp.PassthroughErrorHandler
	client.HTTPClient = &http.Client{Timeout: requestTimeout, Transport: guard{transport, api, options.Token, options.MaxBytes}}
	return &Client{options: options, api: api, http: client, down: map[string]error{}}, nil
}

// Get returns the body at a URL.
func (c *Client) Get(ctx context.Context, address string) ([]byte, error) {
	entry, err := c.get(ctx, request{address: address, key: address})
	return entry.Body, err
}

// request is one thing to fetch. Its key names it in the cache, and is the
// same by whichever address it comes.
type request struct {
	address, accept, key string
}

func (c *Client) get(ctx context.Context, wanted request) (entry, error) {
	address, accept := wanted.address, wanted.accept
	path := c.cachePath(wanted.key, accept)
	cached, isCached := loadEntry(path)
	if c.options.Offline {
		if !isCached {
			return entry{}, errors.New("it is not in the download cache, and --offline forbids fetching it")
		}
		return cached, nil
	}
	fresh, err := c.fetch(ctx, address, accept, cached)
	switch {
	case err == nil:
		if err := fresh.store(path); err != nil {
			c.Warnings.Warn(Redact(address), 0, "cache", "cannot write the download cache: %v", err)
		}
		return fresh, nil
	case isCached && ctx.Err() == nil:
		c.Warnings.Warn(Redact(address), 0, "stale-source", "%v; using the cached copy from %s", err, cached.Fetched.Format(time.DateOnly))
		return cached, nil
	}
	return entry{}, err
}

func (c *Client) fetch(ctx context.Context, address, accept string, cached entry) (entry, error) {
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return entry{}, errors.New("this is not a valid URL")
	}
	host := request.URL.Host
	if err := c.down[host]; err != nil {
		return entry{}, err
	}
	request.Header.Set("User-Agent", "relnotes")
	if accept != "" {
		request.Header.Set("Accept", accept)
		request.Header.Set("X-GitHub-Api-Version", "2022-11-28")
	}
	if cached.ETag != "" {
		request.Header.Set("If-None-Match", cached.ETag)
	}
	response, err := c.http.Do(request)
	if err != nil {
		if urlErr, ok := errors.AsType[*url.Error](err); ok {
			err = urlErr.Err // the wrapper repeats the URL, secrets and all
		}
		if _, refused := errors.AsType[refusal](err); !refused {
			c.down[host] = err
		}
		return entry{}, err
	}
	defer func() { _ = response.Body.Close() }()
	if wait, limited := rateLimit(response); limited {
		c.down[host] = fmt.Errorf("the server's rate limit is used up for another %s; for GitHub, setting GITHUB_TOKEN raises it", wait.Round(time.Second))
		return entry{}, c.down[host]
	}
	switch {
	case response.StatusCode == http.StatusNotModified && cached.ETag != "":
		cached.Fetched = time.Now()
		return cached, nil
	case response.StatusCode != http.StatusOK:
		return entry{}, fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	body, err := io.ReadAll(response.Body)
	if accept == acceptJSON && !json.Valid(body) {
		return entry{}, errors.New("the answer is truncated or is not JSON")
	}
	if isWebPage(body) { // a sign-in or error page must not replace a good cached copy
		return entry{}, errors.New("the answer is a web page, not a changelog; use the address of the raw file")
	}
	return entry{ETag: response.Header.Get("ETag"), Link: response.Header.Get("Link"), Fetched: time.Now(), Body: body}, err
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

func isWebPage(body []byte) bool {
	start := strings.ToLower(strings.TrimSpace(string(body[:min(len(body), 200)])))
	return strings.HasPrefix(start, "<!doctype html") || strings.HasPrefix(start, "<html")
}
