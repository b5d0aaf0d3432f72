package analysis_test

import (
	"fmt"
	"strings"
	"testing"

	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/harness/sample"
)

func TestALostSecurityFixFailsTheGate(t *testing.T) {
	const changelog = "## 1.1.1 - 2024-04-01\n### %[1]s\n- Check the lock of the shed (#7)\n" +
		"## 1.1.0 - 2024-03-01\n- Sow trays (#5)\n" +
		"## 1.0.1 - 2024-04-01\n### %[1]s\n- Check the lock of the shed (#7)\n## 1.0.0 - 2024-01-01\n- First"
	for heading, want := range map[string]int{"Security": 1, "Fixed": 0} {
		u := diff(t, sample.FromText(t, fmt.Sprintf(changelog, heading)), "1.0.1", "1.1.0")
		if len(u.Lacks) != 1 || u.Count(analysis.Security) != want || len(u.Only(analysis.Security).Lacks) != want {
			t.Errorf("under %s, %d changes are lost and %d count", heading, len(u.Lacks), u.Count(analysis.Security))
		}
	}
}

func TestARemovalWithNoDateFallsDueOnlyInAnotherLine(t *testing.T) {
	project := sample.FromText(t, "## 1.2.0\n- Sow trays\n## 1.1.1\n- Mend the gate\n"+
		"## 1.1.0\n### Deprecated\n- The `--frost-alarm` flag is deprecated (#3)\n## 1.0.0\n- First")
	for to, want := range map[string]int{"1.1.1": 0, "1.2.0": 1} {
		u := diff(t, project, "1.1.0", to, "seedbox --frost-alarm")
		if len(u.Earlier) != 1 || u.Count(analysis.Affected) != want {
			t.Errorf("to %s, %d are announced and %d count", to, len(u.Earlier), u.Count(analysis.Affected))
		}
	}
}

func TestWhatMayBreakFollowsTheActionsAndCountsWithThem(t *testing.T) {
	project := sample.FromText(t, "## 1.1.0\n### Security\n- Lock the shed (#1)\n### Removed\n"+
		"- Remove the `wood` option (#2)\n### Breaking changes\n- Move the ledger (#3)\n## 1.0.0\n- First")
	u := diff(t, project, "1.0.0", "1.1.0")
	const actions = "Move the ledger\nRemove the wood option"
	if got := texts(u.Entries); got != actions+"\nLock the shed" || u.Count(analysis.Action) != 2 {
		t.Errorf("got %d actions in:\n%s", u.Count(analysis.Action), got)
	}
	if texts(u.Only(analysis.Action).Entries) != actions || texts(u.Only(analysis.Security).Entries) != "Lock the shed" {
		t.Error("a concern takes what is not its own")
	}
}

func TestAMajorStepIsNeverSilent(t *testing.T) {
	project := sample.FromText(t, `## 2025.1
- Sow by the calendar
## 2024.1
- Sow by the year
## 3.0.0
- **Breaking:** Move the ledger
## 2.1.0
- Remove the wood option
## 2.0.0
- A new way to sow
## 2.0.0-rc.1
- Try a new way
## 1.0.1
- Mend the gate
## 0.2.1
- Mend the tray
## 0.2.0
- Sow more
## 0.1.0
- First`)
	for step, want := range map[string]string{
		"0.1.0 0.2.1": "0.2", "0.2.0 0.2.1": "", "0.2.1 1.0.0": "1", "0.2.1 1.0.1": "1", "1.0.0 1.0.1": "",
		"1.0.1 2.0.0": "2", "1.0.1 2.0.0-rc.1": "2", "2.0.0-rc.1 2.0.0": "", "2.1.0 3.0.0": "", "1.0.1 3.0.0": "2",
		"0.1.0 2.0.0": "0.2 1 2", "2024.1 2025.1": "", "2.0.0 2.0.0": "",
	} {
		from, to, _ := strings.Cut(step, " ")
		u := diff(t, project, from, to)
		warns := strings.Contains(strings.Join(u.Warnings, " "), "major")
		if got := strings.Join(u.SilentMajors, " "); got != want || warns != (want != "") {
			t.Errorf("%s: got %q and the warnings %q", step, got, u.Warnings)
		}
		if want != "" && u.Count(analysis.Action) == 0 {
			t.Errorf("%s passes the gate", step)
		}
	}
}

