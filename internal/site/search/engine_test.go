package search_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/harness"
	"relnotes/internal/harness/nodetest"
	"relnotes/internal/input/library"
	"relnotes/internal/input/source"
	"relnotes/internal/output/asset"
	"relnotes/internal/site/search"
)

// load reads sources, each given as a path or as ID=PATH.
func load(t *testing.T, sources ...string) []*model.Project {
	t.Helper()
	var request library.Request
	for _, own := range sources {
		id, path, named := strings.Cut(own, "=")
		if !named {
			id, path = "", own
		}
		request.Locations = append(request.Locations, source.Location{Project: id, Source: path})
	}
	projects, _, err := library.Load(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return projects
}

// indexed writes the index of some projects to a new folder.
func indexed(t *testing.T, projects []*model.Project) string {
	t.Helper()
	dir := t.TempDir()
	files := asset.NewLedger(func(name string, content []byte) error {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if err != nil {
			return err
		}
		return os.WriteFile(path, content, 0o644)
	})
	search.Build(files, projects)
	if files.Err() != nil {
		t.Fatal(files.Err())
	}
	return dir
}

func runInNode(t *testing.T, name string, env ...string) {
	t.Helper()
	nodetest.Run(t, "../frontend/test/search/"+name+".test.ts", env...)
}

func smallProjects(t *testing.T) []*model.Project {
	projects := load(t, "kiln=testdata/kiln.md", "testdata/api",
		"core=testdata/mono/core.md", "cli=testdata/mono/cli.md")
	for _, project := range projects {
		if project.ID == "core" || project.ID == "cli" {
			project.Family = "wheel"
		}
	}
	return projects
}

func TestTheEngine(t *testing.T) {
	projects := smallProjects(t)
	isKiln := func(project *model.Project) bool { return project.ID == "kiln" }
	runInNode(t, "engine", "INDEX="+indexed(t, projects),
		"EARLIER_INDEX="+indexed(t, slices.DeleteFunc(slices.Clone(projects), isKiln)))
}

func TestFilters(t *testing.T) {
	runInNode(t, "filters", "INDEX="+indexed(t, load(t, "harbor=testdata/harbor")))
}

// randomChangelog returns a changelog whose few words recur, with enough notes to fill several shards.
func randomChangelog(t *testing.T, random *rand.Rand) string {
	words := strings.Fields(`auth author authorize perf performance read only cache caches leak memory
		mount volume proxy timeout window windows --dry-run retry scheduler token the fix`)
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	var text strings.Builder
	for minor := 5; minor > 0; minor-- {
		for patch := 2; patch >= 0; patch-- {
			fmt.Fprintf(&text, "## 1.%d.%d\n", minor, patch)
			for _, section := range []string{"Added", "Fixed", "Security"} {
				fmt.Fprintf(&text, "### %s\n", section)
				for range random.IntN(8) {
					fmt.Fprintf(&text, "- **%s:**", pick("API Server", "Storage", "Web UI"))
					for range 2 + random.IntN(6) {
						text.WriteString(" " + pick(words...))
					}
					fmt.Fprintf(&text, " (#%d)\n", 1+random.IntN(400))
				}
			}
		}
	}
	path := filepath.Join(t.TempDir(), "CHANGELOG.md")
	err := os.WriteFile(path, []byte(text.String()), 0o644)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestFacetCountsAreWhatAClickGives(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 1))
	sources := []string{"tidewater=../../cli/demo/changelogs/tidewater"}
	for _, id := range []string{"alone", "left", "right"} {
		sources = append(sources, id+"="+randomChangelog(t, random))
	}
	projects := load(t, sources...)
	for _, project := range projects {
		if project.ID == "left" || project.ID == "right" {
			project.Family = "pair"
		}
	}
	runInNode(t, "facets", "INDEX="+indexed(t, projects))
}

func TestCorpusQueries(t *testing.T) {
	dir, sources := harness.Corpus(t)
	reworded, err := harness.RewordedSources(dir)
	if err != nil {
		t.Fatal(err)
	}
	runInNode(t, "corpus",
		"INDEX="+indexed(t, load(t, sources...)),
		"REWORDED_INDEX="+indexed(t, load(t, reworded...)),
		"EXPECTED="+filepath.Join(dir, "..", "expected"))
}

func TestCorpusFiltersAgreeWithTheReleaseTool(t *testing.T) {
	dir, _ := harness.Corpus(t)
	records := filepath.Join(dir, "kubernetes-json")
	runInNode(t, "kubernetes", "INDEX="+indexed(t, load(t, records)), "RECORDS="+records)
}
