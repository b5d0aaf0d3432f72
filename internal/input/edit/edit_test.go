package edit_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"relnotes/internal/config"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/input/library"
	"relnotes/internal/input/source"
	"relnotes/internal/output/export"
)

const changelog = `## 2.0.0 "Oops" - 2024-03-01
### Fixed
- **door:** esm stuff (#20)
- Oil the hinge (#20)
- Close the vent (#22, #7)
### Secret plans
- **plans:** A rude word about CVE-2099-0001 ![plan](plan.svg) (#21)
### Removed
- Remove the bell
## 1.1.0 - 2024-02-01
- Close the vent (#7)
## 1.0.0 - 2024-01-01
- Fire the first pot
`

// load reads the changelog with some edits, which start at line 4 of the config.
func load(t *testing.T, edits string) (*model.Project, diag.List, error) {
	t.Helper()
	dir := t.TempDir()
	const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="1"/>`
	files := map[string]string{"CHANGELOG.md": changelog, "plan.svg": fmt.Sprintf(svg, 1), "snow.svg": fmt.Sprintf(svg, 2)}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	text := "[[project]]\nid = \"kiln\"\nsources = [\"CHANGELOG.md\"]\n" + strings.ReplaceAll(edits, "EDIT", "[[project.edit]]")
	settings, err := config.Parse(filepath.Join(dir, config.FileName), []byte(text))
	if err != nil {
		return nil, nil, err
	}
	request := library.Request{Settings: settings, Locations: []source.Location{source.Relative(dir, "kiln", "CHANGELOG.md")}}
	projects, findings, err := library.Load(t.Context(), request)
	if err != nil {
		return nil, nil, err
	}
	return projects[0], findings, nil
}

func edited(t *testing.T, edits string) *model.Project {
	t.Helper()
	project, findings, err := load(t, edits)
	if err != nil || findings.Count(diag.Warning) > 0 {
		t.Fatal(err, findings)
	}
	return project
}

func outline(release *model.Release) string {
	var out []string
	for _, section := range release.Sections {
		out = append(out, section.Title+":")
		for _, item := range section.Items {
			if note := item.Note; note != nil {
				out = append(out, note.ID)
			}
		}
	}
	return strings.Join(out, " ")
}

func noteOf(project *model.Project, url string) *model.Note {
	for note := range project.Notes() {
		if note.URL == url {
			return note
		}
	}
	return &model.Note{}
}

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got  %v\nwant %s", got, want)
	}
}

func TestAnEditedNoteKeepsItsAnchor(t *testing.T) {
	bell := edited(t, "").Releases[0].Notes[4]
	expect(t, bell.MayBreak, "true")
	project := edited(t, `EDIT
note = "pr-20"
text = "It is an *ES module*, see CVE-2099-0002."
kind = "API-change"
action_required = true
groups = ["CLI", "Plans"]
EDIT
note = "`+bell.ID+`"
text = "Retire the bell"
action_required = false`)
	note := noteOf(project, "/kiln/2.0.0/#pr-20")
	expect(t, []any{note.Plain, note.Kind, note.ActionRequired, note.GroupSlugs(), note.CVEs},
		"[It is an ES module, see CVE-2099-0002. api-change true [cli plans] [CVE-2099-0002]]")
	expect(t, strings.Contains(note.HTML, "<em>"), "true")
	expect(t, outline(project.Releases[0]),
		"Fixed: pr-20-2 pr-22 Secret plans: pr-21 Removed: "+bell.ID+" API changes: pr-20")
	expect(t, []any{noteOf(project, bell.URL).Plain, noteOf(project, bell.URL).MayBreak}, "[Retire the bell false]")
	var groups []string
	for _, group := range project.Groups {
		groups = append(groups, fmt.Sprint(group.Name, len(group.Notes)))
	}
	expect(t, groups, "[CLI1 plans2]")
}

func TestANoteMovesToTheHeadingOfItsNewKind(t *testing.T) {
	project := edited(t, "EDIT\nnote = \"pr-22\"\nkind = \"removal\"")
	expect(t, noteOf(project, "/kiln/2.0.0/#pr-22").Section, "Removed")
}

func TestARefNamesItsNotesInEveryRelease(t *testing.T) {
	for edits, want := range map[string]string{
		`note = "pr-7"`:                       "[Shut Shut]",
		`note = "#7"`:                         "[Shut Shut]",
		"note = \"PR-7\"\nversion = \"v1.1\"": "[Close the vent Shut]",
	} {
		project := edited(t, "EDIT\ntext = \"Shut\"\n"+edits)
		expect(t, []string{noteOf(project, "/kiln/2.0.0/#pr-22").Plain, noteOf(project, "/kiln/1.1.0/#pr-7").Plain}, want)
	}
}

func TestWhatIsHiddenIsNowhere(t *testing.T) {
	project := edited(t, "EDIT\nnote = \"pr-21\"\nhide = true\nEDIT\nnote = \"pr-20\"\nhide = true")
	var exported strings.Builder
	if err := export.Projects(&exported, []*model.Project{project}); err != nil {
		t.Fatal(err)
	}
	for _, secret := range []string{"rude", "plans", "CVE", "esm"} {
		if strings.Contains(exported.String(), secret) {
			t.Errorf("the export has %q", secret)
		}
	}
	expect(t, []int{len(project.Groups), len(project.Media)}, "[0 0]")
	expect(t, noteOf(project, "/kiln/2.0.0/#pr-20-2").Plain, "Oil the hinge")
}

func TestEditingARelease(t *testing.T) {
	project := edited(t, `EDIT
version = "2.0.0"
title = "Winter"
date = 2024-03-04
intro = "It took **all** winter. ![Snow](snow.svg)"
yanked = true
EDIT
version = "1.0.0"
date = "2023-12-31"`)
	release := project.Releases[0]
	expect(t, []any{release.Title, release.Date, release.Yanked, project.Releases[2].Date}, "[Winter 2024-03-04 true 2023-12-31]")
	intro := release.Sections[0].Items[0].Prose
	expect(t, []any{strings.Contains(intro.HTML, "<img"), intro.Source.File.Name, len(project.Media)}, "[true relnotes.toml 2]")
	expect(t, edited(t, "EDIT\nversion = \"2.0.0\"\ntitle = \"\"").Releases[0].Title, "")
}

func TestAHiddenReleaseLeavesNoGapToWarnOf(t *testing.T) {
	project := edited(t, "EDIT\nversion = \"1.1.0\"\nhide = true")
	expect(t, []any{len(project.Releases), project.Releases[0].Parent.Version}, "[2 1.0.0]")
	project.Releases[0].Missing = []string{"1.1"}
	expect(t, analysis.Lint(project), "[]")
}

func TestFaultsHaveTheirLines(t *testing.T) {
	for edits, want := range map[string]string{
		"EDIT\nnote = \"pr-22\"\n\nEDIT\nnote = \"pr-99\"":          `7: warning: this edit matches nothing: kiln has no note "pr-99"`,
		"EDIT\nnote = \"pr-22\"\nversion = \"1.0.0\"":               `4: warning: this edit matches nothing: kiln 1.0.0 has no note`,
		"EDIT\nversion = \"3.0\"":                                   "4: warning: this edit matches nothing: kiln has no release 3.0",
		"edit = [\n{ note = \"pr-22\" },\n{ note = \"pr-99\" },\n]": "6: warning: this edit matches nothing",
		"EDIT\nnote = \"pr-20\"":                                    "4: notice: this edit is for the note pr-20 of 2.0.0; the note pr-20-2",
		"EDIT\nhide = true":                                         "4: error: this edit names nothing",
		"EDIT\nversion = \"2.0.0\"\ntext = \"a\"":                   "4: error: text, kind",
		"EDIT\nnote = \"pr-20\"\nintro = \"a\"":                     "4: error: title, date",
		"EDIT\nnote = \"pr-20\"\ntext = \" \"":                      "4: error: this edit's text is empty",
		"EDIT\nnote = \"pr-20\"\nkind = \"featur\"":                 `4: error: this edit's kind is "featur" (did you mean "feature"?)`,
		"EDIT\nnote = \"pr-20\"\nhid = true":                        `6: error: unknown key "hid" (did you mean "hide"?)`,
		"EDIT\nnote = \"pr-20\"\nhide = \"yes\"":                    "6: error: hide must be true or false",
		"EDIT\nversion = 2.0":                                       "5: error: version must be a string in quotes",
		"EDIT\nversion = \"2.0.0\"\ndate = 2024-02-30":              "6: error: ",
		"EDIT\nversion = \"2.0.0\"\ndate = \"March\"":               "6: error: ",
		"[project.edit]\nnote = \"pr-99\"":                          "4: ",
		"[[edit]]\nnote = \"pr-20\"":                                `4: error: unknown key "edit"; write [[project.edit]]`,
		`edit = [{version = "2.0.0", hide = true}, {version = "1.1.0", hide = true}, {version = "1.0.0", hide = true}]`: "4: error: these edits hide every",
	} {
		_, findings, err := load(t, edits)
		if got := fmt.Sprint(err, findings); !strings.Contains(got, config.FileName+":"+want) {
			t.Errorf("%q gave %s", edits, got)
		}
	}
}
