package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os/exec"
	"path"
	"strings"
	"testing"

	"relnotes/internal/harness"
	"relnotes/internal/output/asset"
)

const kiln = "## 1.1.0 - 2024-03-02\n### Added\n- **door:** Cones (#2)\n### Fixed\n- Latch (#3)\n" +
	"## 1.0.0 - 2024-01-05\n- First (#1)\n"

// themed builds the project kiln with some settings, and a theme of files that are given as names and contents in turn.
func themed(t *testing.T, settings string, files ...string) asset.Files {
	t.Helper()
	config := settings + "\n[[project]]\nid = \"kiln\"\nsources = [\"c.md\"]\n"
	dir := folder(t, "c.md", kiln, "relnotes.toml", "theme = \"theme\"\n"+config, "theme/README", "")
	write(t, path.Join(dir, "theme"), files...)
	return build(t, dir)
}

func TestAThemeGetsWhatTheManualPromises(t *testing.T) {
	files := themed(t, "",
		"layouts/_partials/footer.html", "<footer>This is {{ .page.Title }}.</footer>",
		"content/kiln/1.1.0.md", "Words on the *release*.",
		"content/search.md", "Words on search.",
		"content/kiln/upgrade.md", "Words on upgrades.",
		"content/guide.md", "---\ntitle: Guide\naliases: [/old/guide/]\n---\n"+
			"```go\nfunc f() {}\n```\n\n|a|\n|-:|\n|1|\n",
		"i18n/en.toml", `copy_link = "permalink"`,
	)
	checkLinks(t, files, "/", nil)
	checkHas(t, files, "kiln/1.1.0/index.html", "This is kiln 1.1.0.", "Words on the <em>release</em>", ">permalink<")
	checkHas(t, files, "kiln/1.0.0/index.html", "This is kiln 1.0.0.")
	checkHas(t, files, "search/index.html", "Words on search.")
	checkHas(t, files, "kiln/upgrade/index.html", "Words on upgrades.")
	checkHas(t, files, "guide/index.html", `class="chroma"`, `<td class="right">`)
	checkHas(t, files, "old/guide/index.html", "url=/guide/")
}

func TestOnePartialRendersANoteEverywhere(t *testing.T) {
	files := themed(t, "", "layouts/_partials/note.html", `<p class="own">{{ .text }} in {{ .section }}</p>`)
	for _, dir := range []string{"", "kiln/", "kiln/1.1.0/", "kiln/component/door/"} {
		checkHas(t, files, dir+"index.html", "Cones in Added</p>")
	}
}

func TestAProjectMayHaveTheNameOfATaxonomy(t *testing.T) {
	files := build(t, folder(t, "c.md", kiln), "tags=c.md", "categories=c.md", "older-1=c.md")
	checkLinks(t, files, "/", []string{"/tags/1.1.0/#pr-2", "/categories/", "/older-1/1.0.0/"})
}

func TestASiteOfOneProjectOpensWithItsNotes(t *testing.T) {
	files := themed(t, "")
	checkHas(t, files, "index.html", "<title>kiln</title>", "Cones", "First", "Mar 2, 2024", `id="versions"`)
	checkLacks(t, files, "index.html", "data-project-link", ">Security<", `id="pr-2"`)
}

func TestTheConfigOwnsTheFrame(t *testing.T) {
	files := themed(t, `hide = ["upgrade"]
		embed_origins = ["https://docs.example.org"]
		image_hosts = ["images.example.org"]
		[[link]]
		name = "Docs"
		url = "https://docs.example.org/"
		header = true`)
	header, _, _ := bytes.Cut(files["kiln/1.1.0/index.html"], []byte("</header>"))
	checkHas(t, asset.Files{"the header": header}, "the header", ">Docs</a>")
	checkLacks(t, files, "kiln/1.1.0/index.html", "kiln/upgrade/")
	checkHas(t, files, "kiln/upgrade/index.html", "Upgrade kiln")
	checkHas(t, files, "_headers", "frame-ancestors https://docs.example.org", "https://images.example.org")
}

func TestALanguageSetsLabelsAndDates(t *testing.T) {
	files := themed(t, `language = "de-AT"`, "i18n/de.toml",
		`count_notes = { one = "{{ .Count }} Eintrag", other = "{{ .Count }} Einträge" }`)
	checkHas(t, files, "kiln/1.1.0/index.html", `lang="de-AT"`, "2 Einträge", "02.03.2024")
	checkHas(t, files, "kiln/1.0.0/index.html", "1 Eintrag")
	checkHas(t, files, "about/index.html", "Über diese Seite")
}

