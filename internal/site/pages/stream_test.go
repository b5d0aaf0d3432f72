package pages_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/harness/sample"
	"relnotes/internal/site/pages"
)

func named(t *testing.T, id, changelog string) *model.Project {
	t.Helper()
	path := filepath.Join(t.TempDir(), "CHANGELOG.md")
	if err := os.WriteFile(path, []byte(changelog), 0o600); err != nil {
		t.Fatal(err)
	}
	return sample.Load(t, id, path)
}

func versions(entries []*pages.Entry) string {
	var names []string
	for _, entry := range entries {
		names = append(names, strings.TrimSpace(entry.Project+" "+entry.Version))
	}
	return strings.Join(names, ", ")
}

func history(releases int) string {
	var changelog strings.Builder
	for minor := releases; minor > 0; minor-- {
		fmt.Fprintf(&changelog, "## 1.%d.0\n- Change %d (#%d)\n", minor, minor, minor)
	}
	return changelog.String()
}

func TestANewReleaseRewritesNoPageOfOlderOnes(t *testing.T) {
	written := map[string]string{}
	for releases := 1; releases <= 40; releases++ {
		s := build(t, sample.FromText(t, history(releases)))
		stream := s.project("/sample/").Stream
		shown := len(stream.Entries)
		for stream.Earlier != "" {
			url := "/" + stream.Earlier
			stream = s.page(url).Params.(*pages.ArchiveParams).Stream
			now := versions(stream.Entries) + " " + stream.Earlier
			if written[url] != "" && written[url] != now {
				t.Fatalf("release %d changed %s from %s to %s", releases, url, written[url], now)
			}
			written[url] = now
			shown += len(stream.Entries)
		}
		expect(t, shown, fmt.Sprint(releases))
	}
	expect(t, len(written), "3")
}

func TestAPatchToAnOlderLineIsNews(t *testing.T) {
	project := sample.FromText(t, "## 1.9.1 - 2024-05-01\n- c\n## 2.0.0 - 2024-04-01\n- b\n"+
		"## 1.9.0 - 2024-03-01\n- a\n")
	expect(t, versions(build(t, project).project("/sample/").Entries), "1.9.1, 2.0.0, 1.9.0")
}

func TestBranchesWithoutDatesHaveAPageForEachLine(t *testing.T) {
	project := sample.FromText(t, history(12))
	project.History = model.Branches
	s := build(t, project)
	expect(t, s.project("/sample/").Earlier, "sample/older-1.2/")
	expect(t, s.page("/sample/older-1.2/").Params.(*pages.ArchiveParams).Earlier, "sample/older-1.1/")
}

func ids(first, last int) string {
	var names []string
	for number := first; number <= last; number++ {
		names = append(names, fmt.Sprint("pr-", number))
	}
	return strings.Join(names, " ")
}

func TestASummaryHasWhatBreaksAndThenTheAuthorsOrder(t *testing.T) {
	project := sample.FromText(t, "## 1.0.0\nA big one.\n### Fixed\n"+notes(1, 40)+"### Added\n"+notes(41, 43)+
		"### Security\n"+notes(44, 44))
	for i, note := range project.Releases[0].Notes {
		note.MayBreak, note.ActionRequired = i == 34, i == 41
	}
	entry := build(t, project).project("/sample/").Entries[0]
	expect(t, shape(entry.Body), "prose | pr-44 pr-42 pr-35 | Fixed "+ids(1, 27))
	expect(t, []any{entry.Abridged, entry.NoteCount}, "[true 44]")
	expect(t, entry.KindCounts, "[{security 1} {feature 3} {bug 40}]")
}

func TestASummaryOfOneListKeepsItsLead(t *testing.T) {
	list := "- Panes float (#100)\n" + strings.ReplaceAll(notes(1, 30), "Change", "Add option")
	entry := build(t, sample.FromText(t, "## 1.0.0\n"+list)).project("/sample/").Entries[0]
	expect(t, shape(entry.Body), "pr-100 "+ids(1, 29))
}

func TestWhatWaitsLeadsTheHomePageAndIsMarked(t *testing.T) {
	waiting := named(t, "b", "## Unreleased\n- w\n## 5.0.0 - 2024-02-01\n- z\n")
	waiting.Releases[0].Waiting = true
	s := buildWith(t, "de", nil, named(t, "a", "## 2.0.0 - 2024-03-01\n- x\n"), waiting)
	home := s.page("/").Params.(*pages.HomeParams)
	expect(t, versions(home.Entries), "b Unreleased, a 2.0.0, b 5.0.0")
	expect(t, []bool{home.Entries[0].Waiting, home.Entries[1].Waiting, s.release("/b/unreleased/").Waiting},
		"[true false true]")
	line := s.project("/b/").ReleaseLines[0]
	expect(t, []any{line.Title, line.Releases[0].Title, line.Releases[0].Waiting, s.page("/b/unreleased/").Title},
		"[Unveröffentlicht Unveröffentlicht true b Unveröffentlicht]")
}

