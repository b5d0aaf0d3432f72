package serve

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"relnotes/internal/output/asset"
)

func TestARedirectGivesWayToAFileUnlessForced(t *testing.T) {
	host := NewHost(asset.Files{
		"_redirects":          []byte("/shadowed/ /a/ 302\n/forced/ /b/ 302!\n/forced/ /c/ 301\n/absent /d/\n"),
		"shadowed/index.html": []byte("page"),
		"forced/index.html":   []byte("page"),
	}, "/")
	for path, want := range map[string]string{"/shadowed/": "200 ", "/forced/": "302 /b/", "/absent/?q=1": "301 /d/?q=1"} {
		answer := httptest.NewRecorder()
		host.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
		if got := fmt.Sprint(answer.Code, " ", answer.Header().Get("Location")); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestOnlyItsOwnHostIsAnswered(t *testing.T) {
	for _, c := range []struct {
		asked, bound, host string
		answered           bool
	}{
		{"127.0.0.1", "127.0.0.1", "127.0.0.1:1313", true},
		{"", "127.0.0.1", "LOCALHOST:8080", true},
		{"", "127.0.0.1", "[::1]:1313", true},
		{"", "127.0.0.1", "", false},
		{"", "127.0.0.1", "rebound.example:1313", false},
		{"", "127.0.0.1", "localhost.example", false},
		{"", "127.0.0.1", "192.0.2.7", false},
		{"0.0.0.0", "0.0.0.0", "192.0.2.7:1313", true},
		{"0.0.0.0", "0.0.0.0", "rebound.example", false},
		{"desk.example", "192.0.2.7", "desk.example:1313", true},
	} {
		request, answer := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		request.Host = c.host
		OwnHostOnly(c.asked, net.ParseIP(c.bound), NewHost(asset.Files{"index.html": []byte("page")}, "/")).ServeHTTP(answer, request)
		if answered := answer.Body.String() == "page"; answered != c.answered {
			t.Errorf("%+v: got %d", c, answer.Code)
		}
	}
}

func TestAHeaderRuleMayMatchAnEnding(t *testing.T) {
	host := NewHost(asset.Files{"_headers": []byte("/*.json\n  X-Test: a: b\n")}, "/")
	for path, want := range map[string]string{"/p/index.json": "a: b", "/p/": ""} {
		answer := httptest.NewRecorder()
		host.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
		if got := answer.Header().Get("X-Test"); got != want {
			t.Errorf("%s: got %q", path, got)
		}
	}
}
