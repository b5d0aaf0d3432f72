package upgrade_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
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
	From   string   `json:"from"`
	To     string   `json:"to"`
	Text   string   `json:"text"`
	Answer []string `json:"answer"`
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

func describe(u *analysis.Upgrade) []string {
	var lines []string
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
	for _, caveat := range u.Unchecked {
		if caveat.Reason == analysis.PartialObjects || caveat.Reason == analysis.EmptyFiles {
			caveat.Names = nil // these name files, which a pasted text has none of
		}
		add("unchecked %s %s", caveat.Reason, strings.Join(caveat.Names, ","))
	}
	return lines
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
			questions = append(questions, question{versions[0], versions[1], text, describe(u)})
		}
	}
	files := asset.Files{}
	upgrade.Put(asset.NewLedger(files.Sink()), project, upgrade.Markup{
		Note:  func(note *model.Note) string { return note.URL },
		Prose: func(*model.Prose) string { return "" },
	})
	scripts := map[string]string{}
	for name, content := range files {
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
	files := asset.Files{}
	upgrade.Put(asset.NewLedger(files.Sink()), project, upgrade.Markup{Note: func(*model.Note) string { return "" }})
	for _, content := range files {
		if strings.Contains(string(content), `"former":["`+note.Aliases[0]+`"`) {
			return
		}
	}
	t.Errorf("no file gives %s as a former name", note.Aliases[0])
}
