package pages_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/harness/sample"
	"relnotes/internal/output/export"
	"relnotes/internal/site/labels"
	"relnotes/internal/site/pages"
)

type site struct {
	*pages.Site
	all []*pages.Page
	t   *testing.T
}

func build(t *testing.T, projects ...*model.Project) site {
	t.Helper()
	return buildWith(t, "en", nil, projects...)
}

func buildWith(t *testing.T, language string, hide []string, projects ...*model.Project) site {
	t.Helper()
	words, err := labels.Load(language, labels.Theme{})
	if err != nil {
		t.Fatal(err)
	}
	whole := pages.New(projects, pages.Options{BasePath: "/", Labels: words, Hide: hide})
	return site{whole, whole.Pages(), t}
}

func (s site) page(url string) *pages.Page {
	s.t.Helper()
	at := slices.IndexFunc(s.all, func(page *pages.Page) bool { return page.URL == url })
	if at < 0 {
		s.t.Fatalf("there is no page at %s", url)
	}
	return s.all[at]
}

func (s site) release(url string) *pages.ReleaseParams {
	return s.page(url).Params.(*pages.ReleaseParams)
}

func (s site) project(url string) *pages.ProjectParams {
	return s.page(url).Params.(*pages.ProjectParams)
}

func (s site) group(url string) *pages.GroupParams { return s.page(url).Params.(*pages.GroupParams) }

func (s site) json(url string) string {
	var out bytes.Buffer
	if err := export.Write(&out, s.page(url)); err != nil {
		s.t.Fatal(err)
	}
	return out.String()
}

func expect(t *testing.T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("\n got %v\nwant %s", got, want)
	}
}

func dataOf(note *pages.Fragment) *pages.Note { return note.Data().(*pages.Note) }

// shape writes each part of a body as its heading and the ids of its notes.
func shape(body pages.Body) string {
	var parts []string
	for _, part := range body.Parts {
		words := []string{part.Title + string(part.Kind)}
		for _, release := range part.Releases {
			words = append(words, release.Title)
		}
		if part.Chores {
			words = append(words, "(folded)")
		}
		for _, block := range part.Blocks {
			if block.HTML != "" {
				words = append(words, "prose")
			}
			for _, note := range body.Notes[block.Start:][:block.Count] {
				words = append(words, dataOf(note).ID)
			}
		}
		parts = append(parts, strings.TrimSpace(strings.Join(words, " ")))
	}
	return strings.Join(parts, " | ")
}

func TestPageData(t *testing.T) {
	s := build(t, sample.Load(t, "kiln", "testdata/kiln.md"))
	var urls []string
	for _, page := range s.all {
		urls = append(urls, page.URL+" "+page.Layout+"\n")
	}
	sample.Expect(t, "pages.txt", strings.Join(urls, ""))
	sample.Expect(t, "release.json", s.json("/kiln/1.1.0/"))
	sample.Expect(t, "project.json", s.json("/kiln/"))
	sample.Expect(t, "group.json", s.json("/kiln/component/door/"))
	sample.Expect(t, "security.json", s.json("/kiln/security/"))
}

func TestALoneListIsOrderedByKind(t *testing.T) {
	const list = "- chore: a (#1)\n- fix: b (#2)\n- feat: c (#3)\n"
	for body, want := range map[string]string{
		list: "pr-3 pr-2 | (folded) pr-1",
		list + "- fix: d (#4)\n- feat: e (#5)\n- fix: f, CVE-2099-0001 (#6)\n- perf: g (#7)\n\nThanks!\n": "" +
			" | security pr-6 | feature pr-3 pr-5 | performance pr-7 | bug pr-2 pr-4 | (folded) pr-1 | prose",
		"- chore: a (#1)\n- chore: b (#2)\n":                                                "pr-1 pr-2",
		"- fix: b (#2)\n\nThese came later, and need the new firmware.\n\n- feat: c (#3)\n": "pr-2 prose pr-3",
		"### Fixed\n- b (#2)\n\n### Added\n- c (#3)\n":                                      "Fixed pr-2 | Added pr-3",
		"- feat: c (#3)\n- chore: CVE-2099-0001 bump (#1)\n":                                "pr-1 pr-3",
	} {
		expect(t, shape(build(t, sample.FromText(t, "## 1.0.0\n\n"+body)).release("/sample/1.0.0/").Body), want)
	}
}

func TestTheSecurityChipAndBoxAgree(t *testing.T) {
	changelog := "## 1.0.0\n### Security\n- a (#1)\n### Fixed\n- b, CVE-2099-0001 (#2)\n- b again (#2)\n- c (#3)\n"
	release := build(t, sample.FromText(t, changelog)).release("/sample/1.0.0/")
	expect(t, release.KindCounts[0], "{security 2}")
	expect(t, release.SecurityFixes.Count, "2")
}

