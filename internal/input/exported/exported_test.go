package exported_test

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/harness"
	"relnotes/internal/harness/sample"
	"relnotes/internal/input/exported"
	"relnotes/internal/input/library"
	"relnotes/internal/input/source"
	"relnotes/internal/output/asset"
	"relnotes/internal/output/export"
)

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, name string, span *exported.Range) ([]*model.Project, error) {
	projects, _, err := library.Load(t.Context(), library.Request{Locations: []source.Location{{Source: name}}, Range: span})
	return projects, err
}

func jsonOf(t *testing.T, projects ...*model.Project) string {
	var out strings.Builder
	ok(t, export.Projects(&out, projects))
	return out.String()
}

func saved(t *testing.T, text string) string {
	name := filepath.Join(t.TempDir(), "notes.json")
	harness.WriteFile(t, name, text)
	return name
}

func diffOf(t *testing.T, project *model.Project, from, to string, files ...affect.File) string {
	upgrade, err := analysis.Diff(project, from, to, files...)
	if err != nil {
		return err.Error()
	}
	var out strings.Builder
	ok(t, export.UpgradeMarkdown(&out, upgrade))
	ok(t, export.UpgradeJSON(&out, upgrade))
	return out.String()
}

func expectSame(t *testing.T, what, got, want string) {
	t.Helper()
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("%s differs at line %d:\n got %s\nwant %s", what, i+1, gotLines[i], wantLines[i])
		}
	}
	if len(gotLines) != len(wantLines) {
		t.Fatalf("%s has %d lines, want %d", what, len(gotLines), len(wantLines))
	}
}

// host serves the JSON of a site under /notes/, and notes which releases were asked for.
type host struct {
	url   string
	asked []string
}

