package analysis_test

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/harness"
	"relnotes/internal/harness/sample"
)

const deployment = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {app.kubernetes.io/name: web}}
spec:
  replicas: 3
  template:
    spec:
      serviceAccountName: web
      containers:
      - image: nginx:1.25
        imagePullPolicy: IfNotPresent
        args: [--config=/etc/web.yaml, --dry-run, --metrics-bind-address=:80]
        ports: [{containerPort: 80}]`

func TestCorpusUpgrades(t *testing.T) {
	dir, _ := harness.Corpus(t)
	tables := filepath.Join(dir, "lifecycle")
	project := sample.Load(t, "kubernetes", filepath.Join(dir, "kubernetes"),
		filepath.Join(tables, "versions.yaml"), filepath.Join(tables, "versioned_feature_list.yaml"))
	for text, want := range map[string]string{
		"kind: PodSecurityPolicy":                  "pr-109798 podsecuritypolicy-is-removed",
		"storage.k8s.io/v1beta1":                   "pr-116523",
		"--deleting-pods-qps":                      "pr-109612",
		"volumes:\n- flocker: {}":                  "pr-111618",
		"image: k8s.gcr.io/pause:3.2":              "pr-109938",
		"--feature-gates=EphemeralContainers=true": "pr-114410 pr-111402",
	} {
		if got := matched(diff(t, project, "1.24.9", "1.27.3", text)); !strings.HasPrefix(got, want) {
			t.Errorf("%q: got %s, want %s first", text, got, want)
		}
	}
	if got := matched(diff(t, project, "1.24.9", "1.27.3", deployment)); got != "" {
		t.Errorf("a plain Deployment raises %s", got)
	}
	for _, c := range [][3]string{{"1.25.5", "1.26.6", "pr-112341"}, {"1.31.5", "1.32.2", "pr-128053"}} {
		isIt := func(entry analysis.Entry) bool { return entry.Note.ID == c[2] }
		if !slices.ContainsFunc(diff(t, project, c[0], c[1]).Entries, isIt) {
			t.Errorf("%s landed again after %s, and is not listed", c[2], c[0])
		}
	}
	countFindings(t, project)
}

// countFindings checks a file for each removed API and each changed default, across the release that makes the change.
func countFindings(t *testing.T, project *model.Project) {
	filesByLine := map[string][]affect.File{}
	for _, event := range project.Lifecycle.Events {
		file := affect.File{Name: "api " + event.Name + " " + event.Kind}
		switch event.Type {
		case model.EventRemoved:
			file.Text = "apiVersion: " + event.Name + "\nkind: " + event.Kind + "\nmetadata: {name: a}"
		case model.EventDefaultOn, model.EventDefaultOff:
			file = affect.File{Name: "gate " + event.Name, Text: "--feature-gates=" + event.Name + "=true"}
		default:
			continue
		}
		filesByLine[event.Version.Line()] = append(filesByLine[event.Version.Line()], file)
	}
	all, byTables, byNotes := map[string]int{}, map[string]int{}, map[string]int{}
	for line, files := range filesByLine {
		to, err := analysis.FindRelease(project, line)
		if err != nil {
			continue // the corpus lacks this release
		}
		from := to
		for from.Parent != nil && from.Version.Line() == line {
			from = from.Parent
		}
		u, err := analysis.Diff(project, from.Version.String(), line, files...)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range files {
			sort, _, _ := strings.Cut(file.Name, " ")
			all[sort]++
			if slices.ContainsFunc(u.Events, func(event analysis.Event) bool { return isAt(event.Match, file) }) {
				byTables[sort]++
			}
			entries := slices.Concat(u.Entries, u.Prose)
			if sort == "api" {
				entries = append(entries, u.Earlier...)
			}
			if slices.ContainsFunc(entries, func(entry analysis.Entry) bool { return isAt(entry.Match, file) }) {
				byNotes[sort]++
			}
		}
	}
	t.Logf("of %v, the tables find %v and the changelogs alone %v", all, byTables, byNotes)
	if all["api"] == 0 || !maps.Equal(byTables, all) || byNotes["api"]*5 < all["api"]*4 {
		t.Fail()
	}
}

func isAt(match *affect.Match, file affect.File) bool {
	return match != nil && slices.ContainsFunc(match.At, func(at affect.Place) bool { return at.File == file.Name })
}