func TestProseThatIsTooLongGivesATeaser(t *testing.T) {
	changelog := "## 1.0.0\n" + strings.Repeat("Many words. ", 2000)
	entry := build(t, sample.FromText(t, changelog)).project("/sample/").Entries[0]
	if !entry.Abridged || !strings.HasPrefix(entry.Teaser, "Many words.") || len(entry.Teaser) > 410 {
		t.Errorf("got %+v", entry)
	}
}

func TestSeveralProjectsShareOneStream(t *testing.T) {
	home := build(t,
		named(t, "a", "## 2.0.0 - 2024-03-01\n- x\n## 1.0.0 - 2024-01-01\n- y\n"),
		named(t, "b", "## Unreleased\n- w\n## 5.0.0 - 2024-02-01\n- z\n"),
		named(t, "c", "## 0.2.0\n- v\n## 0.1.0\n- u\n"),
	).page("/").Params.(*pages.HomeParams)
	expect(t, versions(home.Entries), "a 2.0.0, b 5.0.0, a 1.0.0")
	expect(t, versions(home.Undated), "c 0.2.0")
}

func TestAMonorepoShowsAChangeOnce(t *testing.T) {
	const day = " - 2024-03-01\n### Patch Changes\n"
	family := []*model.Project{
		named(t, "core", "## 1.0.1"+day+"- Shared (#1)\n- Own (#2)\n- chore(deps): update glaze to 2.0 (#3)\n"),
		named(t, "cli", "## 2.0.1"+day+"- Shared (#1)\n"),
		named(t, "web", "## 3.0.1"+day+"- Updated dependencies [abc1234]\n  - @kiln/core@1.0.1\n"),
	}
	for _, project := range family {
		project.Family, project.Name = "core", "@kiln/"+project.ID
	}
	entries := build(t, family...).page("/").Params.(*pages.HomeParams).Entries
	expect(t, len(entries), "1")
	expect(t, shape(entries[0].Body), "core 1.0.1 cli 2.0.1 pr-1 | core 1.0.1 pr-2 | dependency (folded) pr-3")
	expect(t, *entries[0].Bumps[0], "{web 3.0.1 web/3.0.1/}")
	expect(t, build(t, family...).project("/web/").Entries[0].Parts[0].Chores, "true")
	expect(t, pages.SiteName(family), "kiln")
}

func TestAPackagesPageHasTheReleaseThatTheIndexNames(t *testing.T) {
	dir := t.TempDir()
	for name, list := range map[string]string{
		"go1.1.txt": "pkg os (linux-amd64), const A = 1\npkg io, func B()\npkg os (darwin-amd64), const C = 1\n",
		"go1.2.txt": "pkg os (darwin-amd64), const A = 1\npkg io, func B //deprecated\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(list), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s := build(t, sample.Load(t, "go", dir))
	index := s.page("/go/package/").Params.(*pages.GroupsParams).Index
	expect(t, len(index), "2")
	for _, entry := range index {
		expect(t, []string{entry.Latest, s.group("/" + entry.URL).Parts[0].Releases[0].Title}, "[1.2 1.2]")
	}
}

func TestSymbolsAreListedUnderWhatTheyShare(t *testing.T) {
	dir := t.TempDir()
	for name, list := range map[string]string{
		"go1.1.txt": "pkg os, func A() #7\npkg os, func B()\npkg os, type C struct #7\npkg os, type C struct, D int #7\n" +
			"pkg os (plan9-arm), func E()\npkg os, func F()\n",
		"go1.2.txt": "pkg os, func F //deprecated\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(list), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	s := buildWith(t, "de", nil, sample.Load(t, "go", dir))
	release := s.release("/go/1.1/")
	expect(t, shape(release.Body), "Neue Symbole | os os.B os.A os.C os.C.D os.E os.F")
	var shared []any
	for _, block := range release.Parts[1].Blocks {
		shared = append(shared, block.Count, block.Listing.Proposals, block.Listing.Platforms, block.Listing.History)
	}
	expect(t, shared, "[1 [] [] [] 3 [{7 https://go.dev/issue/7}] [] [] 1 [] [plan9-arm] [] "+
		"1 [] [] [{deprecated [] 1.2 go/1.2/}]]")
	expect(t, dataOf(release.Notes[3]).Symbol, "{C.D int https://pkg.go.dev/os#C.D true}")
	expect(t, s.group("/go/package/os/").Parts[0].Blocks[0].Listing.Event, "deprecated")
}

func TestATemplatesEmptyHeadingIsLeftOut(t *testing.T) {
	project := sample.FromText(t, "## 1.1.0\n### Breaking changes\n### Pumps\n#### Fixed\n- b\n### Happy harvest\n"+
		"## 1.0.0\n### Breaking changes\n- a\n### Pumps\n- c\n")
	var titles []string
	for _, part := range build(t, project).page("/sample/1.1.0/").Params.(*pages.ReleaseParams).Parts {
		titles = append(titles, part.Title)
	}
	expect(t, strings.Join(titles, ", "), "Pumps, Fixed, Happy harvest")
}
