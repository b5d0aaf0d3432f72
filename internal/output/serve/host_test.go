package serve

import (
	"fmt"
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