func TestPostsAndRichText(t *testing.T) {
	var picture bytes.Buffer
	ok(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 40, 30))))
	dir := folder(t, "posts/img/a.png", picture.String(),
		"posts/trays.md", "---\ntitle: Trays\ndate: 2024-03-12\nversion: 4.2.0\ndescription: At a glance\n"+
			"tags: [ui]\nimage: img/a.png\n---\n![Grid](img/a.png)\n\n1. Open\n2. Look\n\n> [!WARNING]\n> Back up.\n\n"+
			"```go\nfunc f() {}\n```\n",
		"posts/2024-04-02-sign-on.md", "---\ntitle: Single sign-on\n---\nOne password.\n",
		"posts/prices.md", "---\ntitle: Prices\ndate: 2024-05-01\ndraft: true\n---\nPrices double.\n")
	files := build(t, dir, "p=posts")
	checkLinks(t, files, "/", nil)
	for _, name := range []string{"index.html", "p/4.2.0/index.html"} {
		checkHas(t, files, name, "Trays", "At a glance", `class="cover"`, `width="40" height="30"`, "<ol",
			">Warning</p>", `<span class="k">func</span>`)
	}
	checkHas(t, files, "p/2024-04-02/index.html", "<h1>Single sign-on</h1>")
	for name := range files {
		checkLacks(t, files, name, "Prices double")
	}
}

func TestANotesPartsMayBeThemedAlone(t *testing.T) {
	files := themed(t, "",
		"layouts/_partials/note-badges.html", `<i>{{ markdownify (print "*" .kind "*") }}</i>`,
		"layouts/_partials/note-byline.html", `{{ range .groups }}<u>{{ .title }} of {{ site.Title }}</u>{{ end }}`,
	)
	for _, dir := range []string{"", "kiln/1.1.0/", "kiln/component/door/"} {
		checkHas(t, files, dir+"index.html", "<i><em>feature</em></i>", "<u>door of kiln</u>")
	}
}

func TestOnlyAddressesAreMadeRelative(t *testing.T) {
	var picture bytes.Buffer
	ok(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 3))))
	dir := folder(t, "a.png", picture.String(), "relnotes.toml", `theme = "theme"`,
		"c.md", "## 1.0.0\n- ![/etc/hosts editor](a.png) reads `href=\"/x\"`\n",
		"theme/layouts/_partials/note.html", `{{ safeHTML .html }}<img src="//cdn.example.org/b.png" title="/usr">`+
			`<a href="/about/" data-path="/var">about</a>`)
	checkHas(t, build(t, dir, "p=c.md"), "p/1.0.0/index.html", `alt="/etc/hosts editor"`, `src="../../assets/media/`,
		`src="//cdn.example.org/b.png" title="/usr"`, `href="../../about/" data-path="/var"`, `href="/x"</code>`)
}

func TestAThemesCopiesChangeNothing(t *testing.T) {
	footer := readFile(t, "../../layouts/_partials", "footer.html")
	plain, copied := themed(t, ""), themed(t, "", "layouts/_partials/footer.html", footer)
	if !maps.EqualFunc(plain, copied, bytes.Equal) {
		t.Error("an unchanged copy of the footer changes the site")
	}
}

// TestParamsAreGivenBetweenTwoBuilds fails if Hugo stops taking a second Build once its counter is reset, or takes it
// for a rebuild, in which it writes no aliases.
func TestParamsAreGivenBetweenTwoBuilds(t *testing.T) {
	files := themed(t, "",
		"layouts/release.html", `{{ printf "%T" .Params.note_count }} {{ eq .Params.note_count 2 }}
			{{- range .Params.notes }} [{{ .text }} {{ .source.line }}]{{ end }}`,
		"content/guide.md", "---\naliases: [/old/]\n---\nWords.")
	checkHas(t, files, "kiln/1.1.0/index.html", "int64 true [", "Cones 3] [Latch 5]")
	checkHas(t, files, "old/index.html", "url=/guide/")
}

func TestALayoutThatFailsOnEveryPageIsNamed(t *testing.T) {
	var changelog strings.Builder
	for minor := range 60 {
		fmt.Fprintf(&changelog, "## 1.%d.0\n- a\n", 60-minor)
	}
	command := exec.Command("relnotes", "build", "p=c.md")
	command.Dir = folder(t, "c.md", changelog.String(), "relnotes.toml", `theme = "theme"`,
		"theme/layouts/release.html", "\n{{ .Nonsense }}")
	output, err := command.CombinedOutput()
	if err == nil || !strings.Contains(string(output), "layouts/release.html:2") {
		t.Errorf("got %v and %s", err, output)
	}
}

func TestPagesSayOnceThatNotesAreCommitsAndMarkGuesses(t *testing.T) {
	r := harness.NewRepository(t, "kiln")
	for i, subject := range []string{"Add a door", "Remove the --cone flag", "Fix the latch"} {
		r.Commit(subject)
		r.Git("tag", fmt.Sprintf("v%d.0.0", i+1))
	}
	files := build(t, r.Dir)
	for _, name := range []string{"index.html", "kiln/index.html", "kiln/2.0.0/index.html"} {
		if count := bytes.Count(files[name], []byte("subjects of commits")); count != 1 {
			t.Errorf("%s says it %d times", name, count)
		}
		checkHas(t, files, name, "may break (inferred)")
	}
	checkLacks(t, files, "kiln/3.0.0/index.html", "may break")
}
