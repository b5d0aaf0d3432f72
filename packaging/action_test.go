package main

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"relnotes/internal/harness"
)

const archiveName = "relnotes_linux_amd64.tar.gz"

// standInRelease returns an archive of the stand-in, and its line of checksums.txt.
func standInRelease(t *testing.T) (archive, checksum []byte) {
	harness.NeedProgram(t, "curl")
	archive, err := tarball("", []file{{"relnotes", []byte(standIn), true}})
	ok(t, err)
	return archive, fmt.Appendf(nil, "%x  %s\n", sha256.Sum256(archive), archiveName)
}

// install runs the action's first step, and expects the stand-in on the PATH or else a complaint.
func install(t *testing.T, complaint string, env ...string) {
	t.Helper()
	temp := t.TempDir()
	output, code := command(t, ".", append([]string{
		"RELNOTES_REPOSITORY=o/relnotes", "RELNOTES_VERSION=v1.0.0", "RELNOTES_TOKEN=secret",
		"RUNNER_OS=Linux", "RUNNER_ARCH=X64", "RUNNER_TEMP=" + temp, "GITHUB_PATH=" + temp + "/path", "no_proxy=*",
	}, env...), "bash", "install.sh")
	added, _ := os.ReadFile(temp + "/path")
	switch {
	case complaint == "" && code == 0:
		expectStandIn(t, filepath.Join(strings.TrimSpace(string(added)), "relnotes"))
	case complaint == "" || code == 0 || len(added) > 0 || !strings.Contains(output, complaint):
		t.Errorf("%q: exit %d: %s", env, code, output)
	}
}

func TestTheActionInstallsFromAnotherServerWhatItsChecksumVouchesFor(t *testing.T) {
	archive, checksum := standInRelease(t)
	files := fstest.MapFS{}
	for version, checksums := range map[string][]byte{
		"v1.0.0": checksum, "v2.0.0": fmt.Appendf(nil, "%x  %s\n", sha256.Sum256(nil), archiveName), "v3.0.0": nil,
	} {
		files["o/relnotes/releases/download/"+version+"/"+archiveName] = &fstest.MapFile{Data: archive}
		files["o/relnotes/releases/download/"+version+"/checksums.txt"] = &fstest.MapFile{Data: checksums}
	}
	public := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("the workflow's token went to another server")
		}
		http.FileServerFS(files).ServeHTTP(w, r)
	}))
	defer public.Close()
	for version, complaint := range map[string]string{
		"1.0.0": "", "v2.0.0": "has the checksum", "v3.0.0": "has the checksum", "v4.0.0": "cannot download",
		"main": "names no release",
	} {
		install(t, complaint, "GITHUB_SERVER_URL="+public.URL+"/enterprise", "RELNOTES_SERVER_URL="+public.URL, "RELNOTES_VERSION="+version)
	}
}

func TestTheActionInstallsFromAPrivateRepository(t *testing.T) {
	archive, checksum := standInRelease(t)
	const releases = "/api/v3/repos/o/relnotes/releases/"
	record := []byte(`{"name":"v1.0.0","assets":[{"url":"` + releases + `assets/7","name":"checksums.txt","uploader":{"name":"A"}},
		{"url": "` + releases + `assets/8", "name": "` + archiveName + `"}]}`)
	answers := map[string][]byte{"tags/v1.0.0": record, "latest": record, "assets/7": checksum, "assets/8": archive}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, releases)
		asksForFile := r.Header.Get("Accept") == "application/octet-stream"
		if r.Header.Get("Authorization") != "Bearer secret" || answers[name] == nil || asksForFile != strings.HasPrefix(name, "assets/") {
			http.NotFound(w, r)
			return
		}
		_, _ = w.Write(answers[name])
	}))
	defer server.Close()
	for setting, complaint := range map[string]string{
		"RELNOTES_VERSION=v1.0.0": "", "RELNOTES_VERSION=latest": "", "RELNOTES_TOKEN=other": "set the input 'token'",
	} {
		install(t, complaint, "GITHUB_SERVER_URL="+server.URL, "RELNOTES_SERVER_URL="+server.URL, "GITHUB_API_URL="+server.URL+"/api/v3", setting)
	}
}

// buildSite runs the action's second step in a checkout, with the stand-in as relnotes.
func buildSite(t *testing.T, checkout string, env ...string) string {
	bin := t.TempDir()
	ok(t, os.WriteFile(filepath.Join(bin, "relnotes"), []byte(standIn), 0o755))
	script, _ := filepath.Abs("build-site.sh")
	output, _ := command(t, checkout, append([]string{
		"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"), "GIT_CONFIG_GLOBAL=" + filepath.Join(bin, "gitconfig"),
		"GITHUB_WORKSPACE=" + checkout, "RELNOTES_OUT=site", "RELNOTES_BASE_URL=", "RELNOTES_ARGS=",
	}, env...), "bash", script)
	return output
}

func cloneOf(t *testing.T, r *harness.Repository, options ...string) string {
	clone := filepath.Join(t.TempDir(), "clone")
	r.Git(append([]string{"clone", "--quiet", "file://" + r.Dir, clone}, options...)...)
	return clone
}

func TestTheActionFetchesTheHistoryAndBuilds(t *testing.T) {
	r := harness.NewRepository(t, "seedbox")
	r.Commit("Sow", "v1.0.0")
	r.Write("a.md", "The shell must not expand a glob to this file.")
	r.Commit("Water")
	clone := cloneOf(t, r, "--depth=1", "--no-tags")
	output := buildSite(t, clone, "RELNOTES_BASE_URL=https://example.org/", "RELNOTES_ARGS=*.md\n--strict")
	if output != "ran with: build --out site --base-url https://example.org/ *.md --strict\n" {
		t.Error(output)
	}
	if got := r.Git("-C", clone, "describe", "--tags", "--abbrev=0"); got != "v1.0.0" {
		t.Errorf("the clone's last tag is %q", got)
	}
}

func TestTheActionRestoresAnAnnotatedTag(t *testing.T) {
	r := harness.NewRepository(t, "seedbox")
	r.Commit("Sow")
	r.Git("tag", "--annotate", "--message=The first rows", "v1.0.0")
	clone := cloneOf(t, r)
	r.Git("-C", clone, "tag", "--force", "v1.0.0", "HEAD")
	output := buildSite(t, clone, "GITHUB_REF_TYPE=tag")
	if got := r.Git("-C", clone, "cat-file", "-t", "v1.0.0"); got != "tag" {
		t.Errorf("the tag is a %s: %s", got, output)
	}
}

func TestTheActionTrustsOnlyTheWorkflowsCheckoutOfAnotherOwner(t *testing.T) {
	const otherOwner = "GIT_TEST_ASSUME_DIFFERENT_OWNER=1"
	r := harness.NewRepository(t, "seedbox")
	r.Commit("Sow", "v1.0.0")
	clone := cloneOf(t, r)
	if output := buildSite(t, clone, otherOwner); output != "ran with: build --out site\n" {
		t.Error(output)
	}
	output := buildSite(t, clone, otherOwner, "GITHUB_WORKSPACE="+t.TempDir())
	if !strings.Contains(output, "dubious ownership") || strings.Contains(output, "ran with") {
		t.Error(output)
	}
}
