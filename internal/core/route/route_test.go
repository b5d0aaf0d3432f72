package route_test

import (
	"fmt"
	"strings"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/harness/sample"
)

func TestURLs(t *testing.T) {
	var out strings.Builder
	for _, project := range []*model.Project{sample.Harbor(t, false), sample.Orchard(t)} {
		for _, release := range project.Releases {
			fmt.Fprintln(&out, release.URL)
			for _, section := range release.Sections {
				fmt.Fprintln(&out, " ", route.Section(release, section))
			}
			for _, note := range release.Notes {
				fmt.Fprintln(&out, " ", strings.Join(append([]string{note.URL}, note.Aliases...), " "))
			}
		}
		for _, group := range project.Groups {
			fmt.Fprintln(&out, group.URL)
		}
	}
	sample.Expect(t, "urls.txt", out.String())
}

func TestAnyGroupHasAFolderOfItsOwn(t *testing.T) {
	want := map[string]string{
		"aux": "aux_", "con": "con_", "x/NUL/y": "x/nul_/y", "com1.old": "com1_.old", "console": "console",
		"a/B": "a/b-2", "a/b": "a/b", "a/page-2": "a/page-2_", "page-2": "page-2", "index.html": "index.html_",
		"../up": "__/up", `a:b*`: "a_b_", "net/http": "net/http",
	}
	project := &model.Project{ID: "p", Style: model.Go}
	for slug := range want {
		project.Groups = append(project.Groups, &model.Group{Slug: slug})
	}
	route.Assign(project)
	for _, group := range project.Groups {
		if group.URL != "/p/package/"+want[group.Slug]+"/" {
			t.Errorf("%s is at %s", group.Slug, group.URL)
		}
	}
	if renamed := route.RenamedGroups(project); len(renamed) != 4 {
		t.Errorf("the renamed groups are %v", renamed)
	}
}

func longRelease(t *testing.T, notes int, text string) *model.Project {
	t.Helper()
	var changelog strings.Builder
	changelog.WriteString("## 1.0.0\n### Fixed\n")
	for number := 1; number <= notes; number++ {
		fmt.Fprintf(&changelog, "- %s %d (#%d)\n", text, number, number)
	}
	return sample.FromText(t, changelog.String())
}

func TestMarkupMovesNoNote(t *testing.T) {
	project := longRelease(t, 2001, "Short")
	release := project.Releases[0]
	for _, note := range release.Notes {
		note.HTML = strings.Repeat(note.HTML, 1000)
	}
	route.Assign(project)
	for number, want := range map[int]string{1000: "", 1001: "page-2/", 2001: "page-3/"} {
		if got := release.Notes[number-1].URL; got != fmt.Sprintf("/sample/1.0.0/%s#pr-%d", want, number) {
			t.Errorf("note %d is at %s", number, got)
		}
	}
}

func TestLongTextsEndAPageSooner(t *testing.T) {
	release := longRelease(t, 8, strings.Repeat("word ", 10_000)).Releases[0]
	if release.Pages != 2 {
		t.Errorf("400 KB of text are on %d pages", release.Pages)
	}
}

func TestARefNamesItsOwnNoteBeforeOneThatCitesIt(t *testing.T) {
	notes := sample.FromText(t, "## 1.0.0\n- Undo half of #12 for now\n- Sow in rows (#12)").Releases[0].Notes
	if notes[0].ID != "pr-12-2" || notes[1].ID != "pr-12" {
		t.Errorf("the anchors are %s and %s", notes[0].ID, notes[1].ID)
	}
}

func TestTheOldPagesAnchors(t *testing.T) {
	project := sample.FromText(t, "## kiln 1.11.0 (2024-03-05)\n- a\n## [1.1.10] - 2024-01-27\n- b\n## v1.0.0\n- c")
	const want = "[{kiln-1110-2024-03-05 /sample/1.11.0/} {kiln-1-11-0-2024-03-05 /sample/1.11.0/} " +
		"{1110---2024-01-27 /sample/1.1.10/} {v100 /sample/1.0.0/} {v1-0-0 /sample/1.0.0/}]"
	if got := fmt.Sprint(route.OldAnchors(project)); got != want {
		t.Errorf("they are %s", got)
	}
}