func TestASkippedVersionIsPlacedByItsOrder(t *testing.T) {
	project := sample.FromText(t, "## 1.3.0\n- Three\n## 1.2.1\n- Two one\n## 1.2.0\n- Two\n## 1.1.0\n- One")
	for _, c := range [][4]string{
		{"1.2.7", "1.3.0", "Three", "1.2.7 is not in the changelog, so it is placed after 1.2.1"},
		{"v1.2.7-eks-1", "latest", "Three", "1.2.7 is not"},
		{"1.1.0", "1.2.5", "Two\nTwo one", "1.2.5 is not in the changelog, so it is placed after 1.2.1"},
		{"1.0.2", "1.2.0", "One\nTwo", "1.0.2 is not in the changelog, so it is placed before 1.1.0"},
	} {
		u := diff(t, project, c[0], c[1])
		if texts(u.Entries) != c[2] || !strings.HasPrefix(u.Warnings[0], c[3]) {
			t.Errorf("%s to %s: got %q and %q", c[0], c[1], texts(u.Entries), u.Warnings)
		}
	}
	for _, c := range [][3]string{
		{"1.2.0", "1.4.0", "no release 1.4.0; nearest: 1.3.0"}, {"soon", "1.3.0", "no release soon"},
		{"1.2.7", "1.2.5", "reversed"}, {"1.2.7", "1.2.1", "reversed"},
	} {
		if _, err := analysis.Diff(project, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s to %s: got %v", c[0], c[1], err)
		}
	}
}

func TestMigrationGuidesAreListed(t *testing.T) {
	const site = "https://example.org/"
	for text, want := range map[string]string{
		"See the [v2 migration guide](" + site + "a).":                       "v2 migration guide",
		"- Move the ledger; see [Upgrading to 2.0](" + site + "a)":           "Upgrading to 2.0",
		"The upgrade guide is [here](" + site + "a).":                        site + "a",
		"Read " + site + "v2-migration-guide.html first.":                    site + "v2-migration-guide.html",
		"Read [what changed](" + site + "blob/main/UPGRADING.md#to-2).":      "what changed",
		"See the [guide](" + site + "a).":                                    "",
		"- Run [database migrations](" + site + "topics/migrations/) faster": "",
		"- Fix a typo in the [migration guide](" + site + "a/b/pull/4)":      "",
		"The migration guide is old. Trays are [here](" + site + "trays).":   "",
	} {
		got := ""
		project := sample.FromText(t, "## 2.0.0\n"+text+"\n## 1.0.0\n- First")
		for _, guide := range diff(t, project, "1.0.0", "2.0.0").Guides {
			got += guide.Title
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAFilterSaysWhatItLeavesOut(t *testing.T) {
	project := sample.FromText(t, "## 1.1.0\n- **Breaking:** Move the ledger (#3)\n- Count the pears (#2)\n"+
		"## 1.1.0-rc.1\n- Count the pears (#2)\n- Try a ladder (#1)\n## 1.0.0\n- First")
	project.Releases[0].Notes[0].Labels = []string{"area/ledger", model.DocumentationLabel + "official"}
	project.Releases[0].Notes[1].Labels = []string{"area/pears", model.DocumentationLabel + "kep"}
	u := diff(t, project, "1.0.0", "1.1.0")
	for want, filter := range map[string]analysis.Filter{
		"pr-3 pr-2; 1 0": {NoPrereleases: true},
		"pr-2; 2 1":      {Labels: []string{"area/pears", "area/plums"}},
		"pr-3; 2 0":      {Labels: []string{"area/ledger"}, Has: []string{"docs"}},
		"; 3 1":          {Labels: []string{"area/ledger"}, Has: []string{"kep"}},
	} {
		filtered := u.Filtered(filter)
		var ids []string
		for _, entry := range filtered.Entries {
			ids = append(ids, entry.Note.ID)
		}
		got := fmt.Sprintf("%s; %d %d", strings.Join(ids, " "), filtered.Hidden.Changes, filtered.Hidden.Actions)
		if got != want {
			t.Errorf("%+v: got %q, want %q", filter, got, want)
		}
	}
}
