package remote

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

// rateLimit reports whether a response is a rate limit, and how long it asks us to wait.
func rateLimit(response *http.Response) (time.Duration, bool) {
	if response == nil || response.StatusCode != http.StatusForbidden && response.StatusCode != http.StatusTooManyRequests && response.StatusCode != http.StatusServiceUnavailable {
		return 0, false
	}
	if seconds, err := strconv.Atoi(response.Header.Get("Retry-After")); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	if reset, err := strconv.ParseInt(response.Header.Get("X-RateLimit-Reset"), 10, 64); err == nil && response.Header.Get("X-RateLimit-Remaining") == "0" {
		return time.Until(time.Unix(reset+1, 0)), true
	}
	// Without either header GitHub asks for more than a minute.
	return longestWait + time.Second, response.StatusCode == http.StatusTooManyRequests
}

func shouldRetry(ctx context.Context, response *http.Response, err error) (bool, error) {
	if _, refused := errors.AsType[refusal](err); refused {
		return false, nil
	}
	if wait, limited := rateLimit(response); limited {
		return wait <= longestWait, ctx.Err()
	}
	return retryablehttp.DefaultRetryPolicy(ctx, response, err)
}

func backoff(least, _ time.Duration, attempt int, response *http.Response) time.Duration {
	if wait, limited := rateLimit(response); limited {
		return max(wait, least)
	}
	return least << attempt
}
