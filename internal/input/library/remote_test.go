package library

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/harness"
	"relnotes/internal/input/remote"
	"relnotes/internal/input/source"
)

const token = "not-a-real-token"

// mock is a GitHub on loopback whose next answers can be replaced.
type mock struct {
	*httptest.Server
	request Request

	mu       sync.Mutex
	faults   []http.HandlerFunc
	requests []*http.Request
}

func newMock(t *testing.T, github harness.GitHub) *mock {
	m := &mock{}
	m.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.mu.Lock()
		defer m.mu.Unlock()
		if m.requests = append(m.requests, r); len(m.faults) == 0 {
			github.ServeHTTP(w, r)
			return
		}
		m.faults[0](w, r)
		m.faults = m.faults[1:]
	}))
	t.Cleanup(m.Close)
	m.request.Remote = remote.Options{GitHubAPI: m.URL, CacheDir: t.TempDir(), Backoff: time.Millisecond}
	m.request.Remote.Credentials = credentials("GITHUB_TOKEN", token, "GITHUB_API_URL", m.URL)
	return m
}

// credentials returns the tokens of an environment, which is given as names and values in turn.
func credentials(environment ...string) []remote.Credential {
	return remote.Credentials(func(name string) string {
		if i := slices.Index(environment, name); i >= 0 {
			return environment[i+1]
		}
		return ""
	})
}

func (m *mock) load(t *testing.T, location string, faults ...http.HandlerFunc) ([]*model.Project, diag.List, error) {
	m.mu.Lock()
	m.faults, m.requests = faults, nil
	m.mu.Unlock()
	m.request.Locations = []source.Location{{Project: "p", Source: location}}
	return Load(t.Context(), m.request)
}

func status(code int, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		w.WriteHeader(code)
	}
}

var oneFile = harness.GitHub{Files: map[string]string{"o/r/CHANGELOG.md": "## 1.0.0\n- First (#1)\n"}}

const oneSource = "github:o/r/CHANGELOG.md@main"

func TestAFolderTooBigForTheContentsAPI(t *testing.T) {
	files := map[string]string{"o/r/notes/README.md": "## 99.0\n- no"}
	for i := range 1010 {
		files[fmt.Sprintf("o/r/notes/%04d.md", i)] = fmt.Sprintf("## 1.%d.0\n- a", i)
	}
	projects, _, err := newMock(t, harness.GitHub{Files: files}).load(t, "github:o/r/notes/100*.md@v1")
	if err != nil || len(projects[0].Releases) != 10 {
		t.Errorf("%s %v", describe(projects), err)
	}
}

func TestReleasesArePagedAndGiveDates(t *testing.T) {
	github := oneFile
	for i := range 250 {
		github.Releases = append(github.Releases, fmt.Sprintf(`{"tag_name":"v1.%d.0","published_at":"2024-05-06T07:08:09Z","draft":%v,"body":"- a"}`, i, i == 249))
	}
	m := newMock(t, github)
	if projects, _, err := m.load(t, "github-releases:o/r"); err != nil || len(projects[0].Releases) != 249 {
		t.Errorf("%.200s %v", describe(projects), err)
	}
	m.request.Settings.Projects = []config.Project{{ID: "p", Dates: "github-releases:o/r"}}
	if projects, _, err := m.load(t, oneSource); err != nil || len(projects[0].Releases) != 1 || projects[0].Releases[0].Date != "2024-05-06" {
		t.Errorf("%s %v", describe(projects), err)
	}
}

func TestRetriesAreBounded(t *testing.T) {
	cutOff := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "500")
		_, _ = w.Write([]byte("## 0.1.0\n- half"))
	}
	m := newMock(t, oneFile)
	m.request.Remote.CacheDir = ""
	if projects, _, err := m.load(t, oneSource, status(502), cutOff, status(403, "Retry-After", "0")); err != nil || projects[0].Releases[0].Version.String() != "1.0.0" {
		t.Errorf("three passing faults: %s %v", describe(projects), err)
	}
	reset := strconv.FormatInt(time.Now().Add(time.Hour).Unix(), 10)
	for want, faults := range map[string][]http.HandlerFunc{
		"answered 500": {status(500), status(500), status(500), status(500)},
		"answered 404": {status(404)},
		"rate limit":   {status(403, "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", reset)},
	} {
		if _, _, err := m.load(t, oneSource, faults...); err == nil || !strings.Contains(err.Error(), want) || len(m.requests) != len(faults) {
			t.Errorf("%s: %v after %d requests", want, err, len(m.requests))
		}
	}
}

