package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"relnotes/internal/core/route"
)

// previewTags is what serve adds to a page.
var previewTags = regexp.MustCompile(`<link rel="stylesheet" href="/_relnotes/.*?</script>`)

// edits are the things that a maintainer does to the lines of a changelog. Each gets the index of a bullet.
var edits = []func(lines []string, at, step int) []string{
	func(lines []string, at, step int) []string {
		lines[at] = strings.Replace(lines[at], " ", fmt.Sprintf(" Reworded %d times: ", step), 1)
		return lines
	},
	func(lines []string, at, _ int) []string { return slices.Delete(lines, at, at+1) },
	func(lines []string, at, _ int) []string { return slices.Insert(lines, at, lines[at]) },
	func(lines []string, at, step int) []string {
		const note = "- **lid:** Removed the `--tilt` flag and the Lean feature gate, see CVE-2099-10%02d (#%d)"
		return slices.Insert(lines, at, fmt.Sprintf(note, step, 9000+step))
	},
	func(lines []string, at, step int) []string {
		return slices.Insert(lines, at, "", fmt.Sprintf("## 0.0.%d - 2020-01-%02d", step+1, step+1), "")
	},
	func(lines []string, at, _ int) []string { return slices.Insert(lines, at, "", "### Security", "") },
}

func TestServeAnswersWhatBuildWrites(t *testing.T) {
	const steps, pagesAskedFirst = 8, 5
	dir := folder(t, "go/go1.1.txt", "pkg os, func A()\n", "go/go1.2.txt", "pkg os, func A //deprecated\n")
	ok(t, os.CopyFS(dir, os.DirFS("../cli/demo/changelogs")))
	changelogs := []string{"seedbox/CHANGELOG.md", "tidewater/CHANGELOG-1.4.md", "tidewater/CHANGELOG-1.5.md"}
	sources := []string{"seedbox=seedbox", "tidewater=tidewater", "lampwick=lampwick", "go"}
	origin := startServe(t, dir, sources...)
	random := rand.New(rand.NewPCG(24, 1))
	for step := range steps {
		name := changelogs[random.IntN(len(changelogs))]
		lines := strings.Split(readFile(t, dir, name), "\n")
		at := random.IntN(len(lines))
		for !strings.HasPrefix(lines[at], "- ") || strings.Contains(lines[at], "](#") {
			at = (at + 1) % len(lines)
		}
		lines = edits[step%len(edits)](lines, at, step)
		// A second file changes with each edit, and its page tells when the preview has read both.
		mark := fmt.Sprintf("Step%d", step)
		staged := t.TempDir()
		ok(t, os.CopyFS(staged, os.DirFS(dir)))
		list := "pkg os, func A()\npkg os, func " + mark + "()\n"
		changed := []string{name, strings.Join(lines, "\n"), "go/go1.1.txt", list}
		write(t, staged, changed...)
		built := build(t, staged, append(sources, "--unreleased", "--base-url", origin)...)
		write(t, dir, changed...)
		eventually(t, "the edit shows", func() bool { return strings.Contains(get(t, origin+"/go/1.1/").body, mark) })

		// The first pages come from the draft. Any other file has the whole site built.
		paths := built.Paths()
		pages := slices.DeleteFunc(built.Paths(), func(path string) bool { return filepath.Base(path) != "index.html" })
		random.Shuffle(len(pages), func(i, j int) { pages[i], pages[j] = pages[j], pages[i] })
		for _, path := range append(pages[:pagesAskedFirst:pagesAskedFirst], paths...) {
			if strings.HasPrefix(path, "_") || strings.HasPrefix(path, ".") || strings.HasSuffix(path, "latest/index.html") {
				continue // a host does not give these out
			}
			got := get(t, origin+"/"+route.Served(path))
			if got.StatusCode != http.StatusOK || previewTags.ReplaceAllString(got.body, "") != string(built[path]) {
				t.Fatalf("after edit %d, to %s:%d, %s differs (status %d)", step, name, at+1, path, got.StatusCode)
			}
		}
	}
}

func TestServeShowsWhatIsNotOutYet(t *testing.T) {
	dir := folder(t, "posts/now.md", "---\nversion: 1.0.0\ndate: 2024-01-02\n---\nOut.\n",
		"posts/next.md", "---\nversion: 2.0.0\ndate: 2099-01-02\n---\nPrices double.\n")
	origin := startServe(t, dir, "p=posts")
	for path, isMarked := range map[string]bool{"/": true, "/p/": true, "/p/2.0.0/": true, "/p/1.0.0/": false} {
		page := get(t, origin+path).body
		if strings.Contains(page, "not out yet") != isMarked || strings.Contains(page, "Prices double") != isMarked {
			t.Errorf("%s is %s", path, page)
		}
	}
	files := build(t, dir, "p=posts")
	for name := range files {
		checkLacks(t, files, name, "Prices double")
	}
}

func TestServeUnfoldsUnreleased(t *testing.T) {
	b := newTab(t)
	b.Go(startServe(t, folder(t, "c.md", "## Unreleased\n- next words\n## 1.0.0\n- first words"), "p=c.md") + "/p/")
	b.Until(`document.querySelector(".unreleased > details").open`)
}

func TestALayoutThatReadsOtherPagesIsServedWhole(t *testing.T) {
	b := newTab(t)
	dir := folder(t, "c.md", "## 1.1.0\n- first words\n## 1.0.0\n- old words", "relnotes.toml", `theme = "theme"`,
		"theme/layouts/_partials/footer.html", `{{ range (site.GetPage "/p/1.0.0").Params.notes }}{{ .text }}{{ end }}`)
	b.Go(startServe(t, dir, "p=c.md") + "/p/1.1.0/")
	write(t, dir, "c.md", "## 1.1.0\n- second words\n## 1.0.0\n- older words")
	b.shows("second words", "older words")
}
