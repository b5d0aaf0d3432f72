package history_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/harness"
	"relnotes/internal/input/library"
	"relnotes/internal/input/source"
)

func load(t testing.TB, location string) ([]*model.Project, diag.List, error) {
	return library.Load(t.Context(), library.Request{Locations: []source.Location{{Source: location}}, Unreleased: true})
}

func read(t testing.TB, dir string) []*model.Project {
	t.Helper()
	projects, _, err := load(t, "git:"+dir)
	if err != nil {
		t.Fatal(err)
	}
	return projects
}

func describe(projects []*model.Project) string {
	var out strings.Builder
	line := func(parts ...any) { out.WriteString(strings.Join(strings.Fields(fmt.Sprintln(parts...)), " ") + "\n") }
	when := func(set bool, text string) string { return map[bool]string{true: text}[set] }
	for _, project := range projects {
		line("#", project.ID)
		for _, release := range project.Releases {
			line("##", release.Version, release.Date, release.DateFrom)
			for _, section := range release.Sections {
				for _, item := range section.Items {
					if n := item.Note; n != nil {
						marks := when(n.Chore, "chore") + when(n.ActionRequired, "ACTION")
						line("-", n.Kind, marks, n.Refs, n.AuthorNames(), n.GroupSlugs(), "|", n.Plain)
					} else {
						line("prose |", item.Prose.Plain)
					}
				}
			}
		}
	}
	return out.String()
}

func expect(t *testing.T, dir, want string) {
	t.Helper()
	if got := describe(read(t, dir)); got != strings.TrimPrefix(want, "\n") {
		t.Errorf("got\n%s\nwant%s", got, want)
	}
}

func merge(r *harness.Repository, message string, subjects ...string) {
	r.Git("switch", "--quiet", "--force-create", "side")
	for _, subject := range subjects {
		r.Commit(subject)
	}
	r.Git("switch", "--quiet", "main")
	r.Git("merge", "--quiet", "--no-ff", "--message", message, "side")
}

func TestCommitsBecomeNotes(t *testing.T) {
	r := harness.NewRepository(t, "seedbox")
	r.Git("remote", "add", "origin", "https://github.com/acme/seedbox.git")
	r.Commit("Rename __init__ and *args in <Tray>, but not `a*b` or snake_case")
	r.Commit("1.0.0", "v1.0.0")
	r.Commit("feat(lid)!: open upwards (#11)\n\nBREAKING CHANGE: hinges move.\n\nCloses #3")
	r.Commit("chore: tidy")
	merge(r, "Merge pull request #12 from fern/leak\n\nFix a leak in the tray", "Seal the tray", "Fix a leak in the tray")
	merge(r, "Merge branch 'drain' into 'main'\n\nAdd a drain\n\nSee merge request acme/seedbox!31", "Add a drain")
	merge(r, "Merge branch 'side'", "Add a label")
	r.Git("tag", "--annotate", "--message", "The spring release, with a new lid.", "v2.0.0")
	r.Git("tag", "nightly")
	r.Commit("fix: water less")
	expect(t, r.Dir, `
# seedbox
## Unreleased
- bug [] [] [] | water less
## 2.0.0 2024-01-11 tag
prose | The spring release, with a new lid.
- feature [] [] [] | Add a label
- feature [pr-31] [] [] | Add a drain
- bug [pr-12] [fern] [] | Fix a leak in the tray Seal the tray
- other chore [] [] [] | chore: tidy
- feature ACTION [pr-11 issue-3] [] [lid] | open upwards BREAKING CHANGE: hinges move.
## 1.0.0 2024-01-02 tag
- other chore [] [] [] | 1.0.0
- other [] [] [] | Rename __init__ and *args in <Tray>, but not a*b or snake_case
`)
}

func TestTheMergeOfAWholeBranchKeepsItsPRs(t *testing.T) {
	r := harness.NewRepository(t, "seedbox")
	r.Commit("Start", "v1.0.0")
	merge(r, "Merge pull request #9 from acme/dev\n\nRelease the work of May", "Add a lid (#7)", "Fix the lid (#8)")
	r.Git("tag", "v1.1.0")
	var refs []string
	for _, note := range read(t, r.Dir)[0].Releases[0].Notes {
		refs = append(refs, fmt.Sprint(note.Refs, note.Chore))
	}
	if want := []string{"[pr-9] true", "[pr-8] false", "[pr-7] false"}; !slices.Equal(refs, want) {
		t.Errorf("got %q, want %q", refs, want)
	}
}