func TestTheCache(t *testing.T) {
	m := newMock(t, oneFile)
	m.request.Remote.Offline = true
	if _, _, err := m.load(t, oneSource); err == nil || len(m.requests) > 0 {
		t.Errorf("offline with an empty cache: %v after %d requests", err, len(m.requests))
	}
	m.request.Remote.Offline = false
	first, _, _ := m.load(t, oneSource)
	same := func(name string, warnings, requests int, faults ...http.HandlerFunc) {
		projects, diagnostics, err := m.load(t, oneSource, faults...)
		if err != nil || describe(projects) != describe(first) || len(diagnostics) != warnings || len(m.requests) != requests {
			t.Errorf("%s: %v %v after %d requests", name, diagnostics, err, len(m.requests))
		}
	}
	if same("unchanged", 0, 1); m.requests[0].Header.Get("If-None-Match") == "" {
		t.Error("the ETag was not sent")
	}
	same("failing", 1, 1, status(404))
	same("a sign-in page", 1, 1, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<!DOCTYPE html>")) })
	m.request.Remote.Offline = true
	same("offline", 0, 0)
}

func TestTheTokenGoesOnlyToGitHub(t *testing.T) {
	m, other := newMock(t, oneFile), newMock(t, oneFile)
	elsewhere := other.URL + "/raw/o/r/ref/CHANGELOG.md"
	if _, _, err := m.load(t, oneSource, status(302, "Location", elsewhere)); err != nil || m.requests[0].Header.Get("Authorization") != "Bearer "+token {
		t.Fatalf("GitHub did not get the token: %v", err)
	}
	if _, _, err := m.load(t, elsewhere+"?key="+token); err != nil || len(other.requests) != 2 {
		t.Fatal(err)
	}
	if _, _, err := m.load(t, other.URL+"/missing.md?key="+token); err == nil || strings.Contains(err.Error(), token) {
		t.Errorf("got %v", err)
	}
	for _, request := range other.requests {
		if request.Header.Get("Authorization") != "" {
			t.Errorf("%s got the token", request.URL)
		}
	}
	cache := os.DirFS(m.request.Remote.CacheDir)
	names, _ := fs.Glob(cache, "*/*")
	for _, name := range names {
		if content, _ := fs.ReadFile(cache, name); strings.Contains(name+string(content), token) {
			t.Errorf("the cache's %s holds the token", name)
		}
	}
	if len(names) != 2 {
		t.Errorf("the cache holds %q", names)
	}
}

func TestAConfigCannotChooseWhereGitHubsTokenGoes(t *testing.T) {
	m := newMock(t, oneFile)
	m.request.Remote.Credentials = credentials("GITHUB_TOKEN", token)
	_, _, err := m.load(t, "github-releases:o/r", status(404))
	if got := fmt.Sprint(err); !strings.Contains(got, "GITHUB_TOKEN was not sent") || !strings.Contains(got, "GITHUB_API_URL="+m.URL) {
		t.Errorf("got %v", err)
	}
	if sent := m.requests[0].Header.Get("Authorization"); sent != "" {
		t.Errorf("the host got %q", sent)
	}
}

func TestAPasswordInASourceIsNeverShown(t *testing.T) {
	m := newMock(t, oneFile)
	host := "ci:" + token + "@" + m.Listener.Addr().String()
	for _, location := range []string{
		"http://" + host + "/raw/o/r/ref/CHANGELOG.md", "http://" + host + "/missing.md",
		"gitlab-releases:" + host + "/g/p", "forgejo-releases:http://" + host + "/o/r", "git:http://" + host + "/o/r",
	} {
		projects, findings, err := m.load(t, location)
		shown := fmt.Sprint(findings, err)
		for _, project := range projects {
			shown += fmt.Sprint(project.Repository, *project.Releases[0].Source.File)
		}
		if strings.Contains(shown, token) || !strings.Contains(shown, m.Listener.Addr().String()) {
			t.Errorf("%s: %s", location, shown)
		}
	}
}
