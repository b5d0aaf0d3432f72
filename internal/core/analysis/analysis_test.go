package analysis

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/core/version"
)

// projectOf makes a project from lines of "version PR author text", newest release first.
func projectOf(lines ...string) *model.Project {
	project := &model.Project{ID: "p", Style: model.Kubernetes}
	for _, line := range lines {
		fields := strings.SplitN(line, " ", 4)
		if last := len(project.Releases) - 1; last < 0 || project.Releases[last].Version.String() != fields[0] {
			v, _ := version.Parse(fields[0], version.Semantic)
			project.Releases = append(project.Releases, &model.Release{Version: v})
		}
		release := project.Releases[len(project.Releases)-1]
		note := &model.Note{Text: model.Text{Plain: fields[3]}, Release: release}
		note.AddAuthor(model.Link{Label: fields[2]})
		for pr := range strings.SplitSeq(fields[1], ",") {
			note.AddLink(model.Link{Label: "#" + pr, Ref: "pr-" + pr})
		}
		release.Notes = append(release.Notes, note)
	}
	for i, release := range project.Releases {
		release.Order = len(project.Releases) - 1 - i
	}
	route.Assign(project)
	return project
}

func TestJoin(t *testing.T) {
	const leak = " a memory leak in the dock agent when a berth is drained"
	for _, c := range []struct{ name, newer, older, evidence string }{
		{"same PR", "1.2.0 100 a New words", "1.2.0-rc.0 100 a Other words entirely", "same-pr"},
		{"cherry-pick", "1.2.0 100 a Fixed" + leak + ".", "1.1.3 101 a Fix" + leak, "same-author-and-text"},
		{"picked by another", "1.2.0 100 a Fix" + leak, "1.1.3 140 b Fix" + leak, "same-text"},
		{"reworded", "1.2.0 100 a The dock agent no longer has a memory leak when a berth is drained",
			"1.1.3 101 a Fix" + leak, "similar-wording"},
		{"reworded long after", "1.2.0 9000 a The dock agent no longer has a memory leak when a berth is drained",
			"1.1.3 101 a Fix" + leak, ""},
		{"other version", "1.2.0 100 a Update the ledger store image to v3.5.4",
			"1.1.3 101 a Update the ledger store image to v3.5.5", ""},
		{"one more version", "1.2.0 100 a Build with Go 1.14.6 and tools for 1.13.14",
			"1.1.3 101 a Build with Go 1.13.14 and tools for 1.13.14", ""},
		{"other flag", "1.2.0 100 a The agent now honours --max-pods on restart",
			"1.1.3 101 a The agent now honours --max-tugs on restart", ""},
		{"same line", "1.1.4 100 a Fix" + leak, "1.1.3 101 a Fix" + leak, ""},
		{"nothing said", "1.2.0 100 a NONE", "1.1.3 101 a NONE", ""},
		{"promoted twice", "1.4.0 9000 a The tide gate graduates to beta and is on",
			"1.2.0 101 a The tide gate graduates to beta and is on", ""},
	} {
		project := projectOf(c.newer, c.older)
		Join(project)
		a, b := project.Releases[0].Notes[0], project.Releases[1].Notes[0]
		got := ""
		if a.Change == b.Change {
			got = string(ReasonFor(a, b))
		}
		if got != c.evidence {
			t.Errorf("%s: evidence %q, want %q", c.name, got, c.evidence)
		}
	}
}

func TestOnlyALaterVersionReplacesAnEarlierOne(t *testing.T) {
	for final, replaced := range map[string]int{"1.20.10": 1, "1.20.4": 0} {
		project := projectOf("1.2.0 100 a Harbor is now built with Go "+final,
			"1.2.0-rc.0 90 a Harbor is now built with Go 1.20.7")
		Join(project)
		if got := len(Replacements(project.Releases)); got != replaced {
			t.Errorf("Go %s replaces %d notes", final, got)
		}
	}
}

func TestOnePRDoesNotVouchForASummary(t *testing.T) {
	project := projectOf("1.2.0 100,200 a Tugs and pilots were reworked",
		"1.1.1 100 a Tugs were reworked", "1.1.0 1 a First")
	Join(project)
	Descend(project)
	upgrade, err := Diff(project, "1.1.1", "1.2.0")
	if err != nil || len(upgrade.Entries) != 1 || len(upgrade.Had) != 0 {
		t.Errorf("got %+v, %v", upgrade, err)
	}
}

// BenchmarkJoin shows that joining is near linear: compare ns/note between the sizes.
func BenchmarkJoin(b *testing.B) {
	for _, size := range []int{20_000, 200_000} {
		var lines []string
		for i := size; i > 0; i-- {
			fix := i/200*50 + i%50 // each fix is in four releases
			const line = "1.%d.1 %d user%d Fix the part%d of the agent when step%d is drained"
			lines = append(lines, fmt.Sprintf(line, i/50, i, fix%40, fix, fix%97))
		}
		project := projectOf(lines...)
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			for b.Loop() {
				Join(project)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*size), "ns/note")
		})
	}
}
