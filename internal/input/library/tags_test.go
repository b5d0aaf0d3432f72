package library

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"relnotes/internal/harness"
	"relnotes/internal/input/source"
)

func changelogOf(r *harness.Repository, headings ...string) string {
	r.Write("CHANGELOG.md", "## "+strings.Join(headings, "\n\n- A change\n\n## ")+"\n\n- A change\n")
	return filepath.Join(r.Dir, "CHANGELOG.md")
}

func TestGitSaysWhatAReleaseBuildsOn(t *testing.T) {
	r := harness.NewRepository(t, "kiln")
	r.Commit("Start", "v1.0.0")
	r.Commit("Add a timer", "v1.1.0-rc.1", "v1.1.0")
	r.Git("switch", "--quiet", "--create", "old", "v1.0.0")
	r.Commit("A fix that is merged up", "v1.0.1")
	r.Git("switch", "--quiet", "main")
	r.Git("merge", "--quiet", "--no-edit", "old")
	r.Git("switch", "--quiet", "--detach")
	r.Commit("Set the version on a commit that is never merged", "v1.1.1")
	r.Git("switch", "--quiet", "main")
	r.Commit("Add a shelf")
	r.Git("branch", "late")
	r.Commit("Add a door", "v1.2.0")
	r.Git("switch", "--quiet", "late")
	r.Commit("A backport", "v1.1.2")
	changelog := changelogOf(r, "1.2.0", "1.1.2", "1.1.1", "1.1.0", "1.1.0-rc.1", "1.0.1", "1.0.0")

	projects, _ := loadPaths(t, changelog)
	var got []string
	for _, release := range projects[0].Releases {
		line := release.Tag.Name + ":"
		for _, base := range release.Tag.BuildsOn {
			line += " " + base.Version.String()
		}
		got = append(got, line)
	}
	same(t, "Git's history", projects[0].GitHistory, true)
	same(t, "bases", got, []string{
		"v1.2.0: 1.1.1", "v1.1.2: 1.1.1", "v1.1.1: 1.1.0 1.0.1", "v1.1.0: 1.1.0-rc.1", "v1.1.0-rc.1: 1.0.0",
		"v1.0.1: 1.0.0", "v1.0.0:",
	})
}

func TestADateThatItsTagContradictsIsReported(t *testing.T) {
	r := harness.NewRepository(t, "kiln")
	r.Commit("Start")
	r.Commit("Add a timer", "v1.1.0")
	r.Commit("Add a shelf", "v1.2.0")
	for range 20 {
		r.Commit("Wait")
	}
	r.Git("tag", "--annotate", "--message", "Tagged late", "v1.0.0", "v1.1.0~")
	_, findings := loadPaths(t, changelogOf(r, "1.2.0 - 2023-01-03", "1.1.0 - 2024-01-04", "1.0.0 - 2024-01-01"))
	const want = "CHANGELOG.md:1: notice: 1.2.0 is dated 2023-01-03, but its tag v1.2.0 is of 2024-01-03]"
	if len(findings) != 1 || !strings.HasSuffix(fmt.Sprint(findings), want) {
		t.Error(findings)
	}
}

func TestATagThatIsStampedWithItsDayDatesItsRelease(t *testing.T) {
	r := harness.NewRepository(t, "json-kiln")
	r.Commit("Start", "json-kiln-0.11-20240101")
	r.Commit("Add a timer", "json-kiln-0.12-20240102")
	projects, _ := loadPaths(t, changelogOf(r, "0.12", "0.11"))
	same(t, "date", projects[0].Releases[0].Date, "2024-01-02")
}

func TestOnlyTheTagsOfReleasesAreReleases(t *testing.T) {
	r := harness.NewRepository(t, "kiln")
	r.Commit("Start", "1.0.0", "1.1-branchpoint", "1.0-eom", "2023.2-eol")
	r.Commit("Add a timer", "1.1.0-20240102")
	r.Commit("Add a shelf", "1.1.0-20240103")
	same(t, "versions", standings(t, Request{}, "git:"+r.Dir), "1.1.0-20240103 1.1.0-20240102 1.0.0 (latest)")
}

func TestACheckoutThatGitRefusesIsReportedWithTheRemedy(t *testing.T) {
	r := harness.NewRepository(t, "kiln")
	changelog := changelogOf(r, "1.0.0 - 2024-01-01")
	r.Commit("Start", "v1.0.0")
	t.Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(t.TempDir(), "none"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, name := range []string{changelog, "git:" + r.Dir} {
		_, findings, err := Load(t.Context(), Request{Locations: []source.Location{{Source: name}}})
		if got := fmt.Sprint(findings, err); !strings.Contains(got, "git config --global --add safe.directory") {
			t.Errorf("%s gives %s", name, got)
		}
	}
}

func TestABareCloneIsReadWhereGitWantsThoseNamed(t *testing.T) {
	r := harness.NewRepository(t, "kiln")
	r.Commit("Start", "v1.0.0")
	bare, settings := filepath.Join(t.TempDir(), "kiln.git"), filepath.Join(t.TempDir(), "gitconfig")
	r.Git("clone", "--quiet", "--bare", r.Dir, bare)
	harness.WriteFile(t, settings, "[safe]\n\tbareRepository = explicit\n")
	t.Setenv("GIT_CONFIG_GLOBAL", settings)
	same(t, "versions", standings(t, Request{}, "git:"+bare), "1.0.0 (latest)")
}

func TestAnSSHAliasLeavesTheChangelogsOwnLinks(t *testing.T) {
	for _, host := range []string{"github.com.work", "github-work"} {
		r := harness.NewRepository(t, "kiln")
		r.Git("remote", "add", "origin", "git@"+host+":acme/kiln.git")
		r.Write("CHANGELOG.md", "## 1.0.0\n\n- Add a door (#4)\n- Add a lid ([#3](https://github.com/acme/kiln/pull/3))\n")
		projects, _ := loadPaths(t, filepath.Join(r.Dir, "CHANGELOG.md"))
		same(t, host, projects[0].Releases[0].Notes[0].Links[0].URL, "https://github.com/acme/kiln/pull/4")
	}
}

func TestARemoteKeepsItsSchemeAndPort(t *testing.T) {
	r := harness.NewRepository(t, "kiln")
	r.Git("remote", "add", "origin", "http://ci:secret@forge:3000/acme/kiln.git")
	r.Commit("Add a door (#4)", "v1.0.0")
	projects, _ := loadPaths(t, "git:"+r.Dir)
	if link := projects[0].Releases[0].Notes[0].Links[0].URL; !strings.HasPrefix(link, "http://forge:3000/acme/kiln/") {
		t.Errorf("the link is %q", link)
	}
}
