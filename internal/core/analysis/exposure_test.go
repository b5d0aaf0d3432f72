package analysis_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
	"relnotes/internal/harness"
	"relnotes/internal/harness/sample"
)

// expectVerdicts looks versions up as the browser does. Each wanted verdict is a version, its exposure and its fixes.
func expectVerdicts(t *testing.T, project *model.Project, id string, wanted ...string) {
	t.Helper()
	cves := analysis.CVEs(project)
	scale := analysis.NewScale(project, cves)
	stretches := scale.OfCVE(cves[slices.IndexFunc(cves, func(cve *analysis.CVE) bool { return cve.ID == id })])
	for _, want := range wanted {
		typed := strings.Fields(want)[0]
		v, _ := analysis.NumberingOf(project).Parse(typed)
		var verdict analysis.Verdict
		for _, stretch := range stretches {
			if version.Compare(scale.Points[stretch.Start].Version, v) <= 0 {
				verdict = stretch.Verdict
			}
		}
		got := strings.Join([]string{typed, string(verdict.Exposure), verdict.Fix, verdict.Again}, " ")
		if strings.TrimSpace(got) != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

const cve = "CVE-2099-1234"

func TestVerdictsFollowTheProjectsOwnOrder(t *testing.T) {
	const fix = "- Lock the shed (" + cve + ")\n"
	letters := sample.FromText(t, "## 1.1.1d\n- D\n## 1.1.1c\n"+fix+"## 1.1.1a\n- A\n## 1.1.1\n- First")
	expectVerdicts(t, letters, cve, "1.1.1 later 1.1.1c", "1.1.1b later 1.1.1c", "1.1.1d fixed 1.1.1c")
	revisions := sample.FromText(t, "## 1.0.3\n- B\n## 1.0.2-1\n"+fix+"## 1.0.2\n- A\n## 1.0.1\n- First")
	expectVerdicts(t, revisions, cve, "1.0.2 later 1.0.2-1", "1.0.3 fixed 1.0.2-1")
	const trailer = "\n -- Ann <ann@example.org>  Mon, 04 Mar 2024 10:00:00 +0000\n\n"
	packages := sample.FromText(t, "shed (1:0.9-1) unstable; urgency=low\n\n  * Count anew.\n"+trailer+
		"shed (2.3-2) unstable; urgency=high\n\n  * Lock the shed ("+cve+").\n"+trailer+
		"shed (2.3-1) unstable; urgency=low\n\n  * First.\n"+trailer)
	expectVerdicts(t, packages, cve, "2.3-1 later 2.3-2", "2.3-2 fixed 2.3-2", "1:0.9-1 fixed 2.3-2")
}

func TestALaterMentionUndoesNoFix(t *testing.T) {
	const older = "## 1.2.0\n- Trays\n## 1.1.0\n- Lock the shed (" + cve + ")\n## 1.0.0\n- First"
	mentioned := sample.FromText(t, "## 1.3.0\n- Warn of odd keys, as in "+cve+"\n"+older)
	expectVerdicts(t, mentioned, cve, "1.0.0 later 1.1.0", "1.2.0 fixed 1.1.0 1.3.0", "1.3.0 fixed 1.1.0")
	reopened := sample.FromText(t, "## 1.3.0\n- The fix for "+cve+" was incomplete\n"+older)
	expectVerdicts(t, reopened, cve, "1.1.0 later 1.3.0", "1.2.0 later 1.3.0", "1.3.0 fixed 1.3.0")
}

func TestABackportFixesNoHigherLine(t *testing.T) {
	const fix = "- Lock the shed (" + cve + ")\n"
	both := sample.FromText(t, "## 1.2.1\n"+fix+"## 1.2.0\n- B\n## 1.1.0\n- A\n## 1.0.1\n"+fix+"## 1.0.0\n- First")
	expectVerdicts(t, both, cve, "1.0.4 fixed 1.0.1", "1.1.0 later 1.2.1", "1.2.0 later 1.2.1", "1.2.1 fixed 1.2.1")
	late := sample.FromText(t, "## 1.1.0 - 2024-02-01\n- A\n## 1.0.1 - 2024-03-01\n"+fix+"## 1.0.0 - 2024-01-01\n- First")
	expectVerdicts(t, late, cve, "1.0.1 fixed 1.0.1", "1.1.0 unknown 1.0.1")
}

func TestWhatIsNotOutFixesNoAdvisory(t *testing.T) {
	const older = "- Lock the shed (" + cve + ")\n## 1.0.0 - 2024-01-01\n- First"
	waiting := sample.FromText(t, "## 1.1.0\n"+older)
	waiting.Releases[0].Waiting = true
	for _, project := range []*model.Project{sample.FromText(t, "## Unreleased\n"+older), waiting} {
		if fixes := analysis.CVEs(project)[0].Fixes; len(fixes) > 0 {
			t.Errorf("it is fixed in %s", fixes[0].Version)
		}
		expectVerdicts(t, project, cve, "1.0.0 unknown")
		project.Records = []*model.Record{{ID: cve, Ranges: []model.Range{{End: "1.1.0", EndsBy: model.Fixed}}}}
		u := diff(t, project, "1.0.0", project.Releases[0].Version.String())
		if got := u.Advisories[0].Status; got != analysis.Remains {
			t.Errorf("an upgrade to it leaves the advisory %s", got)
		}
	}
}

func TestAFixOutranksAnAdvisorysRange(t *testing.T) {
	project := sample.FromText(t, "## 1.32.0\n- C\n## 1.31.5\n- "+cve+"\n## 1.31.0-rc.1\n- B\n## 1.28.0\n- A")
	project.History, project.HistoryInferred = model.Branches, false
	analysis.Descend(project)
	project.Releases[1].Notes[0].Advisory = &model.Advisory{
		Affected: []model.Affected{{To: "1.29.12"}, {To: "1.30.8"}, {To: "1.31.4"}},
		Fixed:    []string{"1.29.13", "1.30.9", "1.31.5"},
	}
	expectVerdicts(t, project, cve, "1.29.13 fixed 1.29.13", "1.30.10 fixed 1.30.9", "1.32.0 presumed 1.31.5",
		"1.28.20 affected 1.29.13", "1.30.2 affected 1.30.9", "1.31.0-rc.1 affected 1.31.5")
}

func TestCorpusAMentionIsNotTheOnlyFix(t *testing.T) {
	dir, _ := harness.Corpus(t)
	project := sample.Load(t, "kubernetes", filepath.Join(dir, "kubernetes"))
	expectVerdicts(t, project, "CVE-2021-29923", "1.26.5 fixed 1.23.0 1.33.0")
	expectVerdicts(t, project, "CVE-2023-2728", "1.27.2 affected 1.27.3", "1.26.6 fixed 1.26.6")
	isIt := func(entry analysis.Entry) bool { return entry.Note.ID == "pr-107565" }
	if !slices.ContainsFunc(diff(t, project, "1.23.5", "1.24.9").Entries, isIt) {
		t.Error("a note that was reverted vouches for pr-107565")
	}
}
