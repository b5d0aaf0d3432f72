package history_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/harness"
)

func started(t *testing.T) *harness.Repository {
	r := harness.NewRepository(t, "kiln")
	r.Commit("Start", "v1.0.0")
	return r
}

// newest describes the notes of a repository's newest release.
func newest(t *testing.T, r *harness.Repository) string {
	t.Helper()
	project := *read(t, r.Dir)[0]
	project.Releases = project.Releases[:1]
	lines := strings.Split(strings.TrimSpace(describe([]*model.Project{&project})), "\n")
	return strings.Join(lines[2:], "\n")
}

func TestWhatAMessageSays(t *testing.T) {
	const quoted = "\n\n* feat!: drop Node 12\n\nBREAKING CHANGE: Node 12 is gone\n\nFixes #7\n"
	for message, want := range map[string]string{
		"fix(door): keep it shut":       "- bug [] [] [door] | keep it shut",
		"fix(#4): keep it shut":         "- bug [pr-4] [] [] | fix(#4): keep it shut",
		"remove: the timer":             "- removal [] [] [] | remove: the timer",
		"kiln 1.1.0":                    "- other chore [] [] [] | kiln 1.1.0",
		"Prepare the release of v1.1.0": "- other chore [] [] [] | Prepare the release of v1.1.0",
		"Glaze as 1.1.0 promised":       "- other [] [] [] | Glaze as 1.1.0 promised",
		"feat: 1. step":                 "- feature [] [] [] | 1. step",

		"Spring work (#20)\n\n* feat: add a timer\n\n* feat!: a new export\n\n* wip": "" +
			"- other ACTION [pr-20] [] [] | Spring work feat!: a new export",
		"feat: glaze\n\nBREAKING CHANGE: colours move.\n\nUse these:\n\n- red\n- [blue](https://example.org)\n\nNote: dry first.\n" +
			"Ticket: KILN-4\nReviewed-by: Ivy\n\nPrivate remark.": "" +
			"- feature ACTION [] [] [] | glaze BREAKING CHANGE: colours move. Use these: red blue Note: dry first.",
		"feat: glaze\n\nBREAKING CHANGE:\n\n```\nColour: *red*\n```\n\nCloses #3": "" +
			"- feature ACTION [issue-3] [] [] | glaze BREAKING CHANGE: Colour: *red*",
		"Glaze (#21)\n\n* Mix\n\nBREAKING CHANGE: colours move.\n\n* Tidy up\n\n---------": "" +
			"- other ACTION [pr-21] [] [] | Glaze BREAKING CHANGE: colours move.",

		"Bump clay from 1.0 to 2.0 (#5)\n\nBumps clay from 1.0 to 2.0." + quoted: "" +
			"- dependency chore [pr-5] [] [] | Bump clay from 1.0 to 2.0",
		"fix: use new clay\n\n<details>" + quoted + "</details>":       "- bug [] [] [] | use new clay",
		"fix: use new clay\n\n> BREAKING CHANGE: no\n> * feat!: no":    "- bug [] [] [] | use new clay",
		"fix: dry <!-- ask legal -->\n\n<!--\nBREAKING CHANGE: x\n-->": "- bug [] [] [] | dry",
		"fix: dry\n\nBREAKING CHANGE: none":                            "- bug [] [] [] | dry BREAKING CHANGE: none",
		"Bump clay from 1.0 to 2.0\n\nBREAKING CHANGE: we need Node 20": "" +
			"- dependency ACTION [] [] [] | Bump clay from 1.0 to 2.0 BREAKING CHANGE: we need Node 20",
	} {
		r := started(t)
		r.Commit(message, "v1.1.0")
		if got := newest(t, r); got != want {
			t.Errorf("%q\n got %s\nwant %s", message, got, want)
		}
	}
}

func TestWhatABotSaysOfAnUpdateIsNotOurs(t *testing.T) {
	r := started(t)
	r.Git("commit", "--quiet", "--allow-empty", "--author=renovate[bot] <bot@example.org>",
		"--message=chore(deps): update dependency clay to v2\n\nBREAKING CHANGE: Node 12 is gone")
	if got := newest(t, r); strings.Contains(got, "ACTION") || strings.Contains(got, "Node") {
		t.Error(got)
	}
}

func TestAMergedPRsCommits(t *testing.T) {
	for _, c := range []struct {
		subjects []string
		want     string
	}{
		{[]string{"fix: fix the door."}, "- bug [pr-9] [] [] | Fix the door"},
		{[]string{"Fix the kiln door"}, "- bug [pr-9] [] [] | Fix the door"},
		{[]string{"Oil both hinges"}, "- bug [pr-9] [] [] | Fix the door Oil both hinges"},
		{[]string{"Oil it", "feat!: open left"}, "- bug ACTION [pr-9] [] [] | Fix the door Oil it feat!: open left"},
		{[]string{"fix!: fix the door"}, "- bug ACTION [pr-9] [] [] | Fix the door fix!: fix the door"},
		{[]string{"Oil it", "feat!: open left", `Revert "feat!: open left"`}, "- bug [pr-9] [] [] | Fix the door Oil it"},
	} {
		r := started(t)
		merge(r, "Merge pull request #9\n\nFix the door", c.subjects...)
		if got := newest(t, r); got != c.want {
			t.Errorf("%q\n got %s\nwant %s", c.subjects, got, c.want)
		}
	}
}

