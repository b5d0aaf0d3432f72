package library

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/source"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata")

// read loads documents that exist only in memory, as if from a folder named "folder".
func read(t testing.TB, settings config.Config, files ...txtar.File) ([]*model.Project, diag.List, error) {
	request := Request{Settings: settings}
	for _, file := range files {
		document := &source.Document{
			File:   &model.File{Name: file.Name, Path: file.Name},
			Origin: file.Name,
			Folder: "folder",
		}
		if len(settings.Projects) > 0 {
			document.Project = settings.Projects[0].ID
		}
		if err := document.Decode(file.Data); err != nil {
			return nil, nil, err
		}
		request.Documents = append(request.Documents, document)
	}
	return Load(t.Context(), request)
}

func readText(t testing.TB, name, text string) ([]*model.Project, diag.List, error) {
	return read(t, config.Config{}, txtar.File{Name: name, Data: []byte(text)})
}

func loadPaths(t testing.TB, paths ...string) ([]*model.Project, diag.List) {
	t.Helper()
	var request Request
	for _, path := range paths {
		request.Locations = append(request.Locations, source.Location{Source: path})
	}
	projects, diagnostics, err := Load(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return projects, diagnostics
}

// describe writes what was read, one line for each release, note and stretch of prose.
func describe(projects []*model.Project) string {
	var out strings.Builder
	line := func(parts ...any) { out.WriteString(strings.Join(strings.Fields(fmt.Sprintln(parts...)), " ") + "\n") }
	when := func(set bool, text string) string { return map[bool]string{true: text}[set] }
	sections := func(sections []*model.Section) {
		for _, section := range sections {
			for _, item := range section.Items {
				if n := item.Note; n == nil {
					line("prose", when(section.Folded(), "(folded)"), "|", item.Prose.Plain)
				} else {
					line(
						"-",
						n.Kind,
						when(n.ActionRequired, "ACTION"),
						n.Refs,
						n.AuthorNames(),
						n.GroupSlugs(),
						"|",
						n.Plain,
					)
				}
			}
		}
	}
	for _, project := range projects {
		line("#", project.ID, project.History)
		sections(project.Intro)
		for _, release := range project.Releases {
			line("##", release.Version, release.Date, release.Title, when(release.Yanked, "YANKED"))
			sections(release.Sections)
			for _, row := range release.Dependencies {
				line("dependency", row.Module, row.From, "->", row.To)
			}
		}
	}
	return out.String()
}

// cases returns the archives in testdata. In each, the last file is what the others should give.
func cases(t testing.TB) map[string]*txtar.Archive {
	names, _ := filepath.Glob("testdata/*.txtar")
	archives := map[string]*txtar.Archive{}
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		archives[name] = archive
	}
	if len(archives) == 0 {
		t.Fatal("there are no cases")
	}
	return archives
}

func inputs(archive *txtar.Archive) []txtar.File { return archive.Files[:len(archive.Files)-1] }

func TestCases(t *testing.T) {
	for name, archive := range cases(t) {
		projects, diagnostics, err := read(t, config.Config{}, inputs(archive)...)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		got := describe(projects)
		for _, d := range diagnostics {
			got += d.Error() + "\n"
		}
		want := &archive.Files[len(archive.Files)-1].Data
		if *update {
			*want = []byte(got)
			if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if got != string(*want) {
			t.Errorf("%s gave:\n%s", name, got)
		}
	}
}

func TestDateOrderFromTheConfig(t *testing.T) {
	for order, want := range map[string]string{"dmy": "2024-04-03", "mdy": "2024-03-04"} {
		projects, diagnostics, err := read(
			t,
			config.Config{Projects: []config.Project{{ID: "p", DateOrder: order}}},
			txtar.File{Name: "c.md", Data: []byte("## 1.0 - 03/04/2024\n- a")},
		)
		if err != nil || len(diagnostics) > 0 || projects[0].Releases[0].Date != want {
			t.Errorf("%s: %s %v %v", order, describe(projects), diagnostics, err)
		}
	}
}

func TestBadInputIsRefusedWithItsCause(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"c.md", " \n", "c.md: error: the file is empty"},
		{"c.md", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "c.md: error: this is a binary file"},
		{"c.md", "Only a sentence.", "c.md: error: no release or note"},
		{"c.md", "## 1.0\n- " + strings.Repeat("a", source.MaxLineBytes), "c.md:2: error: the line is over"},
		{"c.md", "## 1.0\n" + strings.Repeat("> - ", source.MaxNesting), "c.md:2: error: the nesting is over"},
		{"c.md", strings.Repeat("a\n", source.MaxLines+1), "lines"},
		{"r.json", "[\n{\"tag_name\": \"v1\", \"body\": \"cut", "r.json:2: error: the JSON is truncated"},
		{"r.json", "[{\"tag_name\": \"v1\"},\n{\"tag_name\": 2}]", `r.json:2: error: the field "tag_name"`},
		{"r.json", `{"name": "a package"}`, "r.json: error: it holds neither"},
	} {
		if _, _, err := readText(t, c.name, c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestAFoldersOtherFilesArePassedOver(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "Café notes")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"CHANGELOG.md": "## 1.0.0\n- a", "v1.1.0.md": "- b",
		"README.md": "## 9.0\n- no", "OWNERS": "- me", "logo.png": "\x00", "ideas.md": "- later"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	projects, diagnostics := loadPaths(t, dir)
	if got := describe(
		projects,
	); got != "# cafe-notes linear\n## 1.1.0\n- other [] [] [] | b\n## 1.0.0\n- other [] [] [] | a\n" {
		t.Error(got)
	}
	if len(diagnostics) != 1 || !strings.Contains(diagnostics[0].Error(), "ideas.md: warning: passed over") {
		t.Error(diagnostics)
	}
}
