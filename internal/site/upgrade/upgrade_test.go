package upgrade_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/harness"
	"relnotes/internal/harness/nodetest"
	"relnotes/internal/harness/sample"
	"relnotes/internal/output/asset"
	"relnotes/internal/site/upgrade"
)

// question is an upgrade, with the command's answer as lines that the browser's code must arrive at too.
type question struct {
	From   string            `json:"from"`
	To     string            `json:"to"`
	Text   string            `json:"text"`
	Filter map[string]string `json:"filter"`
	Answer []string          `json:"answer"`
}

func describeMatch(match *affect.Match) string {
	if match == nil {
		return ""
	}
	var lines []string
	for _, at := range match.At {
		lines = append(lines, fmt.Sprint(at.Line))
	}
	return " names " + strings.Join(match.Names, ",") + " at " + strings.Join(lines, ",")
}

func describe(u *analysis.Upgrade, filter analysis.Filter) []string {
	lines := []string{}
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	for _, entry := range u.Entries {
		add("note %s replacing %d%s", entry.Note.URL, len(entry.Replaced), describeMatch(entry.Match))
	}
	for _, entry := range u.Prose {
		add("prose %s%s", entry.Note.Change.ID, describeMatch(entry.Match))
	}
	for _, entry := range u.Earlier {
		add("earlier %s falls %s%s", entry.Note.URL, entry.Due, describeMatch(entry.Match))
	}
	for _, event := range append(u.Events, u.EarlierEvents...) {
		add("event %s %s %s %s%s", event.Name, event.Kind, event.Type, event.Version, describeMatch(event.Match))
	}
	for _, entry := range u.Had {
		add("had %s in %s", entry.Note.URL, entry.Witness.Release.Version)
	}
	for _, lack := range u.Lacks {
		add("lacks %s %t", lack.Note.URL, lack.Arrives != nil)
	}
	for _, move := range u.Moves {
		add("move %s %s %s", move.Module, move.From, move.To)
	}
	for _, guide := range u.Guides {
		add("guide %s", guide.URL)
	}
	for _, major := range u.SilentMajors {
		add("silent %s", major)
	}
	for _, advisory := range u.Advisories {
		add("advisory %s %s %s", advisory.ID, advisory.Status, advisory.Fix)
	}
	filtered := u.Filtered(filter)
	for _, entry := range slices.Concat(filtered.Entries, filtered.Prose) {
		add("passes %s", entry.Note.Change.ID)
	}
	for _, caveat := range u.Unchecked {
		if caveat.Reason == analysis.PartialObjects || caveat.Reason == analysis.EmptyFiles {
			caveat.Names = nil // these name files, which a pasted text has none of
		}
		add("unchecked %s %s", caveat.Reason, strings.Join(caveat.Names, ","))
	}
	return lines
}

// filters holds each filter as the page's address and as the command has it. The questions take them in turn.
var filters = []struct {
	page    map[string]string
	command analysis.Filter
}{
	{map[string]string{}, analysis.Filter{}},
	{map[string]string{"prereleases": "no"}, analysis.Filter{NoPrereleases: true}},
	{map[string]string{"group": "node"}, analysis.Filter{Groups: []string{"node"}}},
	{map[string]string{"label": "area/pears"}, analysis.Filter{Labels: []string{"area/pears"}}},
	{map[string]string{"has": "kep"}, analysis.Filter{Has: []string{"kep"}}},
}

func dataOf(project *model.Project) asset.Files {
	files := asset.Files{}
	upgrade.Put(asset.NewLedger(files.Sink()), project, func(*model.Prose) string { return "" })
	return files
}

// agree has the browser's code answer each range for each text, from the data that a site would have.
func agree(t *testing.T, project *model.Project, ranges [][2]string, texts ...string) {
	var questions []question
	for _, versions := range ranges {
		for _, text := range texts {
			files := []affect.File{{Text: text}}
			if text == "" {
				files = nil
			}
			u, err := analysis.Diff(project, versions[0], versions[1], files...)
			if err != nil {
				t.Fatal(err)
			}
			filter := filters[len(questions)%len(filters)]
			answer := describe(u, filter.command)
			questions = append(questions, question{versions[0], versions[1], text, filter.page, answer})
		}
	}
	scripts := map[string]string{}
	for name, content := range dataOf(project) {
		scripts[filepath.Base(name)] = string(content)
	}
	encoded, err := json.Marshal(map[string]any{"scripts": scripts, "questions": questions})
	path := filepath.Join(t.TempDir(), "questions.json")
	if err != nil || os.WriteFile(path, encoded, 0o600) != nil {
		t.Fatal("cannot write the questions", err)
	}
	nodetest.Run(t, "../frontend/test/upgrade/agree.test.ts", "QUESTIONS="+path)
}

func everyRange(project *model.Project) [][2]string {
	var ranges [][2]string
	releases := analysis.Versioned(project)
	for i, from := range releases {
		for _, to := range releases[i:] {
			ranges = append(ranges, [2]string{from.Version.String(), to.Version.String()})
		}
	}
	return ranges
}

func TestTheBrowserAgreesWithTheCommand(t *testing.T) {
	manifests := sample.Text(t, sample.Path("manifests.yaml"))
	for _, project := range []*model.Project{sample.Harbor(t, true), sample.Harbor(t, false), sample.Orchard(t)} {
		ranges := append(everyRange(project), [2]string{"v1.0.0-eks-1", "latest"})
		agree(t, project, ranges, "", manifests, "prune_depth = 3", "just some words")
	}
}

