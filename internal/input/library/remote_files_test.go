package library

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/harness"
	"relnotes/internal/input/source"
)

// newSite serves texts by path and query, with HOST in them replaced. Only the API looks at a token, and needs it.
func newSite(t *testing.T, token string, texts map[string]string) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		text, found := texts[r.URL.RequestURI()]
		isAPI := strings.HasPrefix(r.URL.Path, "/api/")
		switch {
		case !isAPI && token != "":
			answer(200, "<!DOCTYPE html><title>Sign in</title>")(w, r)
		case !found || !strings.HasSuffix(r.Header.Get("Authorization"), token):
			answer(404, `{"message":"404 Not Found"}`)(w, r)
		default:
			answer(200, strings.ReplaceAll(text, "HOST", r.Host))(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server
}

func loadAll(t *testing.T, request Request, sources ...string) []*model.Project {
	t.Helper()
	for _, name := range sources {
		request.Locations = append(request.Locations, source.Location{Source: name})
	}
	projects, findings, err := Load(t.Context(), request)
	if err != nil || len(findings) > 0 {
		t.Fatal(findings, err)
	}
	return projects
}

func TestAFileOnAForgeIsOfItsRepository(t *testing.T) {
	const text = "## 1.0.0\n- First (#1)\n"
	site := newSite(t, "", map[string]string{
		"/g/sub/kiln/-/raw/main/CHANGELOG.md": text, "/o/lid/raw/branch/main/CHANGELOG.md": text,
		"/api/v1/repos/o/releases/releases?limit=50": `[{"tag_name": "v1.0.0", "body": "- a",` +
			`"html_url": "http://HOST/o/releases/releases/tag/v1.0.0"}]`,
	})
	var got []string
	for _, project := range loadAll(t, Request{}, site.URL+"/g/sub/kiln/-/blob/main/CHANGELOG.md",
		site.URL+"/o/lid/src/branch/main/CHANGELOG.md", "forgejo-releases:"+site.URL+"/o/releases") {
		got = append(got, project.ID+" "+strings.TrimPrefix(project.Repository, site.URL))
	}
	if want := []string{"kiln /g/sub/kiln", "lid /o/lid", "releases /o/releases"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPrivateFileOnGitLab(t *testing.T) {
	site := newSite(t, "lab", map[string]string{
		"/api/v4/projects/g%2Fp": `{"id": 42}`,
		"/api/v4/projects/g%2Fp/repository/files/docs%2FNEWS.md/raw?ref=release%2F1.x": "## 1.0.0\n" +
			"- See the [manual](/uploads/66dbcd21ec/manual.pdf) first\n",
		"/api/v4/projects/g%2Fold/releases?per_page=100": `[{"tag_name": "v1.0.0",` +
			`"description": "- See the <a href=\"/uploads/66dbcd21ec/manual.pdf\">manual</a> first"}]`,
	})
	page := site.URL + "/g/p/-/blob/release/1.x/docs/NEWS.md"
	_, err := loadWithEnvironment(t, []string{"GITLAB_TOKEN", "lab"}, page)
	if !strings.Contains(fmt.Sprint(err), "GITLAB_HOST="+site.Listener.Addr().String()) {
		t.Errorf("with the token withheld: %v", err)
	}
	var request Request
	request.Remote.CacheDir, request.Remote.Credentials = t.TempDir(), credentials("GITLAB_TOKEN", "lab", "GITLAB_HOST", site.URL)
	for range 2 {
		projects := loadAll(t, request, page, "gitlab-releases:"+site.URL+"/g/old")
		for i, home := range []string{"/-/project/42", "/g/old"} {
			if html := projects[i].Releases[0].Notes[0].HTML; !strings.Contains(html, `href="`+site.URL+home+"/uploads/66dbcd21ec/manual.pdf") {
				t.Errorf("offline is %v: %s", request.Remote.Offline, html)
			}
		}
		request.Remote.Offline, request.Remote.Credentials = true, nil
	}
}

func TestPagingWhereTheServerHasAnotherName(t *testing.T) {
	other := newMock(t, harness.GitHub{})
	forgejo := newForge(t, "/api/v1/repos/o/r/releases", "", func(page int) (string, string) {
		return "Link", fmt.Sprintf(`<%s/git/api/v1/repos/o/r/releases?limit=50&page=%d>; rel="next"`, other.URL, page)
	})
	count, err := loadWithEnvironment(t, nil, "forgejo-releases:"+forgejo.URL+"/o/r")
	if count != 120 || len(other.requests) > 0 {
		t.Errorf("%d releases, %d requests to the other name: %v", count, len(other.requests), err)
	}
}

const toolsNotes = `{"7": {"text": "Mend the tide", "pr_number": 7, "pr_url": "https://github.com/kubernetes/kubernetes/pull/7",
	"areas": ["kubelet", "provider/Azure"], "kinds": ["bug", "regression"], "documentation": [{"url": "https://example.org/7", "type": "KEP"}]}}`

func TestAnIndexOfTheReleaseToolsNotes(t *testing.T) {
	m := newMock(t, oneFile)
	site := newSite(t, "", map[string]string{
		"/release/release-notes-index.json": `{
			"v1.30.0": "gs://bucket/release/v1.30.0/release-notes.json",
			"v1.30.1": "http://HOST/elsewhere/notes.json",
			"v1.30.2": "v1.30.2/release-notes.json",
			"v1.30.3": "gs://bucket/release/v1.30.3/release-notes.json",
			"v1.30.4": "file:///notes.json",
			"v1.30.5": "` + m.URL + `/repos/o/r/contents/notes.json"}`,
		"/release/v1.30.0/release-notes.json": toolsNotes, "/elsewhere/notes.json": toolsNotes,
		"/release/v1.30.2/release-notes.json": "{}",
	})
	for _, offline := range []bool{false, true} {
		m.request.Remote.Offline = offline
		projects, findings, err := m.load(t, site.URL+"/release/release-notes-index.json")
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, release := range projects[0].Releases {
			got = append(got, fmt.Sprint(release.Version, " ", len(release.Notes)))
		}
		for _, finding := range findings {
			got = append(got, fmt.Sprint("line ", finding.Line))
		}
		want := []string{"1.30.2 0", "1.30.1 1", "1.30.0 1", "line 5", "line 6", "line 7"}
		if !slices.Equal(got, want) || len(m.requests) > 0 {
			t.Errorf("offline is %v: %q %v, and %d requests with a token", offline, got, findings, len(m.requests))
		}
	}
}

func TestLabelsReachTheChangelogsNotes(t *testing.T) {
	dir := t.TempDir()
	harness.WriteFile(t, filepath.Join(dir, "release/v1.30.0-rc.1/release-notes.json"), toolsNotes)
	harness.WriteFile(t, filepath.Join(dir, "index.json"), `{"v1.30.0-rc.1": "release/v1.30.0-rc.1/release-notes.json"}`)
	harness.WriteFile(t, filepath.Join(dir, "CHANGELOG-1.30.md"), "# v1.30.0-rc.1\n\n## Changes by Kind\n\n### Bug or Regression\n\n"+
		"- Mend the tide ([#7](https://github.com/kubernetes/kubernetes/pull/7), [@ann](https://github.com/ann)) [SIG Node]\n")
	want := []string{"area/kubelet", "area/provider/azure", "kind/bug", "kind/regression", "documentation/kep"}
	for _, name := range []string{"release", "index.json"} {
		releases := loadAll(t, Request{}, filepath.Join(dir, "CHANGELOG-1.30.md"), filepath.Join(dir, name))[0].Releases
		if len(releases) != 1 || len(releases[0].Notes) != 1 || !slices.Equal(releases[0].Notes[0].Labels, want) {
			t.Errorf("%s: %d releases, and the labels %q", name, len(releases), releases[0].Notes[0].Labels)
		}
	}
}
