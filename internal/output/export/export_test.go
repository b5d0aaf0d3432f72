package export

import (
	"cmp"
	"strings"
	"testing"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/harness"
	"relnotes/internal/harness/sample"
	"relnotes/internal/output/asset"
)

func expect(t *testing.T, name string, write func(*strings.Builder) error) {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	sample.Expect(t, name, out.String())
}

func TestProjects(t *testing.T) {
	projects := []*model.Project{sample.Orchard(t)}
	expect(t, "orchard.json", func(out *strings.Builder) error { return Projects(out, projects) })
	expect(t, "orchard.md", func(out *strings.Builder) error { return Markdown(out, projects) })
}

func TestExportedMarkdownReadsBackTheSame(t *testing.T) {
	project := sample.Orchard(t)
	var out strings.Builder
	if err := Markdown(&out, []*model.Project{project}); err != nil {
		t.Fatal(err)
	}
	describe := func(p *model.Project) string {
		var lines []string
		for note := range p.Notes() {
			lines = append(lines, note.URL[len(p.ID)+1:], note.Release.Date, string(note.Kind), note.Plain)
			lines = append(lines, note.AuthorNames()...)
		}
		return strings.Join(lines, "\n")
	}
	if got, want := describe(sample.FromText(t, out.String())), describe(project); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestUpgrades(t *testing.T) {
	manifests := affect.File{Name: "deploy/all.yaml", Text: sample.Text(t, sample.Path("manifests.yaml"))}
	harbor, harborErr := analysis.Diff(sample.Harbor(t, true), "1.1.1", "1.4.0", manifests)
	orchard, orchardErr := analysis.Diff(sample.Orchard(t), "1.0.0", "2.0.0")
	if err := cmp.Or(harborErr, orchardErr); err != nil {
		t.Fatal(err)
	}
	expect(t, "harbor-upgrade.md", func(out *strings.Builder) error { return UpgradeMarkdown(out, harbor) })
	expect(t, "harbor-affected.json", func(out *strings.Builder) error {
		return UpgradeJSON(out, harbor.Only(analysis.Affected))
	})
	expect(t, "orchard-upgrade.md", func(out *strings.Builder) error { return UpgradeMarkdown(out, orchard) })
	expect(t, "orchard-actions.md", func(out *strings.Builder) error {
		return UpgradeMarkdown(out, orchard, analysis.Action)
	})
}

func TestPublishedJSON(t *testing.T) {
	files := asset.Files{}
	Publish(asset.NewLedger(files.Sink()), sample.Orchard(t))
	sample.Expect(t, "orchard-index.json", string(files["orchard/index.json"]))
	latest := string(files["orchard/latest/index.json"])
	if !strings.HasPrefix(latest, `{"version":"2.0.0"`) || latest != string(files["orchard/2.0.0/index.json"]) {
		t.Errorf("the latest release is %s", latest)
	}
}

func TestLiteralCasesSharedWithTheBrowser(t *testing.T) {
	for _, c := range harness.Cases[struct {
		Text, Markdown string
		Code           bool
	}](t, "testdata/literal.json") {
		got := atLineStart(literal(c.Text))
		if c.Code {
			got = codeSpan(c.Text)
		}
		if got != c.Markdown {
			t.Errorf("%q: got %q, want %q", c.Text, got, c.Markdown)
		}
	}
}

func TestOnlyHarmlessHTMLIsExported(t *testing.T) {
	for markdown, want := range map[string]string{
		"a `<b>` and <kbd>C</kbd> and List<T>":    "a `<b>` and <kbd>C</kbd> and List&lt;T>",
		"<script>\nalert(1)\n</script>":           "&lt;script>\nalert(1)\n&lt;/script>",
		`a <img src="a.png" onerror="alert(1)">`:  `a &lt;img src="a.png" onerror="alert(1)">`,
		`a <a href="javascript:alert(1)">b</a>`:   `a &lt;a href="javascript:alert(1)">b</a>`,
		"<details open><summary>a</summary>\n\nb": "<details open><summary>a</summary>\n\nb",
	} {
		if got := textStaysText(markdown); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