func TestTheBrowserAgreesOnSkippedVersionsMajorsAndAdvisories(t *testing.T) {
	project := sample.FromText(t, `## Unreleased
- Lock the shed (#9)
## 3.0.0 - 2024-06-01
- Label the pears (#8)
## 2.1.0 - 2024-05-01
- Sort the pears (#7)
## 2.0.0 - 2024-04-01
- **Breaking:** Move the ledger. See the [migration guide](https://example.org/two) (#6)
## 2.0.0-rc.1 - 2024-03-01
- Weigh the pears (#5)
## 1.1.1 - 2024-04-09
- Mend the ladder (#4)
## 1.1.0 - 2024-02-01
- Count the pears (#3)
## 0.2.0 - 2024-01-01
- Plant the pears (#1)`)
	project.Releases[2].Notes[0].Labels = []string{"area/pears", "documentation/kep"}
	project.Releases[1].Merged = []*model.Release{project.Releases[5]}
	project.Records = []*model.Record{
		{ID: "OSV-1", Ranges: []model.Range{{End: "1.1.4", EndsBy: model.Fixed}, {Introduced: "2.0.2"}}},
		{ID: "OSV-2", Ranges: []model.Range{{Introduced: "1.1.0", End: "2.0.0", EndsBy: model.LastAffected}}},
		{ID: "OSV-3", Versions: []string{"2.1.0"}},
		{ID: "OSV-4"},
	}
	versions := strings.Fields("0.1.5 0.2.0 0.3.1 1.0.0 1.1.0 1.1.1 1.1.3 1.1.9 1.4 2.0.0-rc.1 2.0.0 2.0.1 2.0.7 " +
		"2.1.0 2.1.1 3.0.0 Unreleased")
	var ranges [][2]string
	for i, from := range versions {
		for _, to := range versions[i:] {
			ranges = append(ranges, [2]string{from, to})
		}
	}
	agree(t, project, ranges, "")
}

func TestManyAdvisoriesInOneNoteCostLinearly(t *testing.T) {
	sizeFor := func(count int) (size int) {
		changelog := "## 1.0.1\n- Mend these:\n"
		for i := range count {
			changelog += fmt.Sprintf("  CVE-2099-%d lets a stranger into the shed.\n", 10000+i)
		}
		project := sample.FromText(t, changelog+"## 1.0.0\n- First")
		for _, content := range dataOf(project) {
			size += len(content)
		}
		for _, cve := range analysis.CVEs(project) {
			size += len(cve.Summary)
			if !strings.Contains(cve.Summary, cve.ID) {
				t.Fatalf("%s has the summary %q", cve.ID, cve.Summary)
			}
		}
		return size
	}
	if few, many := sizeFor(100), sizeFor(1000); many > 11*few {
		t.Errorf("ten times the advisories take %d bytes, against %d", many, few)
	}
}

func TestTheDataHoldsNoTextOfANote(t *testing.T) {
	for name, content := range dataOf(sample.FromText(t, "## 1.1.0\n- Count every pear (#3)\n## 1.0.0\n- First")) {
		if strings.Contains(string(content), "every pear") {
			t.Errorf("%s repeats a note", name)
		}
	}
}

func TestCorpusTheBrowserAgreesWithTheCommand(t *testing.T) {
	dir, _ := harness.Corpus(t)
	tables := filepath.Join(dir, "lifecycle")
	project := sample.Load(t, "kubernetes", filepath.Join(dir, "kubernetes"),
		filepath.Join(tables, "versions.yaml"), filepath.Join(tables, "versioned_feature_list.yaml"))
	const text = "kubelet --container-runtime=remote --feature-gates=CSIInlineVolume=true,WatchList=true\n---\n" +
		"apiVersion: policy/v1beta1\nkind: PodSecurityPolicy\n---\napiVersion: extensions/v1beta1\nkind: Ingress\n" +
		"metadata: {annotations: {seccomp.security.alpha.kubernetes.io/pod: a}}\n" +
		"spec: {flocker: {}, image: k8s.gcr.io/a}"
	agree(t, project, [][2]string{
		{"1.24.9", "1.27.3"}, {"1.28.0", "1.32.2"}, {"1.24.15", "1.25.0"}, {"1.27.0-rc.0", "1.27.2"},
		{"1.9.3", "1.12.0"}, {"1.19.16", "1.22.0"},
	}, text)
	changesets := sample.Load(t, "changesets", filepath.Join(dir, "wild", "changesets.md"))
	agree(t, changesets, [][2]string{{"2.0.0", "latest"}, {"3.0.0-next.2", "3.0.0"}}, "changeset --since-master")
}

func TestAnActionKeepsTheNameThatItWasTickedOffUnder(t *testing.T) {
	project := sample.FromText(t, "## 2.0.0\n### Breaking changes\n- Move the ledger (#31)\n## 1.0.0\n- First")
	note := project.Releases[0].Notes[0]
	note.Aliases = []string{"note-0123456789"} // as if it had once been named after its text
	for _, content := range dataOf(project) {
		if strings.Contains(string(content), `"former":["`+note.Aliases[0]+`"`) {
			return
		}
	}
	t.Errorf("no file gives %s as a former name", note.Aliases[0])
}