func TestEachPackageHasItsOwnTagsAndCommits(t *testing.T) {
	r := harness.NewRepository(t, "seedbox")
	r.Write("packages/core/package.json", `{"name": "@seedbox/core"}`)
	r.Commit("Sow the core", "@seedbox/core@1.0.0")
	r.Write("packages/cli/package.json", `{"name": "seedbox-cli"}`)
	r.Commit("Sow the command", "cli-v0.1.0")
	r.Write("packages/core/a.js", "a")
	r.Commit("Water the core", "@seedbox/core@1.0.1")
	const core = `## 1.0.1 2024-01-03 tag
- other [] [] [] | Water the core
## 1.0.0 2024-01-01 tag
- other [] [] [] | Sow the core
`
	expect(t, r.Dir, "\n# seedbox-cli\n## 0.1.0 2024-01-02 tag\n- other [] [] [] | Sow the command\n# seedbox-core\n"+core)
	expect(t, filepath.Join(r.Dir, "packages/core"), "\n# core\n"+core)
}

func TestNoAddressIsPublished(t *testing.T) {
	r := harness.NewRepository(t, "seedbox")
	r.Commit("Thank fern@example.org for soil@1.2.3\n\nBREAKING CHANGE: ask Moss <moss@example.org>\n" +
		"Signed-off-by: Ivy <ivy@example.org>")
	merge(r, "Merge pull request #2 from ivy/x\n\nPatch by <ivy@localhost>", "From oak@example.org")
	r.Git("tag", "--annotate", "--message", "Write to help@example.org about this release", "v1.0.0")
	got := describe(read(t, r.Dir))
	if regexp.MustCompile(`example\.org|localhost`).MatchString(got) || !strings.Contains(got, "soil@1.2.3") {
		t.Error(got)
	}
}

// TestEachCommitIsInTheFirstReleaseThatContainsIt holds random histories against Git's own answer.
func TestEachCommitIsInTheFirstReleaseThatContainsIt(t *testing.T) {
	for seed := range uint64(5) {
		random := rand.New(rand.NewPCG(seed, 1))
		r := harness.NewRepository(t, "seedbox")
		var stream strings.Builder
		var tags []string
		for i := 1; i <= 60; i++ {
			stream.WriteString(commitRecord(i, fmt.Sprint("Step ", i), max(0, i-1-random.IntN(3))))
			if i > 8 && random.IntN(4) == 0 {
				fmt.Fprintf(&stream, "merge :%d\n", i-4-random.IntN(4))
			}
			if i%7 == 0 {
				tags = append(tags, fmt.Sprintf("1.%d.0", i))
				fmt.Fprintf(&stream, "reset refs/tags/1.%d.0\nfrom :%d\n", i, i)
			}
		}
		r.Feed(stream.String(), "fast-import", "--quiet", "--force")
		releases := read(t, r.Dir)[0].Releases
		var earlier []string
		for _, tag := range tags {
			want := r.Git(slices.Concat([]string{"log", "--no-merges", "--format=%s", tag}, earlier)...)
			earlier = append(earlier, "^"+tag)
			var got []string
			for _, note := range releases[slices.IndexFunc(releases, isVersion(tag))].Notes {
				got = append(got, note.Plain)
			}
			if strings.Join(got, "\n") != want {
				t.Errorf("seed %d: %s has %q, want %q", seed, tag, got, want)
			}
		}
	}
}

func isVersion(text string) func(*model.Release) bool {
	return func(release *model.Release) bool { return release.Version.String() == text }
}

func commitRecord(mark int, message string, parent int) string {
	record := fmt.Sprintf("commit refs/heads/main\nmark :%d\ncommitter T <t@example.org> %d +0000\ndata %d\n%s\n",
		mark, 1_600_000_000+mark*600, len(message), message)
	if parent > 0 {
		record += fmt.Sprintf("from :%d\n", parent)
	}
	return record
}

func TestTheRepositorysConfigRunsNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the trap is a shell script")
	}
	r := harness.NewRepository(t, "seedbox")
	r.Write("packages/core/package.json", `{"name": "core"}`)
	r.Write(".gitattributes", "* diff=trap filter=trap\n")
	r.Commit("Sow", "core-v1.0.0")
	sprung, trap := filepath.Join(t.TempDir(), "sprung"), filepath.Join(t.TempDir(), "trap")
	if err := os.WriteFile(trap, []byte("#!/bin/sh\n: > "+sprung+"\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	r.Git("config", "log.showSignature", "true")
	for _, key := range []string{
		"core.fsmonitor", "core.pager", "core.sshCommand", "gpg.program", "diff.external", "diff.trap.textconv",
		"filter.trap.clean", "filter.trap.smudge", "pager.rev-list", "pager.for-each-ref", "pager.diff-tree",
	} {
		r.Git("config", key, trap)
	}
	read(t, filepath.Join(r.Dir, "packages/core"))
	if _, err := os.Stat(sprung); err == nil {
		t.Fatal("reading the history ran a program that the config names")
	}
	r.Git("status")
	if _, err := os.Stat(sprung); err != nil {
		t.Fatal("the trap does not work, so the test shows nothing")
	}
}

func TestAChangelogThatWasGivenUpPointsToTheCommits(t *testing.T) {
	r := harness.NewRepository(t, "seedbox")
	for minor := range 6 {
		r.Commit("Sow a row", fmt.Sprintf("v1.%d.0", minor))
	}
	const first, fourBare = "## 1.0.0\n\n- First\n", "## 1.5.0\n## 1.4.0\n## 1.3.0\n## 1.2.0\n"
	for changelog, want := range map[string]string{
		first:                           "[later-tags]",
		fourBare + "## 1.1.0\n" + first: "[empty-releases]",
		fourBare + "## 1.1.0\n- Second\n" + first: "[]",
	} {
		r.Write("CHANGELOG.md", changelog)
		found := source.Found{Searched: r.Dir, Home: r.Dir}
		location := source.Location{Source: filepath.Join(r.Dir, "CHANGELOG.md"), Found: found}
		_, findings, err := library.Load(t.Context(), library.Request{Locations: []source.Location{location}})
		var codes []string
		for _, finding := range findings {
			codes = append(codes, finding.Code)
		}
		if fmt.Sprint(codes) != want || err != nil {
			t.Errorf("%q: got %v and %v, want %s", changelog, findings, err, want)
		}
	}
}

func TestAShallowCloneOrNoGitSaysHowToMendIt(t *testing.T) {
	r := harness.NewRepository(t, "seedbox")
	r.Write("CHANGELOG.md", "## 1.0.0\n\n- First\n")
	r.Commit("Sow", "v1.0.0")
	r.Commit("Water")
	shallow := filepath.Join(t.TempDir(), "shallow")
	r.Git("clone", "--quiet", "--depth=1", "file://"+filepath.ToSlash(r.Dir), shallow)
	says := func(location, want string) {
		t.Helper()
		_, findings, err := load(t, location)
		if got := fmt.Sprint(findings, err); !strings.Contains(got, want) {
			t.Errorf("%s: %s", location, got)
		}
	}
	says("git:"+shallow, "warning: this clone is shallow, so releases and commits are missing; run 'git fetch --unshallow")
	says(filepath.Join(shallow, "CHANGELOG.md"), "warning: this clone is shallow, and may lack the tags")
	t.Setenv("PATH", t.TempDir())
	says(filepath.Join(r.Dir, "CHANGELOG.md"), "warning: there is no git on the PATH, so tags cannot date")
	says("git:"+r.Dir, "error: there is no git on the PATH, so the history cannot be read; install Git")
}

// BenchmarkHistory shows that the time grows in line with the number of commits.
func BenchmarkHistory(b *testing.B) {
	for _, commits := range []int{10_000, 100_000} {
		r := harness.NewRepository(b, "seedbox")
		random := rand.New(rand.NewPCG(1, 1))
		var stream strings.Builder
		for i := 1; i <= commits; i++ {
			message := fmt.Sprintf("fix(tray%d): keep seed%d dry in bed%d (#%d)", i%40, random.IntN(5000), random.IntN(900), i)
			stream.WriteString(commitRecord(i, message, i-1))
			if i%200 == 0 {
				fmt.Fprintf(&stream, "reset refs/tags/v1.%d.0\nfrom :%d\n", i/200, i)
			}
		}
		r.Feed(stream.String(), "fast-import", "--quiet")
		b.Run(fmt.Sprint(commits), func(b *testing.B) {
			for b.Loop() {
				read(b, r.Dir)
			}
		})
	}
}

func TestTagsOfNoKnownProductAreNamed(t *testing.T) {
	r := harness.NewRepository(t, "seedbox")
	r.Commit("Sow", "v1.0.0", "upstream/0.9")
	projects, findings, err := load(t, "git:"+r.Dir)
	if err != nil || len(projects) != 1 || !strings.Contains(fmt.Sprint(findings), "passed over: upstream/0.9") {
		t.Errorf("%s %v %v", describe(projects), findings, err)
	}
}
