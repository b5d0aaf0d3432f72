package library

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"relnotes/internal/config"
	"relnotes/internal/harness"
	"relnotes/internal/input/source"
)

// standings lists a project's versions, and marks the waiting ones and the latest.
func standings(t *testing.T, request Request, sources ...string) string {
	t.Helper()
	for _, name := range sources {
		request.Locations = append(request.Locations, source.Location{Project: "kiln", Source: name})
	}
	projects, _, err := Load(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	var words []string
	for _, release := range projects[0].Releases {
		words = append(words, release.Version.String())
		if release.Waiting {
			words = append(words, "(waiting)")
		}
		if release == projects[0].Latest() {
			words = append(words, "(latest)")
		}
	}
	return strings.Join(words, " ")
}

func withProject(project config.Project) Request {
	project.ID = "kiln"
	return Request{Settings: config.Config{Projects: []config.Project{project}}}
}

func TestAScheduledPostWaits(t *testing.T) {
	inAnHour := time.Now().Add(time.Hour).In(time.FixedZone("", -8*60*60)).Format(time.RFC3339)
	for _, schedule := range []string{
		"date: 2099-01-01", "date: 9999-12-31", "date: 2024-02-01\npublishDate: 2099-01-01", "date: 01/02/2099",
		"date: " + inAnHour,
	} {
		dir := t.TempDir()
		post := func(version, fields string) {
			harness.WriteFile(t, filepath.Join(dir, version+".md"), "---\nversion: "+version+"\n"+fields+"\n---\nNews.\n")
		}
		post("1.0.0", "date: 2024-01-01")
		post("1.1.0", "private: true")
		post("2.0.0", schedule)
		const asked = "2.0.0 (waiting) 1.0.0 (latest)"
		same(t, schedule, standings(t, Request{}, dir), "1.0.0 (latest)")
		same(t, schedule, standings(t, Request{Unreleased: true}, dir), asked)
		same(t, schedule, standings(t, withProject(config.Project{Unreleased: true}), dir), asked)
	}
}

func TestAnUpcomingReleaseOnAForgeWaits(t *testing.T) {
	list := filepath.Join(t.TempDir(), "releases.json")
	harness.WriteFile(t, list, `[
		{"tag_name": "v3.0.0", "released_at": "2099-01-01T00:00:00Z", "description": "- Later"},
		{"tag_name": "v2.0.0", "upcoming_release": true, "description": "- Soon"},
		{"tag_name": "v1.0.0", "released_at": "2024-01-01T09:00:00Z", "description": "- Out"}]`)
	same(t, "left out", standings(t, Request{}, list), "1.0.0 (latest)")
	same(t, "asked for", standings(t, Request{Unreleased: true}, list), "3.0.0 (waiting) 2.0.0 (waiting) 1.0.0 (latest)")
}

func TestUntaggedCommitsWait(t *testing.T) {
	r := harness.NewRepository(t, "kiln")
	commits, changelog := "git:"+r.Dir, filepath.Join(r.Dir, "CHANGELOG.md")
	r.Write("CHANGELOG.md", "## Unreleased\n\n## 1.0.0 - 2024-01-01\n\n- First\n")
	r.Commit("Fire the first pot")
	same(t, "never tagged", standings(t, Request{}, commits), "Unreleased (latest)")

	r.Git("tag", "v1.0.0")
	r.Commit("fix: anyone can open the door")
	const asked = "Unreleased (waiting) 1.0.0 (latest)"
	same(t, "left out", standings(t, Request{}, commits), "1.0.0 (latest)")
	same(t, "asked for", standings(t, Request{Unreleased: true}, commits), asked)
	same(t, "the changelog's own", standings(t, Request{}, changelog, commits), "Unreleased 1.0.0 (latest)")
	same(t, "beside a changelog", standings(t, Request{Unreleased: true}, changelog, commits), asked)

	shallow := filepath.Join(t.TempDir(), "kiln")
	r.Git("clone", "--quiet", "--depth=1", "file://"+filepath.ToSlash(r.Dir), shallow)
	if projects, _ := loadPaths(t, "git:"+shallow); strings.Contains(describe(projects), "door") {
		t.Errorf("a shallow clone, which only lacks the tags, gives\n%s", describe(projects))
	}
}

func TestTheLatestReleaseIsOut(t *testing.T) {
	for _, c := range []struct{ newest, tags, want string }{
		{"1.3.0", "1.0.0 1.1.0 1.2.0", "1.2.0"},
		{"1.3.0", "1.0.0 1.1.0 1.2.0 1.3.0", "1.3.0"},
		{"1.3.0", "1.0.0 1.2.0", "1.3.0"},
		{"1.3.0", "", "1.3.0"},
		{"1.3.0 - 2024-03-01", "1.0.0 1.1.0 1.2.0", "1.3.0"},
		{"1.3.0 - 2099-03-01", "", "1.2.0"},
		{"1.3.0 - 2099-03-01", "1.3.0", "1.3.0"},
	} {
		r := harness.NewRepository(t, "kiln")
		r.Write("CHANGELOG.md", "## "+c.newest+"\n- D\n## 1.2.0\n- C\n## 1.1.0\n- B\n## 1.0.0\n- A\n")
		r.Commit("Fire", strings.Fields(c.tags)...)
		projects, _ := loadPaths(t, filepath.Join(r.Dir, "CHANGELOG.md"))
		same(t, fmt.Sprint(c), projects[0].Latest().Version.String(), c.want)
	}
}

func TestAReleaseThatItsListOfDatesLacksIsNotTheLatest(t *testing.T) {
	dir := t.TempDir()
	harness.WriteFile(t, filepath.Join(dir, "api/go1.1.txt"), "pkg os, func Open()\n")
	harness.WriteFile(t, filepath.Join(dir, "api/go1.2.txt"), "pkg os, func Shut()\n")
	list := filepath.Join(dir, "releases.json")
	harness.WriteFile(t, list, `[{"tag_name": "go1.1", "published_at": "2024-01-01T09:00:00Z"}]`)
	same(t, "versions", standings(t, withProject(config.Project{Dates: list}), filepath.Join(dir, "api")), "1.2 1.1 (latest)")
}

func TestAPostThatIsNotOutIsReadByNoOtherFormat(t *testing.T) {
	dir := t.TempDir()
	harness.WriteFile(t, filepath.Join(dir, "a.md"), "---\nversion: 1.0.0\n---\nOut.\n")
	harness.WriteFile(t, filepath.Join(dir, "b.md"), "---\ndate: 2099-01-01\n---\n## 3.0.0\n- A\n## 2.0.0\n- B\n")
	harness.WriteFile(t, filepath.Join(dir, "c.md"), "---\nversion: 4.0.0\nstatus: scheduled\n---\nSoon.\n")
	harness.WriteFile(t, filepath.Join(dir, "_drafts/d.md"), "---\nversion: 5.0.0\n---\nOne day.\n")
	same(t, "versions", standings(t, Request{}, filepath.Join(dir, "**/*.md")), "1.0.0 (latest)")
}

func TestAPackageThatWasNeverTaggedWaitsWhereOthersAre(t *testing.T) {
	r := harness.NewRepository(t, "kiln")
	r.Write("packages/core/package.json", `{"name": "core"}`)
	r.Write("packages/cli/package.json", `{"name": "cli"}`)
	r.Write("packages/next/package.json", `{"name": "next"}`)
	r.Commit("Start", "core@1.0.0", "cli@1.0.0")
	location := source.Location{Source: "git:" + filepath.Join(r.Dir, "packages/next")}
	_, _, err := Load(t.Context(), Request{Locations: []source.Location{location}})
	if err == nil || !strings.Contains(err.Error(), "--unreleased takes it") {
		t.Error(err)
	}
}

func TestAReleaseKeepsItsTimeOfDay(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.md", "---\ndate: 2024-03-01T23:30:00-08:00\n---\nNews.", "2024-03-02T07:30:00Z"},
		{"a.md", "---\ndate: 2024-03-01 9:30:00 +0100\n---\nNews.", "2024-03-01T08:30:00Z"},
		{"a.md", "---\ndate: 2024-03-01\n---\nNews.", "0001-01-01T00:00:00Z"},
		{"NEWS.md", "## 1.0.0 - 2024-03-01 17:45 UTC\n- News", "2024-03-01T17:45:00Z"},
		{"NEWS.md", "## 1.0.0 - 2024-03-01 17:45 CST\n- News", "0001-01-01T00:00:00Z"},
		{"a.json", `[{"tag_name": "v1.0.0", "published_at": "2024-03-01T17:45:00+02:00"}]`, "2024-03-01T15:45:00Z"},
		{
			"changelog", "kiln (1:10.0-1) unstable; urgency=low\n\n  * News\n\n" +
				" -- Fern <fern@example.org>  Fri, 01 Mar 2024 17:45:00 +0100\n", "2024-03-01T16:45:00Z",
		},
	} {
		same(t, c.text, readOne(t, c.name, c.text).Releases[0].Time.UTC().Format(time.RFC3339), c.want)
	}
}

func TestPostsAreInTheOrderOfTheirTimes(t *testing.T) {
	dir := t.TempDir()
	harness.WriteFile(t, filepath.Join(dir, "west.md"), "---\ndate: 2024-03-01T23:00:00-08:00\n---\nLater.\n")
	harness.WriteFile(t, filepath.Join(dir, "east.md"), "---\ndate: 2024-03-02T09:00:00+09:00\n---\nEarlier.\n")
	same(t, "versions", standings(t, Request{}, dir), "2024-03-01 (latest) 2024-03-02")
}