func TestControlsWithNothingBehindThemGo(t *testing.T) {
	s := build(t, sample.FromText(t, "## 1.0.0\n### Fixed\n- **door:** a\n- **door:** b\n"))
	expect(t, s.release("/sample/1.0.0/").Filters, "{[] [] [] [] 0 false []}")
	expect(t, s.Menus[0].Tabs, "[{project tab_releases sample/} {groups tab_component sample/component/}]")
	expect(t, s.project("/sample/").Graph, "<nil>")
}

func TestAVersionThatIsNotOutYetLeadsToUnreleased(t *testing.T) {
	s := build(t, sample.FromText(t, "## 1.1.0\n\nUnreleased\n\n- a (#2)\n\n## 1.0.0\n\n- b (#1)\n"))
	expect(t, s.page("/sample/1.1.0/").Params.(*pages.ForwardParams).Target, "sample/unreleased/")

	s = build(t, sample.FromText(t, "## 1.0.0 (unreleased)\n\n- a (#2)\n\n## 1.0.0\n\n- b (#1)\n"))
	atVersion := slices.DeleteFunc(s.all, func(page *pages.Page) bool { return page.URL != "/sample/1.0.0/" })
	expect(t, []any{len(atVersion), atVersion[0].Layout}, "[1 release]")
}

func TestHiddenTabs(t *testing.T) {
	hide := []string{"upgrade", "security", "groups", "timeline"}
	s := buildWith(t, "en", hide, sample.Load(t, "kiln", "testdata/kiln.md"))
	expect(t, s.Menus[0].Tabs, "[{project tab_releases kiln/}]")
	expect(t, s.page("/kiln/upgrade/").Layout, "upgrade")
	expect(t, strings.Contains(s.json("/kiln/1.1.0/"), "timeline"), "false")
}

func TestARepeatedNoteHasItsOwnAnchorOnAGroupsPage(t *testing.T) {
	s := build(t, sample.FromText(t, "## 1.1.0\n- **door:** a (#1)\n## 1.0.1\n- **door:** a (#1)\n"))
	notes := s.group("/sample/component/door/").Notes
	expect(t, []string{dataOf(notes[0]).ID, dataOf(notes[0]).Anchor, dataOf(notes[1]).Anchor}, "[pr-1  pr-1-2]")
	expect(t, dataOf(s.release("/sample/1.0.1/").Notes[0]).Anchor, "")
}

func TestAColourIsNoIssue(t *testing.T) {
	project := sample.FromText(t, "## 1.0.0\n- The border is #777777, see #12 too\n")
	project.Repository = "https://example.org/kiln"
	project.Releases[0].Notes[0].NotRefs = []string{"#777777"}
	html := dataOf(build(t, project).release("/sample/1.0.0/").Notes[0]).HTML
	expect(t, html, `The border is #777777, see <a href="https://example.org/kiln/issues/12">#12</a> too`)
}

func TestASplitReleaseCountsAllItsPages(t *testing.T) {
	changelog := "## 1.0.0\n### Added\n" + notes(1, 1200) + "### Fixed\n" + notes(1201, 1300)
	s := build(t, sample.FromText(t, changelog))
	second := s.release("/sample/1.0.0/page-2/")
	expect(t, second.KindCounts, "[{feature 1200} {bug 100}]")
	expect(t, second.Facets, "[{1 added kind=feature prereleases=no 1000} "+
		"{2 added kind=feature prereleases=no 200} {2 fixed kind=bug prereleases=no 100}]")
	expect(t, second.Headings, "[{added sample/1.0.0/ ../../../ Added  false 1200 <nil>} {fixed   Fixed  false 100 <nil>}]")
}

func TestAGroupsPageHasNoAnchorTwice(t *testing.T) {
	s := build(t, sample.FromText(t, "## 1.1.0\n- **door:** a (#1, #2)\n- **lid:** c\n## 1.0.0\n- **door:** b (#2)\n"))
	expect(t, dataOf(s.release("/sample/1.1.0/").Notes[0]).Aliases, "[pr-2]")
	notes := s.group("/sample/component/door/").Notes
	expect(t, []any{dataOf(notes[0]).Aliases, dataOf(notes[1]).ID}, "[[] pr-2]")
}

func TestALaterPageRepeatsTheHeadingsAboveIt(t *testing.T) {
	changelog := "## 1.0.0\n### Added\n#### Door\n" + notes(1, 1001) + "#### Vent\n" + notes(1002, 1002)
	second := build(t, sample.FromText(t, changelog)).release("/sample/1.0.0/page-2/")
	expect(t, shape(second.Body), "Added | Door pr-1001 | Vent pr-1002")
	expect(t, []int{second.Parts[0].Level, second.Parts[1].Level, second.Parts[2].Level}, "[2 3 3]")
}