func newHost(t *testing.T, project *model.Project) *host {
	files, h := asset.Files{}, &host{}
	ledger := asset.NewLedger(files.Sink())
	export.Publish(ledger, project)
	export.PutIndex(ledger, []*model.Project{project}, export.Site{})
	files[""] = []byte(`<!doctype html><html lang=en data-root=./><body data-page=home data-project>`)
	files[project.ID+"/"] = []byte(`<!doctype html><html lang="en" data-root="../"><body data-project="` + project.ID + `">`)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/notes/")
		if parts := strings.Split(name, "/"); len(parts) == 3 {
			h.asked = append(h.asked, parts[1])
		}
		switch {
		case files[name] != nil:
			_, _ = w.Write(files[name])
		case files[name+"/"] != nil:
			http.Redirect(w, r, r.URL.Path+"/", http.StatusMovedPermanently)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	h.url = server.URL + "/notes/"
	return h
}

func (h *host) diff(t *testing.T, project *model.Project, from, to string) string {
	h.asked = nil
	projects, err := load(t, h.url+project.ID+"/", &exported.Range{From: from, To: to})
	ok(t, err)
	return diffOf(t, projects[0], from, to)
}

func TestAnExportIsReadBackWhole(t *testing.T) {
	api := filepath.Join(t.TempDir(), "go1.21.txt")
	harness.WriteFile(t, api, "pkg kiln, method (*Dial) Turn(int) error #12\npkg kiln (linux-arm), const Hot = 3\n")
	projects := []*model.Project{sample.Harbor(t, true), sample.Orchard(t), sample.Load(t, "go", api)}
	written := jsonOf(t, projects...)
	restored, err := load(t, saved(t, written), nil)
	ok(t, err)
	expectSame(t, "the export", jsonOf(t, restored...), written)
	for i, note := range projects[2].Releases[0].Notes {
		expectSame(t, "a symbol", restored[2].Releases[0].Notes[i].HTML, note.HTML)
	}
	file := affect.File{Name: "all.yaml", Text: sample.Text(t, sample.Path("manifests.yaml"))}
	expectSame(t, "the diff", diffOf(t, restored[0], "1.1.1", "1.4.0", file), diffOf(t, projects[0], "1.1.1", "1.4.0", file))
}

func TestEveryDiffFromASiteEqualsTheDiffFromItsSources(t *testing.T) {
	for _, project := range []*model.Project{sample.Harbor(t, true), sample.Orchard(t)} {
		h := newHost(t, project)
		for i, newer := range project.Releases {
			for _, older := range project.Releases[i+1:] {
				from, to := older.Version.String(), newer.Version.String()
				expectSame(t, from+" to "+to, h.diff(t, project, from, to), diffOf(t, project, from, to))
			}
		}
	}
}

func TestKubernetesDiffsFromASite(t *testing.T) {
	_, sources := harness.Corpus(t)
	project := sample.Load(t, "kubernetes", sources[0])
	h := newHost(t, project)
	for _, span := range [][2]string{{"1.24.9", "1.27.3"}, {"1.23.5", "1.24.9"}, {"1.26.0-rc.0", "1.26.1"}, {"1.25.10", "1.26.0"}} {
		expectSame(t, span[0], h.diff(t, project, span[0], span[1]), diffOf(t, project, span[0], span[1]))
		t.Logf("%s to %s fetches %d of %d releases", span[0], span[1], len(h.asked), len(project.Releases))
	}
}

func TestADiffFetchesOnlyItsRange(t *testing.T) {
	project := sample.FromText(t, "## 1.3.0\n- Add a lid\n## 1.2.0\n- Add a dial\n## 1.1.0\n- Add a door\n## 1.0.0\n- Add a shelf\n")
	h := newHost(t, project)
	if diff := h.diff(t, project, "1.0.0", "1.2.0"); !strings.Contains(diff, "Add a door") || !slices.Equal(h.asked, []string{"1.2.0", "1.1.0"}) {
		t.Errorf("it fetched %q for:\n%s", h.asked, diff)
	}
	for _, address := range []string{"", "sample", "sample/index.json"} {
		projects, err := load(t, h.url+address, nil)
		ok(t, err)
		expectSame(t, address, jsonOf(t, projects...), jsonOf(t, project))
	}
}

func TestAnExportOfTheFirstReleaseOpensWhole(t *testing.T) {
	const name = "../../e2e/testdata/compat/export.json"
	projects, err := load(t, name, nil)
	ok(t, err)
	notes := 0
	for _, project := range projects {
		notes += len(slices.Collect(project.Notes()))
	}
	if want := strings.Count(sample.Text(t, name), `"action_required"`); notes != want || projects[0].Releases[0].Parent == nil {
		t.Errorf("it has %d notes, want %d, and its newest release builds on %v", notes, want, projects[0].Releases[0].Parent)
	}
}

func TestDamagedJSONIsRefusedWithItsCause(t *testing.T) {
	written := jsonOf(t, sample.FromText(t, "## 1.0.0\n- **door:** Add a dial ([#1](https://example.com/a/b/pull/1))\n"))
	for _, c := range [][3]string{
		{`"schema": 1`, `"schema": 2`, "has schema 2"},
		{`"id": "sample"`, `"id": "../sample"`, "the project id"},
		{`"version": "1.0.0"`, `"version": "soon"`, "is not a version"},
		{`"door"`, `"../door"`, "cannot name a group"},
		{`"items": "n"`, `"items": "nn"`, "do not list each"},
		{`"dependencies": []`, `"dependencies": [`, "notes.json:"},
	} {
		if _, err := load(t, saved(t, strings.Replace(written, c[0], c[1], 1)), nil); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s gives %v", c[1], err)
		}
	}
	projects, err := load(t, saved(t, strings.ReplaceAll(written, "https://example.com/a/b/pull/1", "javascript:go()")), nil)
	ok(t, err)
	if link := projects[0].Releases[0].Notes[0].Links[0]; link.URL != "" {
		t.Errorf("the link leads to %s", link.URL)
	}
}
