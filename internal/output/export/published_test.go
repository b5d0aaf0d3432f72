package export

import (
	"regexp"
	"strings"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/harness/sample"
	"relnotes/internal/output/asset"
)

func published(site Site, projects ...*model.Project) asset.Files {
	files := asset.Files{}
	ledger := asset.NewLedger(files.Sink())
	for _, project := range projects {
		Publish(ledger, project)
	}
	PutIndex(ledger, projects, site)
	return files
}

func TestEachReleaseHasAMarkdownTwin(t *testing.T) {
	project := sample.Orchard(t)
	files := published(Site{}, project)
	for _, release := range project.Releases {
		var want strings.Builder
		if err := ReleaseMarkdown(&want, release); err != nil {
			t.Fatal(err)
		}
		if got := string(files[release.URL[1:]+"index.md"]); got != want.String() {
			t.Errorf("%s is:\n%s", release.URL, got)
		}
	}
}

func TestTheIndexForProgramsLeadsToFilesThatExist(t *testing.T) {
	project := sample.FromText(t, "## 1.1.0 - 2024-02-01\n- Add a dial\n## 1.0.0\n- Add a door\n")
	for base, source := range map[string]string{"": "SITE/sample/", "https://example.org/notes/": "https://example.org/notes/sample/"} {
		files := published(Site{Title: "Kiln", BaseURL: base}, project)
		index := string(files["llms.txt"])
		links := regexp.MustCompile(`\]\((.*?)\)`).FindAllStringSubmatch(index, -1)
		if len(links) != 3 || !strings.Contains(index, "relnotes diff 1.0.0 1.1.0 "+source+"\n") {
			t.Errorf("got:\n%s", index)
		}
		for _, link := range links {
			if files[strings.TrimPrefix(link[1], base)] == nil {
				t.Errorf("%s is not in the site", link[1])
			}
		}
	}
}
