package remote

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

var (
	limitStatuses = []int{http.StatusForbidden, http.StatusTooManyRequests, http.StatusServiceUnavailable}
	// limitMessage tells GitHub's secondary rate limit from any other 403.
	limitMessage = regexp.MustCompile(`(?i)rate limit|abuse detection`)
)

// rateLimit reports whether a response is a rate limit, and how long it asks us to wait.
func rateLimit(response *http.Response) (time.Duration, bool) {
	if response == nil || !slices.Contains(limitStatuses, response.StatusCode) {
		return 0, false
	}
	if wait, given := retryAfter(response.Header); given {
		return wait, true
	}
	reset, err := strconv.ParseInt(response.Header.Get("X-RateLimit-Reset"), 10, 64)
	if err == nil && response.Header.Get("X-RateLimit-Remaining") == "0" {
		return time.Until(time.Unix(reset+1, 0)), true
	}
	// Without either header GitHub asks for more than a minute.
	limited := response.StatusCode == http.StatusTooManyRequests || limitMessage.Match(bodyOf(response))
	return longestWait + time.Second, limited
}

// retryAfter reads Retry-After, which is a number of seconds or a date.
func retryAfter(header http.Header) (time.Duration, bool) {
	value := header.Get("Retry-After")
	if seconds, err := strconv.Atoi(value); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0, false
	}
	// The date is by the server's clock, which may differ from ours.
	if now, err := http.ParseTime(header.Get("Date")); err == nil {
		return until.Sub(now), true
	}
	return time.Until(until), true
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

// backoff doubles the wait with each attempt, unless the server names one.
func backoff(least, _ time.Duration, attempt int, response *http.Response) time.Duration {
	if wait, limited := rateLimit(response); limited {
		return max(wait, least)
	}
	for range attempt {
		least *= 2
	}
	return least
}