func TestATitleThatWasCutShortIsWhole(t *testing.T) {
	r := started(t)
	merge(r, "Merge pull request #9\n\nFix the do…", "Fix the door")
	if got := newest(t, r); got != "- bug [pr-9] [] [] | Fix the door" {
		t.Error(got)
	}
}

func TestACommitAndItsRevertCancelOut(t *testing.T) {
	r := started(t)
	r.Write("export.go", "gone")
	r.Commit("feat!: drop the exporter (#20)")
	r.Git("revert", "--no-edit", "HEAD")
	const cancelled = `- other chore [pr-20] [] [] | Revert "feat!: drop the exporter (#20)"`
	if got := newest(t, r); got != cancelled {
		t.Error(got)
	}

	r.Git("revert", "--no-edit", "HEAD")
	if got := newest(t, r); !strings.HasSuffix(got, "\n- feature ACTION [pr-20] [] [] | drop the exporter") {
		t.Errorf("a revert that is reverted gives\n%s", got)
	}

	r.Git("tag", "v2.0.0")
	r.Commit("Revert \"feat!: drop the exporter\" (#21)\n\nReverts acme/kiln#20")
	if got := newest(t, r); strings.Contains(got, "chore") {
		t.Errorf("the revert of what an earlier release had gives\n%s", got)
	}

	r.Git("tag", "v3.0.0")
	merge(r, "Merge pull request #30\n\nAdd a lid", "Cut it", "feat!: fit it")
	merge(r, "Merge pull request #31\n\nRevert \"Add a lid\"",
		"Revert \"Add a lid\"\n\nThis reverts commit "+r.Git("rev-parse", "HEAD")+".")
	if got := newest(t, r); got != `- other chore [pr-31 pr-30] [] [] | Revert "Add a lid"` {
		t.Errorf("a reverted PR gives\n%s", got)
	}
}

func TestACherryPickIsTheSameChange(t *testing.T) {
	r := started(t)
	change := func(file, subject string) string {
		r.Write(file, subject)
		r.Commit(subject)
		return r.Git("rev-parse", "HEAD")
	}
	valve, door := change("valve.go", "Fix the valve"), change("door.go", "Fix the door")
	change("lid.go", "Fix the crash")
	change("pipe.go", "Fix a leak")
	oneOfTwo := change("tank.go", "Fix a leak")
	r.Git("tag", "v1.1.0")
	r.Git("switch", "--quiet", "--create", "old", "v1.0.0")
	change("shelf.go", "Fix the crash")
	r.Git("cherry-pick", "-x", oneOfTwo)
	r.Git("cherry-pick", door)
	r.Git("cherry-pick", "-x", valve)
	r.Git("commit", "--quiet", "--amend", "--message", "[1.0] Shut the valve\n\n(cherry picked from commit "+valve+")")
	r.Git("tag", "v1.0.1")

	releases := read(t, r.Dir)[0].Releases
	var same []string
	for _, a := range releases[0].Notes {
		for _, b := range releases[1].Notes {
			if a.Commit.Patch == b.Commit.Patch {
				same = append(same, a.Plain+" = "+b.Plain)
			}
		}
	}
	if got := strings.Join(same, "; "); got != "Fix the door = Fix the door; Fix the valve = [1.0] Shut the valve" {
		t.Error(got)
	}
}

func TestTheFilesOfACommitSayWhomItConcerns(t *testing.T) {
	const chore, docs, feature = "- other chore", "- documentation [", "- feature ["
	for names, want := range map[string]string{
		".github/workflows/ci.yml": chore, "tests/door.py": chore, "src/door_test.go": chore, "renovate.json": chore,
		"tests/Kiln.Specs/Door.cs": chore, "src/__tests__/door.js": chore, "src/test/java/Door.java": chore,
		"docs/timer.md": docs, "README.md tests/door.py": docs, "Sources/Kiln/Kiln.docc/Timer.md": docs,
		"src/timer.go tests/timer.go": feature, "src/latest/timer.go": feature, "src/docs/timer.go": feature,
	} {
		r := started(t)
		for name := range strings.FieldsSeq(names) {
			r.Write(name, "timer")
		}
		r.Commit("feat: add a timer")
		if got := newest(t, r); !strings.HasPrefix(got, want) {
			t.Errorf("%s gives %s", names, got)
		}
	}
}

func TestAProjectThatShipsWorkflowsHasFeatures(t *testing.T) {
	r := harness.NewRepository(t, "kiln")
	for i := range 20 {
		r.Write(".github/workflows/fire.yml", fmt.Sprint(i))
		r.Commit(fmt.Sprint("feat: add step ", i))
	}
	if got := newest(t, r); strings.Contains(got, "chore") {
		t.Error(got)
	}
}

