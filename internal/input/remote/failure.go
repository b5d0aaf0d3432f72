package remote

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// statusError is an answer other than 200.
type statusError struct {
	status  int
	message string // the service's own, if it gave one
	advice  string
}

func (e statusError) Error() string {
	text := fmt.Sprintf("the server answered %d %s", e.status, http.StatusText(e.status))
	if e.message != "" && !strings.Contains(text, e.message) {
		text += fmt.Sprintf(" (%s)", e.message)
	}
	if e.advice != "" {
		text += "; " + e.advice
	}
	return text
}

// errNotCached is the failure of a request that may not use the network.
var errNotCached = errors.New("it is not in the download cache, and --offline forbids fetching it")

// isAbsent reports whether a failure may only mean that nothing is at the address.
func isAbsent(err error) bool {
	answer, answered := errors.AsType[statusError](err)
	return answered && answer.status == http.StatusNotFound || errors.Is(err, errNotCached)
}

func (c *Client) refused(address *url.URL, forge *Forge, response *http.Response) error {
	failure := statusError{status: response.StatusCode, message: c.messageIn(bodyOf(response))}
	forge = c.forgeAt(address, forge)
	switch response.StatusCode {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound:
		if forge != nil && c.hasToken(address) {
			failure.advice = "check the name, and that the token in " + forge.tokenVariable + " is valid and may read it"
		} else if forge != nil {
			failure.advice = "a private repository needs a token: " + c.howToSignIn(forge, address)
		}
	}
	return failure
}

func (c *Client) limited(address *url.URL, forge *Forge, response *http.Response, wait time.Duration) error {
	advice := fmt.Sprintf("its rate limit asks for a wait of %s", max(wait, 0).Round(time.Second))
	forge = c.forgeAt(address, forge)
	if forge != nil && !c.hasToken(address) {
		advice += ", and is higher with a token: " + c.howToSignIn(forge, address)
	}
	return statusError{response.StatusCode, c.messageIn(bodyOf(response)), advice}
}

// forgeAt recognises GitHub's API in a pasted address too.
func (c *Client) forgeAt(address *url.URL, known *Forge) *Forge {
	if known == nil && sameOrigin(address, c.api) {
		return gitHub
	}
	return known
}

// errorObject is how the forges' APIs report a failure.
type errorObject struct {
	Message     any    `json:"message"` // GitLab's may be an object
	Error       any    `json:"error"`
	Description string `json:"error_description"`
}

func isErrorObject(body []byte) bool {
	const longestError = 2000
	var object errorObject
	if len(body) > longestError || json.Unmarshal(body, &object) != nil {
		return false
	}
	return object.Message != nil || object.Error != nil
}

// messageIn returns what a service says in a failed answer, on one line and without any token that it repeats.
func (c *Client) messageIn(body []byte) string {
	const longestMessage = 240
	text := string(body)
	var object errorObject
	switch {
	case isWebPage(body):
		return ""
	case json.Unmarshal(body, &object) != nil:
	case object.Message != nil:
		text = fmt.Sprint(object.Message)
	case object.Error != nil:
		text = cmp.Or(object.Description, fmt.Sprint(object.Error))
	}
	for _, credential := range c.options.Credentials {
		text = strings.ReplaceAll(text, credential.token, "[token]")
	}
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > longestMessage {
		return string(runes[:longestMessage]) + "…"
	}
	return string(runes)
}

func isWebPage(body []byte) bool {
	const opening = 200
	start := bytes.ToLower(body[:min(len(body), opening)])
	start = bytes.TrimSpace(bytes.TrimPrefix(start, []byte("\ufeff")))
	return bytes.HasPrefix(start, []byte("<!doctype html")) || bytes.HasPrefix(start, []byte("<html"))
}
