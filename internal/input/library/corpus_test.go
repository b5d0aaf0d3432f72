package library

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/harness"
)

var (
	corpusOnce     sync.Once
	corpusProjects []*model.Project
)

func corpus(t *testing.T) (dir string, kubernetes, kotlin, golang *model.Project) {
	dir, sources := harness.Corpus(t)
	corpusOnce.Do(func() { corpusProjects, _ = loadPaths(t, sources...) })
	if len(corpusProjects) != 3 {
		t.Fatalf("the corpus gave %d projects", len(corpusProjects))
	}
	return dir, corpusProjects[0], corpusProjects[1], corpusProjects[2]
}

func readFile(t *testing.T, parts ...string) string {
	content, err := os.ReadFile(filepath.Join(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func rows(t *testing.T, dir, name string) (table [][]string) {
	for _, line := range strings.Split(strings.TrimRight(readFile(t, dir, "..", "expected", name), "\n"), "\n")[1:] {
		table = append(table, strings.Split(line, "\t"))
	}
	return table
}

func notesByRef(project *model.Project) map[string][]*model.Note {
	notes := map[string][]*model.Note{}
	for note := range project.Notes() {
		for _, ref := range note.Refs {
			notes[ref] = append(notes[ref], note)
			notes[note.Release.Version.String()+" "+ref] = append(notes[note.Release.Version.String()+" "+ref], note)
		}
	}
	return notes
}

func TestCorpusHasEveryExpectedNote(t *testing.T) {
	dir, kubernetes, kotlin, _ := corpus(t)
	if len(kubernetes.Releases) != 554 {
		t.Errorf("Kubernetes has %d releases", len(kubernetes.Releases))
	}
	notes := notesByRef(kubernetes)
	for _, row := range rows(t, dir, "kubernetes.tsv") {
		found := notes[row[0]+" pr-"+row[1]]
		have := []string{""}
		for _, note := range found {
			have = slices.Concat(have, note.AuthorNames(), note.GroupSlugs())
		}
		if len(found) == 0 ||
			slices.ContainsFunc(
				strings.Split(row[2]+","+row[3], ","),
				func(name string) bool { return !slices.Contains(have, name) },
			) {
			t.Errorf("%q: found %d notes with %q", row, len(found), have)
		}
	}
	notes = notesByRef(kotlin)
	for _, row := range rows(t, dir, "kotlin.tsv") {
		if notes[row[0]+" kt-"+row[1]] == nil {
			t.Errorf("%q has no note", row)
		}
	}
}

func TestEveryGoSymbolStartsInTheFirstListThatHasIt(t *testing.T) {
	_, _, _, golang := corpus(t)
	notes := notesByRef(golang)
	declared := regexp.MustCompile(
		`(?m)^pkg ([^ ,]+)[^,]*, (?:(?:func|var|const|type) |method \(\*?(\w+)[^)]*\) )(\w+)`,
	)
	seen := map[string]bool{}
	for _, release := range slices.Backward(golang.Releases) {
		for _, match := range declared.FindAllStringSubmatch(readFile(t, release.Source.File.Path), -1) {
			ref := match[1] + "." + strings.TrimPrefix(match[2]+"."+match[3], ".")
			if own := notes[ref]; !seen[ref] && (len(own) == 0 || own[len(own)-1].Release != release) {
				t.Errorf("%s does not start in %s", ref, release.Version)
			}
			seen[ref] = true
		}
	}
	if len(notes["net/http.StatusOK"]) != 1 || len(seen) < 10_000 {
		t.Errorf("StatusOK has %d notes, among %d symbols", len(notes["net/http.StatusOK"]), len(seen))
	}
}

// shipped returns the versions of the change that has a ref.
func shipped(notes map[string][]*model.Note, ref string) string {
	var versions []string
	for _, note := range notes[ref][0].Change.Notes {
		versions = append(versions, note.Release.Version.String())
	}
	return strings.Join(slices.Compact(versions), " ")
}

func diff(t *testing.T, project *model.Project, from, to string) (upgrade *analysis.Upgrade, actions int) {
	upgrade, err := analysis.Diff(project, from, to)
	if err != nil {
		t.Fatal(err)
	}
	return upgrade, slices.IndexFunc(
		upgrade.Entries,
		func(entry analysis.Entry) bool { return !entry.Note.ActionRequired },
	)
}

func ofSIGNode(project *model.Project, name string, inherited bool) (ids []string) {
	release, _ := analysis.FindRelease(project, name)
	for _, note := range release.Notes {
		if slices.ContainsFunc(
			note.Groups,
			func(g model.GroupName) bool { return g.Slug == "node" && (inherited || !g.Inherited) },
		) {
			ids = append(ids, note.ID)
		}
	}
	return ids
}

// TestAnswers holds the questions of expected/answers.md. The timelines are the browser's, and are tested there.
func TestAnswers(t *testing.T) {
	dir, kubernetes, kotlin, golang := corpus(t)
	notes := notesByRef(kubernetes)
	upgrade, actions := diff(t, kubernetes, "1.24.9", "1.27.3")
	var finals, had, fixes, platforms []string
	for _, release := range upgrade.Releases {
		if !release.Version.Prerelease() {
			finals = append(finals, release.Version.String())
		}
	}
	for _, entry := range upgrade.Had {
		if slices.Contains([]string{"pr-110721", "pr-109624", "pr-112607", "pr-110033"}, entry.Note.ID) {
			had = append(had, entry.Note.ID+"="+entry.Witness.ID)
		}
	}
	cves := analysis.CVEs(kubernetes)
	asked := slices.IndexFunc(cves, func(cve *analysis.CVE) bool { return cve.ID == "CVE-2023-2728" })
	for _, fix := range cves[asked].Fixes {
		fixes = append(fixes, fix.Version.String())
	}
	symbols := notesByRef(golang)
	for _, note := range slices.Backward(symbols["syscall.NOTE_TRACK"]) {
		if v := note.Release.Version.String(); slices.Contains([]string{"1.0", "1.13", "1.14", "1.16"}, v) {
			platforms = append(platforms, v+":"+strings.Join(note.Symbol.Platforms, ","))
		}
	}
	gap, _ := diff(t, kubernetes, "1.28.0", "1.31.1")
	merged, _ := loadPaths(
		t,
		filepath.Join(dir, "kubernetes"),
		filepath.Join(dir, "kubernetes-json"),
		filepath.Join(dir, "kubernetes-drafts"),
	)
	_, actionsWithJSON := diff(t, merged[0], "1.24.9", "1.27.3")
	alone, _ := loadPaths(t, filepath.Join(dir, "kubernetes-json"))
	slices.Sort(had)
	sorted := symbols["slices.SortedFunc"][0]
	isAction := func(ref string) bool { return notes[ref][0].ActionRequired }
	for _, c := range [][2]string{
		{shipped(notes, "pr-101093"), "1.18.19 1.19.11 1.20.7 1.21.1 1.22.0-alpha.1 1.22.0"},
		{strconv.FormatBool(notes["pr-111723"][0].Change == notes["pr-111722"][0].Change &&
			notes["pr-111722"][0].Change == notes["1.25.0 pr-111721"][0].Change), "true"},
		{strings.Join(finals, " "), "1.27.3 1.27.2 1.27.1 1.27.0 1.26.0 1.25.0"},
		// The headings give 14 and 21. The first two of these say themselves that they break, the third that it does not.
		{fmt.Sprint(isAction("pr-116598"), isAction("pr-116546"), isAction("pr-110333")), "true true false"},
		{strconv.Itoa(actions), "15"},
		{strconv.Itoa(actionsWithJSON), "22"},
		{strconv.Itoa((len(upgrade.Had) + 5) / 10 * 10), "40"},
		{strings.Join(had, " "), "pr-109624=pr-110484 pr-110721=pr-110721 pr-112607=pr-112920"},
		{strconv.FormatBool(notes["pr-110033"][0].Change == notes["pr-113099"][0].Change), "false"},
		{gap.Warnings[0], "1.29 and 1.30 are missing from the sources, so this list is incomplete"},
		{strings.Join(fixes, " "), "1.24.15 1.25.11 1.26.6 1.27.3"},
		{strings.Join(ofSIGNode(kubernetes, "1.27.3", true), " "), "pr-118553 pr-118219"},
		{strconv.Itoa(len(ofSIGNode(kubernetes, "1.25.0", false))), "12"},
		// answers.md says 53, but the rows of kubernetes.tsv add up to 55
		{strconv.Itoa(len(ofSIGNode(kubernetes, "1.25.0", true))), "55"},
		// 57 with #105126, which is marked do_not_publish
		{strconv.Itoa(len(ofSIGNode(alone[0], "1.25.0", false))), "56"},
		{sorted.Release.Version.String() + " " + sorted.Links[1].Label, "1.23 proposal #61899"},
		{strings.Join(platforms, " "),
			"1.0:darwin-386,darwin-amd64,freebsd-386,freebsd-amd64 " +
				"1.13:netbsd-arm64 1.14:freebsd-arm64 1.16:darwin-arm64"},
		{shipped(notesByRef(kotlin), "kt-49798"), "1.5.32 1.6.10"},
		{shipped(notesByRef(kotlin), "kt-18"), "1.1-M02"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestSameTextCherryPicksAreJoined(t *testing.T) {
	_, kubernetes, _, _ := corpus(t)
	alike := map[string][]*model.Note{}
	pairs, joined := 0, 0
	for note := range kubernetes.Notes() {
		if len(note.Authors) == 0 || len(note.Refs) == 0 || note.Blank() {
			continue
		}
		key := note.Authors[0].Label + " " + note.Plain
		if slices.ContainsFunc(alike[key], func(other *model.Note) bool { return other.Refs[0] == note.Refs[0] }) {
			continue
		}
		for _, other := range alike[key] {
			if other.Release.Version.Line() != note.Release.Version.Line() {
				pairs++
				if other.Change == note.Change {
					joined++
				}
			}
		}
		alike[key] = append(alike[key], note)
	}
	t.Logf("%d of %d pairs are joined", joined, pairs)
	if pairs < 1000 || joined*100 < pairs*98 {
		t.Fail()
	}
}

func TestWild(t *testing.T) {
	dir, _ := harness.Corpus(t)
	for _, row := range rows(t, dir, "wild.tsv") {
		projects, _ := loadPaths(t, filepath.Join(dir, "wild", row[0]))
		releases := slices.DeleteFunc(
			projects[0].Releases,
			func(r *model.Release) bool { return version.Compare(r.Version, version.Unreleased) == 0 },
		)
		got := []string{
			row[0],
			strconv.Itoa(len(releases)),
			releases[0].Version.String(),
			releases[0].Date,
			releases[len(releases)-1].Version.String(),
		}
		if !slices.Equal(got, row[:5]) {
			t.Errorf("got %q, want %q", got, row[:5])
		}
	}
}

func TestSharedCases(t *testing.T) {
	dir, _ := harness.Corpus(t)
	type release struct {
		Version, Date string
		Notes         int
	}
	var expected map[string]struct {
		Releases []release
		Text     []string
	}
	if err := json.Unmarshal(
		[]byte(readFile(t, dir, "..", "cases", "expected.json")),
		&expected,
	); err != nil ||
		len(expected) == 0 {
		t.Fatal("cannot read the cases", err)
	}
	for name, want := range expected {
		projects, _ := loadPaths(t, filepath.Join(dir, "..", "cases", name))
		var got []release
		for _, r := range projects[0].Releases {
			got = append(got, release{r.Version.String(), r.Date, len(r.Notes)})
		}
		shown := describe(projects)
		if !slices.Equal(got, want.Releases) ||
			slices.ContainsFunc(want.Text, func(text string) bool { return !strings.Contains(shown, text) }) {
			t.Errorf("%s gave:\n%s", name, shown)
		}
	}
}