func TestAFinalReleaseHasAllThatItsPrereleasesBrought(t *testing.T) {
	r := started(t)
	r.Commit("feat: add a timer", "v1.1.0-beta.1")
	r.Commit("fix: stop the timer", "v1.1.0-rc.1", "v1.1.0")
	expect(t, r.Dir, `
# kiln
## 1.1.0 2024-01-03 tag
- bug [] [] [] | stop the timer
- feature [] [] [] | add a timer
## 1.1.0-rc.1 2024-01-03 tag
- bug [] [] [] | stop the timer
## 1.1.0-beta.1 2024-01-02 tag
- feature [] [] [] | add a timer
## 1.0.0 2024-01-01 tag
- other [] [] [] | Start
`)
}

func TestATagsLinesForToolsAreNotText(t *testing.T) {
	r := started(t)
	r.Git("tag", "--annotate", "--message", "kiln 1.1.0 release\n\nmeta:team: pots\nmeta:release:Workflow+1: Bo", "1.1.0")
	if release := read(t, r.Dir)[0].Releases[0]; !release.Empty() || release.Time.Hour() != 12 {
		t.Errorf("at %v: %s", release.Time, newest(t, r))
	}
}

func TestAChartsOwnTagsAreAProjectOfTheirOwn(t *testing.T) {
	r := started(t)
	r.Write("deploy/chart/kiln/Chart.yaml", "name: kiln\n")
	r.Commit("Add a chart", "chart-v0.1.0")
	r.Commit("Add a timer", "v1.1.0")
	r.Commit("Ship the timer", "chart-v0.2.0")
	if projects := read(t, r.Dir); len(projects) != 2 || projects[1].ID != "kiln-chart" {
		t.Error(describe(projects))
	}
}

func TestAPartialCloneOfAMonorepoIsRead(t *testing.T) {
	r := harness.NewRepository(t, "kiln")
	r.Git("config", "uploadpack.allowFilter", "true")
	r.Write("packages/core/package.json", `{"name": "core"}`)
	r.Write("packages/cli/package.json", `{"name": "cli"}`)
	r.Commit("Start", "core@1.0.0", "cli@1.0.0")
	r.Write("packages/cli/a.js", "a")
	r.Commit("feat(cli): add a flag", "cli@1.1.0")
	r.Write("packages/core/a.js", "a")
	r.Commit("fix: cool slowly", "core@1.0.1")
	for filter, warns := range map[string]bool{"blob:none": false, "tree:0": true} {
		clone := filepath.Join(t.TempDir(), "kiln")
		r.Git("clone", "--quiet", "--filter="+filter, "file://"+filepath.ToSlash(r.Dir), clone)
		projects, findings, err := load(t, "git:"+clone)
		if err != nil || strings.Contains(fmt.Sprint(findings), "--refetch") != warns {
			t.Fatalf("%s gives %v and %v", filter, findings, err)
		}
		_, core, _ := strings.Cut(describe(projects), "# core\n")
		if _, want, _ := strings.Cut(describe(read(t, r.Dir)), "# core\n"); core != want {
			t.Errorf("%s gives\n%s\nwant\n%s", filter, core, want)
		}
		if warns {
			r.Git("-C", clone, "fetch", "--quiet", "--refetch", "--no-filter")
			if got := describe(read(t, clone)); got != describe(read(t, r.Dir)) {
				t.Errorf("after the remedy, it gives\n%s", got)
			}
		}
	}
}

func TestUpkeepIsFolded(t *testing.T) {
	subjects := map[string]bool{
		"Prepare release v1.2.0": true, "Bump soil from 1.0 to 1.1": true, "v1.2.0": true, "Version 1.7.3.": true,
		"Bump version to 1.4.21 on its branch": true,
		"wip":                                  true, "fixup! Add a lid": true,
		"Release the lock sooner": false, "Fix test mode leaking seeds": false, "Support soil 2.0": false,
	}
	r := harness.NewRepository(t, "kiln")
	for subject := range subjects {
		r.Commit(subject)
	}
	for note := range read(t, r.Dir)[0].Notes() {
		if want := subjects[note.Plain]; note.Chore != want {
			t.Errorf("%q is a chore: want %v", note.Plain, want)
		}
	}
}

func TestAFixupSaysNothingNew(t *testing.T) {
	r := started(t)
	r.Commit("Glaze the pots")
	r.Commit("fixup! fixup! Glaze the pots")
	r.Git("checkout", "--quiet", "-b", "door")
	r.Commit("fixup! Glaze the pots")
	r.Commit("Shut the door")
	r.Git("checkout", "--quiet", "-")
	r.Git("merge", "--quiet", "--no-ff", "door", "-m", "Merge pull request #7 from ann/door\n\nfixup! Glaze the pots")
	r.Git("tag", "v1.1.0")
	const want = "- other [pr-7] [ann] [] | Shut the door\n- other chore [] [] [] | fixup! fixup! Glaze the pots\n" +
		"- other [] [] [] | Glaze the pots"
	if got := newest(t, r); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
