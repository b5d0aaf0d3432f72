package library

import (
	"strings"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/input/source"
)

// underHeadings writes a changelog of headings that bars part, each over one note.
func underHeadings(headings string) string {
	return "## " + strings.ReplaceAll(headings, "|", "\n\n- a\n\n## ") + "\n\n- a\n"
}

func versionsOf(project *model.Project) string {
	var versions []string
	for _, release := range project.Releases {
		versions = append(versions, release.Version.String())
	}
	return strings.Join(versions, " ")
}

func TestTheNextReleaseHoweverItIsNamed(t *testing.T) {
	for _, heading := range []string{
		"2024-1X-XX 1.1.0-dev", "1.1.0 (xx.xx.2024)", "1.1.0 - 2024-06-??", "1.1.0 (June XX, 2024)", "1.1.0 - YYYY-MM-DD",
		"Unreleased - expected 2024-09-26", "seedbox (development version)", "[Unveröffentlicht]", "Non publié",
		"%(version)s (%(date)s)", "x.y.z", "1.1.0 (NEXT)", "1.1.0-dev", "1.1.0.dev0", "1.1.0-SNAPSHOT", "seedbox 1.0.0.9000",
		"1.1.0 (à venir)", "Sin publicar", "Não lançado", "Non rilasciato", "Niet uitgebracht", "Niewydane",
		"1.1.0 (не выпущено)", "未发布", "未リリース", "미출시", "1.1.0\n\nNoch nicht veröffentlicht",
	} {
		if got := versionsOf(readOne(t, "c.md", underHeadings(heading+"|seedbox 1.0.0"))); got != "Unreleased 1.0.0" {
			t.Errorf("%q gave %s", heading, got)
		}
	}
}

func TestAFileIsSplitIntoProductsOnlyOnStrongEvidence(t *testing.T) {
	for headings, want := range map[string]string{
		"pump (development version)|pump 1.3.0|pump 1.2.0":          "Unreleased 1.3.0 1.2.0",
		"Sprout 2.1|Sprout 2.0|Seedling 1.1|Seedling 1.0":           "2.1 2.0 1.1 1.0",
		"Pump 1.4|Pump 1.3|Pmup 1.2|Pump 1.1|Pump 1.0":              "1.4 1.3 1.2 1.1 1.0",
		"1.3|Spring 1.2|1.1|Winter 1.0":                             "1.3 1.2 1.1 1.0",
		"Pump 2.1|Hose 5.0|Pump 2.0":                                "2.1 2.0|5.0",
		"Pump 1.1|Hose 1.1|Pump 1.0|Hose 1.0":                       "1.1 1.0|1.1 1.0",
		"@seedbox/pump@2.0.0|@seedbox/hose@1.1.0|@seedbox/pump@1.0": "2.0.0 1.0|1.1.0",
	} {
		projects, _, err := readText(t, "c.md", underHeadings(headings))
		var got []string
		for _, project := range projects {
			got = append(got, versionsOf(project))
		}
		if err != nil || strings.Join(got, "|") != want {
			t.Errorf("%q gave %q, %v", headings, got, err)
		}
	}
}

func TestATagDecidesADoubtfulHeading(t *testing.T) {
	tagged, _ := version.Parse("1.1", version.Semantic)
	for want, tags := range map[string][]version.Version{"1.2 1.0": nil, "1.2 1.1 1.0": {tagged}} {
		document := &source.Document{File: &model.File{Name: "c.md", Path: "c.md"}, Folder: "folder"}
		document.Tagged = tags
		document.Text = "## 1.2\n\n- a\n\n1.1 Snowdrop\n\n- b\n\n## 1.0\n\n- c\n"
		projects, _, err := Load(t.Context(), Request{Documents: []*source.Document{document}})
		if err != nil || versionsOf(projects[0]) != want {
			t.Errorf("with the tags %v: %s %v", tags, describe(projects), err)
		}
	}
}

func TestRevisionsComeBeforeTheVersionsThatFollowedThem(t *testing.T) {
	const text = "v1.1.0\nfix: a\n\nv1.0.0\nfix: b\n\nr131\nfix: c\n\nr130:\nfix: d\n"
	if got := versionsOf(readOne(t, "NEWS", text)); got != "1.1.0 1.0.0 131 130" {
		t.Error(got)
	}
}

func TestASlipInAnOldVersionIsNotTheLatest(t *testing.T) {
	const later = "1.9|1.8|1.7|1.6|1.5|1.4|1.3|1.2|1.1|1.0"
	project := readOne(t, "c.md", underHeadings(later+"|3.8|0.7"))
	if got := versionsOf(project); got != strings.ReplaceAll(later, "|", " ")+" 3.8 0.7" {
		t.Error(got)
	}
}

func TestAMonthIsShownOnlyWhereNoTagGivesTheDay(t *testing.T) {
	tagged, _ := version.Parse("1.1", version.Semantic)
	document := &source.Document{File: &model.File{Name: "c.md", Path: "c.md"}, Folder: "folder"}
	document.Text, document.Tagged = underHeadings("1.1 (August 2024)|1.0 (May 2024)"), []version.Version{tagged}
	projects, _, err := Load(t.Context(), Request{Documents: []*source.Document{document}})
	if err != nil || projects[0].Releases[0].Title != "" || projects[0].Releases[1].Title != "May 2024" {
		t.Error(describe(projects), err)
	}
}
