package source_test

import (
	"bytes"
	"fmt"
	"html/template"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"relnotes/internal/config"
	"relnotes/internal/core/model"
	"relnotes/internal/harness/sample"
	"relnotes/internal/output/asset"
	"relnotes/internal/site/hugo/source"
	"relnotes/internal/site/pages"
	"relnotes/internal/site/theme"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// projectOf returns the Hugo project of some changelogs, with a theme that has the given files.
func projectOf(t *testing.T, own map[string]string, projects ...*model.Project) *source.Project {
	t.Helper()
	dir := t.TempDir()
	for name, content := range own {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	look, err := theme.Load(config.Config{Theme: dir}, "")
	must(t, err)
	site := pages.New(projects, pages.Options{BasePath: "/", Labels: look.Labels})
	project, err := source.New(site.Pages(), site.Menus, look)
	must(t, err)
	return project
}

func filesOf(t *testing.T, project *source.Project) asset.Files {
	t.Helper()
	files := asset.Files{}
	must(t, project.Write(files.Sink()))
	return files
}

func parse(t *testing.T, file []byte, frontMatter any) {
	t.Helper()
	text, _, _ := bytes.Cut(bytes.TrimPrefix(file, []byte("+++\n")), []byte("\n+++"))
	must(t, toml.Unmarshal(text, frontMatter))
}

func TestValuesAreWhatTheFrontMatterSays(t *testing.T) {
	var values source.Values
	for _, content := range projectOf(t, nil, sample.Harbor(t, true), sample.Orchard(t)).Pages {
		file, err := content.File()
		must(t, err)
		var parsed struct{ Params map[string]any }
		parse(t, file, &parsed)
		if got := values.Of(content.Params); !reflect.DeepEqual(got, parsed.Params) {
			t.Errorf("%s:\n got %v\nwant %v", content.URL, got, parsed.Params)
		}
	}
}

func TestFrontMatterHoldsAnyText(t *testing.T) {
	const title = "Tugs \u0002 \"and\" '''\n+++\n{{< barges >}}"
	project := sample.FromText(t, "## 1.0.0 - 2024-01-02\n- a\n")
	project.Releases[0].Title = title
	var page struct {
		Date   string
		Params struct{ Codename string }
	}
	parse(t, filesOf(t, projectOf(t, nil, project))["content/sample/1.0.0.md"], &page)
	if page.Params.Codename != title || page.Date != "2024-01-02" {
		t.Errorf("got %+v", page)
	}
}

func TestAWrittenPageGivesAGeneratedOneItsBody(t *testing.T) {
	project := sample.FromText(t, "## 1.1.0-rc.a\n- b\n## 1.0.0\n- a\n")
	for written, generated := range map[string]string{
		"content/_index.md":              "content/_index.md",
		"content/search.md":              "content/search.md",
		"content/404.md":                 "content/404~html.md",
		"content/sample.md":              "content/sample/_index.md",
		"content/sample/1.0.0.md":        "content/sample/1.0.0.md",
		"content/sample/1.0.0/index.md":  "content/sample/1.0.0.md",
		"content/sample/1.0.0/_index.md": "content/sample/1.0.0.md",
		"content/sample/1.1.0-RC.a.md":   "content/sample/1.1.0-rc~a.md",
	} {
		files := filesOf(t, projectOf(t, map[string]string{written: "---\ntitle: x\n---\nOur words."}, project))
		leftOver := written != generated && files[written] != nil
		if leftOver || !strings.HasSuffix(string(files[generated]), "+++\n\nOur words.") {
			t.Errorf("%s did not go into %s", written, generated)
		}
	}
}

func TestWhatIsShownOftenIsRenderedOnce(t *testing.T) {
	changelog := sample.FromText(t, "## 1.0.0\n### Fixed\n- **door:** a\n- **door:** b\n- **lid:** c\n")
	for name, own := range map[string]map[string]string{
		"our layouts": nil,
		"a theme's":   {"layouts/_partials/footer.html": ""},
	} {
		project := projectOf(t, own, changelog)
		runs := map[string]int{}
		values := source.Values{Render: func(partial string, context map[string]any) template.HTML {
			runs[partial]++
			return template.HTML(fmt.Sprint(partial, " of ", context["url"]))
		}}
		params := map[string]map[string]any{}
		for _, content := range project.Pages {
			params[content.URL] = values.Of(content.Params)
		}
		want := map[string]int{
			"note.html": 3, "note-item.html": 3, "note-badges.html": 1, "note-byline.html": 2,
			// The two groups' pages share the release's caption, and each group has one link and one option.
			"caption.html": 3, "heading.html": 3, "link.html": 2, "option.html": 2,
		}
		if !maps.Equal(runs, want) {
			t.Errorf("%s: ran %v, want %v", name, runs, want)
		}
		note := params["/sample/component/lid/"]["notes"].([]any)[0].(map[string]any)
		_, hasEveryField := note["markdown"]
		rendered := template.HTML("note.html of " + changelog.Releases[0].Notes[2].URL)
		if note["rendered"] != rendered || !hasEveryField {
			t.Errorf("%s: the note is %v", name, note)
		}
	}
}

func TestWholeNumbersStayWhole(t *testing.T) {
	var page struct{ Params map[string]any }
	parse(t, filesOf(t, projectOf(t, nil, sample.FromText(t, "## 1.0.0\n- a\n")))["content/sample/1.0.0.md"], &page)
	if count := page.Params["note_count"]; count != int64(1) {
		t.Errorf("the count is %v, a %T", count, count)
	}
}
