package e2e

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"relnotes/internal/harness"
)

// withUntaggedFix makes a repository whose last commit tells of a hole that no release has closed.
func withUntaggedFix(t *testing.T) *harness.Repository {
	r := harness.NewRepository(t, "kiln")
	r.Git("remote", "add", "origin", "https://github.com/acme/kiln")
	r.Write("pyproject.toml", "[tool.towncrier]\ndirectory = \"news\"\n")
	r.Commit("feat: fire the first pot", "v1.0.0")
	r.Commit("fix: anyone can open the door (CVE-2099-1234)")
	return r
}

func TestAnUntaggedCommitIsShownOnlyOnRequest(t *testing.T) {
	r := withUntaggedFix(t)
	for args, want := range map[string]bool{
		"export": false, "export --unreleased": true, "export --version unreleased": true, "diff 1.0.0 Unreleased": true,
	} {
		command := exec.Command("relnotes", strings.Fields(args)...)
		command.Dir = r.Dir
		output, err := command.CombinedOutput()
		if err != nil || strings.Contains(string(output), "open the door") != want {
			t.Errorf("%s gives %v and\n%s", args, err, output)
		}
	}

	command := exec.Command("relnotes", "build", "--strict")
	command.Dir = r.Dir
	output, err := command.CombinedOutput()
	if err != nil || !strings.Contains(string(output), "github-releases:acme/kiln") {
		t.Errorf("the build, which should suggest the forge's releases, gives %v and\n%s", err, output)
	}
	for name, content := range readTree(t, filepath.Join(r.Dir, "public")) {
		if strings.Contains(string(content), "CVE-2099") {
			t.Errorf("%s tells of the untagged commit", name)
		}
	}
}

func TestServeMarksWhatIsWaitingAndFollowsFragments(t *testing.T) {
	r := withUntaggedFix(t)
	page := startServe(t, r.Dir) + "/kiln/unreleased/"
	shows := func(text string) {
		t.Helper()
		eventually(t, "the page shows "+text, func() bool { return strings.Contains(get(t, page).body, text) })
	}
	shows("open the door")
	shows("not out yet")
	r.Write("news/5.feature.md", "A lid.\n")
	shows("A lid.")
}