func TestAPageMadeAloneIsAsInTheWholeSite(t *testing.T) {
	s := build(t, sample.Harbor(t, true), sample.Orchard(t))
	for _, page := range s.all {
		alone := site{all: []*pages.Page{s.Page(page.URL)}, t: t}
		if alone.all[0] == nil || alone.json(page.URL) != s.json(page.URL) {
			t.Errorf("%s differs", page.URL)
		}
	}
	expect(t, s.Page("/harbor/9.9.9/"), "<nil>")
}

func TestLabelsAreShownOnceAndAreFilters(t *testing.T) {
	project := sample.FromText(t, "## 1.0.0\n### Fixed\n- a (#1)\n- b (#2)\n- c (#3)\n")
	first, second := project.Releases[0].Notes[0], project.Releases[0].Notes[1]
	first.Labels = []string{"area/door", "kind/bug", "kind/regression", "documentation/kep"}
	second.Labels = []string{"area/door", "documentation/official"}
	second.Links = append(second.Links, model.Link{Label: "docs", URL: "https://example.org/"})
	release := buildWith(t, "de", nil, project).release("/sample/1.0.0/")
	expect(t, release.LabelCounts, "[{area/door area/door 2} {kind/bug kind/bug 1} {kind/regression kind/regression 1}]")
	expect(t, release.HasCounts, "[{kep kep 1} {docs docs 2}]")
	expect(t, dataOf(release.Notes[1]).Filters, "label=area/door has=docs")
	expect(t, dataOf(release.Notes[1]).Links[1].Label, "Doku")
	expect(t, dataOf(release.Notes[0]).Byline.Data().(*pages.Byline).Labels,
		"[{area/door search/?q=label%3Aarea%2Fdoor} {kind/regression search/?q=label%3Akind%2Fregression}]")
}

func TestAGroupsPreReleasesCanBeLeftOut(t *testing.T) {
	s := build(t, sample.FromText(t, "## 1.0.0\n- **door:** a\n## 1.0.0-rc.1\n- **door:** b\n- **door:** c\n"))
	door := s.group("/sample/component/door/")
	expect(t, []any{door.FinalCount, door.Parts[0].Prerelease, door.Parts[1].Prerelease}, "[1 false true]")
	expect(t, s.release("/sample/1.0.0-rc.1/").FinalCount, "0")
}

func TestALinkCountsWhatItsPageCounts(t *testing.T) {
	repeated := sample.FromText(t, "## 1.2.0\n- **door:** a (#1)\n- **door:** b (#1)\n"+
		"## 1.1.1\n- **door:** a (#1)\n## 1.1.0\n- **door:** c (#2)\n")
	s := build(t, sample.Harbor(t, false), repeated)
	checked := 0
	for _, page := range s.all {
		switch params := page.Params.(type) {
		case *pages.GroupsParams:
			for _, entry := range params.Index {
				expect(t, entry.Size, fmt.Sprint(s.group("/"+entry.URL).Size))
				checked++
			}
		case *pages.GroupParams:
			for _, line := range params.LinePages {
				expect(t, line.Count, fmt.Sprint(s.group("/"+line.URL).Count))
				checked++
			}
		case *pages.ProjectParams:
			for _, bar := range params.Graph.Bars {
				expect(t, bar.Count, fmt.Sprint(s.release("/"+bar.URL).NoteCount))
				checked++
			}
		}
	}
	if checked < 10 {
		t.Errorf("only %d links were checked", checked)
	}
}

func TestANarrowChartHasRoomForItsLabels(t *testing.T) {
	for releases := 3; releases <= 60; releases += 3 {
		chart := build(t, sample.FromText(t, history(releases))).project("/sample/").Graph
		// The longest usual title, such as 1.27.0-alpha.3, takes 28% of a phone's width.
		const width = 28
		shift := map[string]float64{"start": 0, "middle": width / 2, "end": width}
		end, labels := 0.0, 0
		for _, bar := range chart.Labels {
			if bar.Narrow == "" {
				continue
			}
			start := bar.X - shift[bar.Narrow]
			if start < end || start+width > 100 {
				t.Errorf("among %d releases, the label of %s starts at %.0f%%", releases, bar.Title, start)
			}
			end, labels = start+width, labels+1
		}
		if labels == 0 {
			t.Errorf("%d releases have no label", releases)
		}
	}
}

func notes(first, last int) string {
	var list strings.Builder
	for number := first; number <= last; number++ {
		fmt.Fprintf(&list, "- Change %d (#%d)\n", number, number)
	}
	return list.String()
}
