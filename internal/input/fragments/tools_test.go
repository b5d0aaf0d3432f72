package fragments_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/harness"
)

// These tests hold what is read against what each tool itself makes of the same files.

func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	command := exec.Command(program, args...)
	command.Dir = dir
	var complaint strings.Builder
	command.Stderr = &complaint
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", program, err, output, &complaint)
	}
	return string(output)
}

// list gives a line for each note that keep is true of, in a fixed order.
func list(
	projects []*model.Project, keep func(*model.Release) bool, line func(*model.Project, *model.Note) string,
) []string {
	var lines []string
	for _, project := range projects {
		for note := range project.Notes() {
			if keep(note.Release) {
				lines = append(lines, line(project, note))
			}
		}
	}
	return slices.Sorted(slices.Values(lines))
}

func agree(t *testing.T, got, want []string) {
	t.Helper()
	slices.Sort(want)
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("got\n%s\nthe tool has\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func isWaiting(release *model.Release) bool { return release.Waiting }

func TestAgainstTowncrier(t *testing.T) {
	towncrier := harness.NeedProgram(t, "towncrier")
	for _, name := range []string{"towncrier.txtar", "towncrier-sections.txtar"} {
		r, _ := unpack(t, name)
		draft := run(t, r.Dir, towncrier, "build", "--draft", "--version=2.0.0", "--name=kiln")
		var want []string
		heading := ""
		for _, block := range regexp.MustCompile(`(?m)^(.+)\n[-~]{3,}$|^- (.+)`).FindAllStringSubmatch(draft, -1) {
			if block[1] != "" {
				heading = block[1]
				continue
			}
			issues := regexp.MustCompile(`#\d+`).FindAllString(block[2], -1)
			text := regexp.MustCompile(` \(#.*\)$`).ReplaceAllString(block[2], "")
			want = append(want, fmt.Sprint(heading, ": ", strings.ReplaceAll(text, "``", "`"), issues))
		}
		projects, _ := load(t, r.Dir, true)
		agree(t, list(projects, isWaiting, func(_ *model.Project, note *model.Note) string {
			var issues []string
			for _, link := range note.Links {
				issues = append(issues, link.Label)
			}
			return fmt.Sprint(note.Section, ": ", note.Markdown, issues)
		}), want)
	}
}

func TestAgainstChangesets(t *testing.T) {
	node := harness.NeedProgram(t, "node")
	program, _ := filepath.Abs("../../../node_modules/@changesets/cli/bin.js")
	_, err := os.Stat(program)
	harness.Need(t, err == nil, "npm ci")
	r, _ := unpack(t, "changesets.txtar")
	r.Commit("Start")
	run(t, r.Dir, node, program, "status", "--output=status.json")
	var status struct {
		Changesets []struct {
			Summary  string
			Releases []struct{ Name, Type string }
		}
	}
	data, _ := os.ReadFile(filepath.Join(r.Dir, "status.json"))
	if err := json.Unmarshal(data, &status); err != nil {
		t.Fatal(err)
	}
	firstLine := func(text string) string { return strings.Split(text, "\n")[0] }
	var want []string
	for _, changeset := range status.Changesets {
		for _, release := range changeset.Releases {
			if release.Type != "none" {
				want = append(want, release.Name+" "+release.Type+" changes: "+firstLine(changeset.Summary))
			}
		}
	}
	projects, _ := load(t, r.Dir, true)
	agree(t, list(projects, isWaiting, func(project *model.Project, note *model.Note) string {
		return project.Name + " " + strings.ToLower(note.Section) + ": " + firstLine(note.Markdown)
	}), want)
}

// growNotes makes a history in which notes are added, reworded, renamed, deleted and merged from side branches.
func growNotes(r *harness.Repository, random *rand.Rand) {
	var names []string
	write := func(name string, step int) {
		section := []string{"features", "fixes", "upgrade", "other"}[random.IntN(4)]
		r.Write(name, fmt.Sprintf("---\n%s:\n  - |\n    Step %d.\n", section, step))
	}
	minor, isCandidate := 0, false
	for step := range 24 {
		name, deed := fmt.Sprintf("releasenotes/notes/step-%016x.yaml", step), random.IntN(8)
		switch old := random.IntN(len(names) + 1); {
		case old == len(names) || deed > 3:
			write(name, step)
			names = append(names, name)
		case deed == 0:
			write(names[old], step)
		case deed == 1:
			renamed := strings.Replace(names[old], "step", "big-step", 1)
			r.Git("mv", names[old], renamed)
			names[old] = renamed
		case deed == 2:
			r.Git("rm", "--quiet", names[old])
			names = slices.Delete(names, old, old+1)
		default:
			r.Git("switch", "--quiet", "--force-create", "side", "HEAD~")
			write(name, step)
			r.Commit("Work aside")
			r.Git("switch", "--quiet", "main")
			r.Git("merge", "--quiet", "--no-ff", "--no-edit", "side")
		}
		r.Commit("Work")
		switch {
		case step%4 != 1 || step > 20:
		case !isCandidate && random.IntN(2) == 0 && step < 16:
			r.Git("tag", fmt.Sprintf("1.%d.0.0rc1", minor))
			isCandidate = true
		default:
			r.Git("tag", fmt.Sprintf("1.%d.0", minor))
			minor, isCandidate = minor+1, false
		}
	}
}

func TestAgainstReno(t *testing.T) {
	reno := harness.NeedProgram(t, "reno")
	for seed := range uint64(3) {
		r := harness.NewRepository(t, "kiln")
		r.Write("reno.yaml", "unreleased_version_title: Unreleased\n")
		r.Commit("Start")
		growNotes(r, rand.New(rand.NewPCG(seed, 1)))
		var want []string
		version, heading := "", ""
		report := run(t, r.Dir, reno, "-q", "report", "--no-show-source")
		for _, block := range regexp.MustCompile(`(?m)^(.+)\n=+$|^(.+)\n-+$|^- (.+)`).FindAllStringSubmatch(report, -1) {
			switch {
			case block[1] != "":
				version = block[1]
			case block[2] != "":
				heading = block[2]
			default:
				want = append(want, version+" "+heading+": "+block[3])
			}
		}
		projects, _ := load(t, r.Dir, true)
		isFinal := func(release *model.Release) bool { return !release.FromCommits && !release.Version.Prerelease() }
		agree(t, list(projects, isFinal, func(_ *model.Project, note *model.Note) string {
			return note.Release.Version.String() + " " + note.Section + ": " + note.Plain
		}), want)
	}
}

func TestRenosNoteIsInOneReleaseOfEachBranch(t *testing.T) {
	const note = "releasenotes/notes/valve-0123456789abcdef.yaml"
	r := harness.NewRepository(t, "kiln")
	r.Commit("Fire the first pot", "1.0.0")
	r.Commit("Work that both branches have", "fork")
	r.Write(note, "fixes: The valve shuts.\n")
	r.Commit("Mend", "1.1.0")
	r.Git("switch", "--quiet", "--create", "stable", "fork")
	r.Write(note, "fixes: The old valve shuts.\n")
	r.Commit("Mend", "1.0.1")
	r.Commit("Tidy the shelf", "1.0.2")
	r.Git("switch", "--quiet", "main")
	r.Write("releasenotes/notes/lid-1123456789abcdef.yaml", "features: A lid, which is not out yet.\n")
	projects, _ := load(t, r.Dir, false)
	agree(t, list(projects, func(*model.Release) bool { return true }, func(_ *model.Project, note *model.Note) string {
		return note.Release.Version.String() + " " + note.Plain
	}), []string{"1.0.0 Fire the first pot", "1.0.1 The old valve shuts.", "1.0.2 Tidy the shelf", "1.1.0 The valve shuts."})
}

func TestRenosNotesInAPartialClone(t *testing.T) {
	r := harness.NewRepository(t, "kiln")
	r.Git("config", "uploadpack.allowFilter", "true")
	r.Write("releasenotes/notes/lid-0123456789abcdef.yaml", "features: A lid.\n")
	r.Commit("Start", "1.0.0")
	r.Git("switch", "--quiet", "--create", "stable")
	r.Write("releasenotes/notes/valve-1123456789abcdef.yaml", "fixes: The valve shuts.\n")
	r.Commit("Mend", "1.0.1")
	r.Git("switch", "--quiet", "main")
	for _, filter := range []string{"blob:none", "tree:0"} {
		clone := filepath.Join(t.TempDir(), "kiln")
		r.Git("clone", "--quiet", "--filter="+filter, "file://"+filepath.ToSlash(r.Dir), clone)
		if projects, findings := load(t, clone, false); !strings.Contains(fmt.Sprint(findings), "--refetch") {
			t.Errorf("%s gives %d releases and %v", filter, len(projects[0].Releases), findings)
		}
	}
}
