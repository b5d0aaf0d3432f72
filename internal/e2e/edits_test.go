package e2e

import (
	"strings"
	"testing"

	"relnotes/internal/harness"
)

const kilnConfig = "[[project]]\nid = \"kiln\"\nsources = [\"CHANGELOG.md\"]\n"

func TestAnEditReachesEveryOutput(t *testing.T) {
	const changelog = "## 2.0.0 - 2024-03-01\n- esm stuff (#20)\n- A rude word (#21)\n## 1.0.0 - 2024-01-01\n- Fire"
	dir := folder(t, "CHANGELOG.md", changelog, "relnotes.toml", kilnConfig+`
[[project.edit]]
note = "pr-20"
text = "The package is an ES module."
action_required = true
[[project.edit]]
note = "pr-21"
hide = true
[[project.edit]]
version = "2.0.0"
intro = "This one took a whole winter."`)
	files := build(t, dir, "--strict")
	for _, name := range []string{
		"index.html", "index.xml", "kiln/index.xml", "kiln/2.0.0/index.html", "kiln/2.0.0/index.json", "kiln/2.0.0/index.md",
	} {
		if text := string(files[name]); !strings.Contains(text, "ES module") || !strings.Contains(text, "whole winter") {
			t.Errorf("%s lacks an edit", name)
		}
	}
	for name, content := range files {
		if strings.Contains(string(content), "rude word") || strings.Contains(string(content), "esm stuff") {
			t.Errorf("%s has what was edited away", name)
		}
	}
	if diff := run(t, dir, "relnotes", "diff", "1.0.0", "2.0.0", "--only", "action"); !strings.Contains(string(diff), "ES module") {
		t.Errorf("the diff is %s", diff)
	}
	b, h := newTab(t), newHost(t, files, "/")
	b.Go(h.root + "/")
	for query, want := range map[string]int{"module": 1, "winter": 1, "rude": 0, "#21": 0} {
		if hits := b.search(query); len(hits) != want {
			t.Errorf("%q finds %v", query, hits)
		}
	}
}

func TestThePreviewOffersASnippetThatWorks(t *testing.T) {
	b := newTab(t)
	dir := folder(t, "CHANGELOG.md", "## 1.0.0+a\n- Fire the \"first\" pot\n  - in `C:\\kiln`", "relnotes.toml", kilnConfig)
	b.Go(startServe(t, dir) + "/kiln/1.0.0_a/")
	b.Run(fakeClipboard)
	id := harness.Eval[string](b.Tab, `document.querySelector(".note").id`)
	b.Click(".edit-note")
	b.shows("[[project.edit]]", "Copied")
	snippet := harness.Eval[string](b.Tab, "window.copied")
	write(t, dir, "relnotes.toml", kilnConfig+strings.NewReplacer("pot", "vase", "# kind", "kind").Replace(snippet))
	b.Until(harness.JS(`document.getElementById(%s)?.querySelector(".text").innerText.includes("vase")`, id))
	b.shows(`C:\kiln`)
}
