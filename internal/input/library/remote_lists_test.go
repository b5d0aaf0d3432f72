package library

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"relnotes/internal/harness"
	"relnotes/internal/input/source"
)

// releaseRecords returns the JSON of the releases from 1.newest.0 down to 1.1.0.
func releaseRecords(newest int) []string {
	var records []string
	for i := newest; i > 0; i-- {
		const record = `{"tag_name":"v1.%d.0","published_at":"2024-05-06T07:08:09Z","body":"- a","description":"- a"}`
		records = append(records, fmt.Sprintf(record, i))
	}
	return records
}

func answer(code int, body string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		status(code, headers...)(w, r)
		_, _ = w.Write([]byte(body))
	}
}

// expectReleases loads a source, and checks the number of its releases and a part of its one warning.
func (m *mock) expectReleases(t *testing.T, location string, count int, warning string, faults ...http.HandlerFunc) {
	t.Helper()
	projects, findings, err := m.load(t, location, faults...)
	if err != nil {
		t.Fatalf("%s: %v", location, err)
	}
	warned := fmt.Sprint(findings)
	if len(projects[0].Releases) != count || !strings.Contains(warned, warning) || warning == "" && len(findings) > 0 {
		t.Errorf("%s: %d releases, want %d; %s", location, len(projects[0].Releases), count, warned)
	}
}

func TestGitHubsFirstThousandReleasesAreKept(t *testing.T) {
	m := newMock(t, harness.GitHub{Releases: releaseRecords(1050)})
	m.expectReleases(t, "github-releases:o/r", 1000, "only the newest 1000 releases are read")
	m.request.Remote.Offline = true
	m.expectReleases(t, "github-releases:o/r", 1000, "only the newest 1000 releases are read")
}

func TestAListIsNeverPartNewAndPartOld(t *testing.T) {
	m := newMock(t, harness.GitHub{Releases: releaseRecords(150)})
	m.expectReleases(t, "github-releases:o/r", 150, "")
	newer := harness.GitHub{Releases: releaseRecords(151)}
	projects, findings, err := m.load(t, "github-releases:o/r", newer.ServeHTTP, status(404))
	if err != nil || len(findings) != 1 || len(projects[0].Releases) != 150 || projects[0].Latest().Version.Line() != "1.150" {
		t.Errorf("%.100s %v %v", describe(projects), findings, err)
	}
	m.request.Remote.Offline = true
	m.expectReleases(t, "github-releases:o/r", 150, "")
}

func TestAPastedAPIAddressIsPaged(t *testing.T) {
	m := newMock(t, harness.GitHub{Releases: releaseRecords(250)})
	m.expectReleases(t, m.URL+"/repos/o/r/releases", 250, "")
}

func TestPagesThatGhSlurpedAreOneList(t *testing.T) {
	records := releaseRecords(3)
	projects, _, err := readText(t, "releases.json", fmt.Sprintf("[[%s,%s],[%s]]", records[0], records[1], records[2]))
	if err != nil || len(projects[0].Releases) != 3 {
		t.Errorf("%s %v", describe(projects), err)
	}
}

func TestOnlyWhatCouldBeReadIsCached(t *testing.T) {
	for name, body := range map[string]string{
		"nothing":        "",
		"an error":       `{"message": "Something went wrong"}`,
		"a sign-in page": "<!DOCTYPE html><title>Sign in</title>",
	} {
		t.Run(name, func(t *testing.T) {
			m := newMock(t, oneFile)
			m.expectReleases(t, oneSource, 1, "")
			m.expectReleases(t, oneSource, 1, "cache", answer(200, body))
			m.request.Remote.Offline = true
			m.expectReleases(t, oneSource, 1, "")
		})
	}
}

func TestADamagedEntryIsNoticed(t *testing.T) {
	m := newMock(t, oneFile)
	m.expectReleases(t, oneSource, 1, "")
	entries, _ := filepath.Glob(filepath.Join(m.request.Remote.CacheDir, "v1", "*"))
	content, _ := os.ReadFile(entries[0])
	harness.WriteFile(t, entries[0], strings.Replace(string(content), "First", "Fxrst", 1))
	m.request.Remote.Offline = true
	if _, _, err := m.load(t, oneSource); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v", err)
	}
	m.request.Remote.Offline = false
	if projects, _, err := m.load(t, oneSource); err != nil || !strings.Contains(describe(projects), "First") {
		t.Errorf("%s %v", describe(projects), err)
	}
}

func TestRateLimitsAndRefusals(t *testing.T) {
	m := newMock(t, oneFile)
	m.request.Remote.CacheDir = ""
	now := time.Now().UTC()
	at := func(wait time.Duration) []string {
		return []string{"Date", now.Format(http.TimeFormat), "Retry-After", now.Add(wait).Format(http.TimeFormat)}
	}
	m.expectReleases(t, oneSource, 1, "", answer(429, "", at(0)...))
	for _, c := range []struct {
		fault http.HandlerFunc
		want  []string
	}{
		{answer(429, "", at(time.Hour)...), []string{"a wait of 1h0m0s"}},
		{answer(403, `{"message":"You have exceeded a secondary rate limit."}`), []string{"secondary", "a wait of"}},
		{answer(401, `{"message":"Bad credentials `+token+`"}`), []string{"Bad credentials [token]", "GITHUB_TOKEN"}},
		{answer(404, `{"message":"Not Found"}`), []string{"404", "GITHUB_TOKEN"}},
	} {
		_, _, err := m.load(t, "github-releases:o/r", c.fault)
		if slices.ContainsFunc(c.want, func(part string) bool { return !strings.Contains(fmt.Sprint(err), part) }) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestWaysToNameAFileOnGitHub(t *testing.T) {
	const text = "## 1.0.0\n- First\n"
	github := harness.GitHub{
		Files: map[string]string{
			"o/r/docs.v2/CHANGELOG.md": text, "o/r/packages/@scope/x/CHANGELOG.md": text,
			"o/folder/CHANGELOG/CHANGELOG-1.0.md": text, "o/link/docs/changes.md": text,
		},
		Links: map[string]string{"o/link/CHANGELOG.md": "docs/changes.md"},
		Refs:  []string{"main", "x@1.0.0", "release/1.x"},
	}
	for _, withToken := range []string{token, ""} {
		m := newMock(t, github)
		m.request.Remote.Credentials = credentials("GITHUB_TOKEN", withToken, "GITHUB_API_URL", m.URL)
		for _, location := range []string{
			"github:o/r/docs.v2", "github:o/r/docs.v2@main",
			"github:o/r/packages/@scope/x/CHANGELOG.md", "github:o/r/packages/@scope/x/CHANGELOG.md@x@1.0.0",
			"github:o/r/packages/@scope/x", "github:o/folder", "github:o/link", "github:o/link/CHANGELOG.md",
			"github:o/r/blob/release/1.x/docs.v2/CHANGELOG.md",
			m.URL + "/o/r/blob/main/docs.v2/CHANGELOG.md",
		} {
			m.expectReleases(t, location, 1, "")
		}
	}
}

// newForge serves 120 releases at one path, 50 a page, to requests that have an Authorization.
func newForge(t *testing.T, path, authorization string, next func(page int) (header, value string)) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.EscapedPath() != path || r.Header.Get("Authorization") != authorization {
			answer(404, `{"message":"404 Project Not Found"}`)(w, r)
			return
		}
		page, _ := strconv.Atoi(r.URL.Query().Get("page"))
		page = max(page, 1)
		pages := slices.Collect(slices.Chunk(releaseRecords(120), 50))
		if page < len(pages) {
			w.Header().Set(next(page + 1))
		}
		answer(200, "["+strings.Join(pages[page-1], ",")+"]")(w, r)
	}))
	t.Cleanup(server.Close)
	return server
}

func loadWithEnvironment(t *testing.T, environment []string, sources ...string) (int, error) {
	request := Request{}
	request.Remote.Credentials = credentials(environment...)
	for i, name := range sources {
		request.Locations = append(request.Locations, source.Location{Project: fmt.Sprint("p", i), Source: name})
	}
	projects, _, err := Load(t.Context(), request)
	if err != nil {
		return 0, err
	}
	return len(projects[0].Releases), nil
}

func gitLabsNext(page int) (header, value string) { return "X-Next-Page", strconv.Itoa(page) }

func TestGitLabAndForgejo(t *testing.T) {
	gitLab := newForge(t, "/api/v4/projects/group%2Fsub%2Fp/releases", "Bearer lab", gitLabsNext)
	forgejo := newForge(t, "/api/v1/repos/o/r/releases", "token jo", func(page int) (string, string) {
		return "Link", fmt.Sprintf(`<?limit=50&page=%d>; rel="next"`, page)
	})
	for location, variable := range map[string]string{
		"gitlab-releases:" + gitLab.Listener.Addr().String() + "/group/sub/p": "GITLAB_TOKEN",
		"forgejo-releases:" + forgejo.Listener.Addr().String() + "/o/r":       "FORGEJO_TOKEN",
	} {
		tokens := []string{"GITLAB_TOKEN", "lab", "FORGEJO_TOKEN", "jo"}
		_, err := loadWithEnvironment(t, tokens, location)
		if got := fmt.Sprint(err); !strings.Contains(got, variable+" was not sent") || !strings.Contains(got, "_HOST=127.0.0.1") {
			t.Errorf("%s with no host in the environment: %v", location, err)
		}
		count, err := loadWithEnvironment(t, append(tokens, "GITLAB_HOST", gitLab.URL, "FORGEJO_HOST", forgejo.URL), location)
		if count != 120 {
			t.Errorf("%s: %d releases, %v", location, count, err)
		}
		_, err = loadWithEnvironment(t, nil, location)
		if got := fmt.Sprint(err); !strings.Contains(got, "Project Not Found") || !strings.Contains(got, variable) {
			t.Errorf("%s without a token: %v", location, err)
		}
	}
}

func TestATokenIsNotSharedBetweenHosts(t *testing.T) {
	const path = "/api/v4/projects/g%2Fp/releases"
	private := newForge(t, path, "Bearer lab", gitLabsNext).Listener.Addr().String()
	public := newForge(t, path, "", gitLabsNext).Listener.Addr().String() // which refuses any token
	sources := []string{"gitlab-releases:" + public + "/g/p", "gitlab-releases:" + private + "/g/p"}
	_, err := loadWithEnvironment(t, []string{"GITLAB_TOKEN", "lab"}, sources...)
	if !strings.Contains(fmt.Sprint(err), "GITLAB_HOST="+private) {
		t.Errorf("with no host named: %v", err)
	}
	for _, variable := range []string{"GITLAB_HOST", "CI_SERVER_URL"} {
		_, err = loadWithEnvironment(t, []string{"GITLAB_TOKEN", "lab", variable, private}, sources...)
		if err != nil {
			t.Error(variable, err)
		}
	}
}
