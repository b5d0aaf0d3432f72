package analysis_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/harness"
	"relnotes/internal/harness/sample"
)

func diff(t *testing.T, project *model.Project, from, to string, texts ...string) *analysis.Upgrade {
	t.Helper()
	var files []affect.File
	for _, text := range texts {
		files = append(files, affect.File{Name: "file", Text: text})
	}
	upgrade, err := analysis.Diff(project, from, to, files...)
	if err != nil {
		t.Fatal(err)
	}
	return upgrade
}

func texts(entries []analysis.Entry) string {
	var all []string
	for _, entry := range entries {
		all = append(all, entry.Note.Plain)
	}
	return strings.Join(all, "\n")
}

// matched names what affects the reader, in order: notes by their ID, prose by its section's, and a table's rows.
func matched(u *analysis.Upgrade) string {
	var found []string
	for _, entry := range slices.Concat(u.Entries, u.Prose) {
		if entry.Match != nil {
			found = append(found, entry.Note.ID)
		}
	}
	for _, entry := range u.Earlier {
		found = append(found, fmt.Sprintf("earlier:%s:%s", entry.Note.ID, entry.Due))
	}
	for _, event := range slices.Concat(u.Events, u.EarlierEvents) {
		if event.Match != nil {
			found = append(found, fmt.Sprintf("%s:%s", event.Type, event.Version))
		}
	}
	return strings.Join(found, " ")
}

func TestAChangeIsNotHiddenByALookAlike(t *testing.T) {
	// The two releases came out on one day, which is the strongest sign of a backport.
	const changelog = "## 2.0.0 - 2024-02-01\n- %s\n## 1.0.1 - 2024-02-01\n- %s\n## 1.0.0 - 2024-01-01\n- First\n"
	const rest = " the frost warning for every tray in the greenhouse"
	for _, c := range []struct {
		newer, older string
		hidden       bool
	}{
		{"Fixed" + rest, "Fix" + rest, true},
		{"Fix" + rest + " (#12)", "Fix" + rest + " at night (#12)", true},
		{"Remove" + rest + " (#12)", "Deprecate" + rest + " (#12)", false},
		{"Disable" + rest + " (#12 by @ann)", "Enable" + rest + " (#13 by @ann)", false},
		{"Revert add" + rest + " (#12)", "Add" + rest + " (#12)", false},
		{"Do not show" + rest + " (#12)", "Show" + rest + " (#12)", false},
		{"Fix" + rest + " on Linux (#12)", "Fix" + rest + " on Windows (#12)", false},
		{"The legacy tray format is removed", "The legacy tray format will be removed", false},
		{"Add a YAML exporter (#12)", "Add" + rest + " (#12)", false},
		{"**Breaking:** Fix" + rest + " (#12)", "Fix" + rest + " (#12)", false},
		{"Updated all npm dependencies to the latest", "Updated all npm dependencies to the latest", false},
	} {
		u := diff(t, sample.FromText(t, fmt.Sprintf(changelog, c.newer, c.older)), "1.0.1", "2.0.0")
		if hidden := len(u.Entries) == 0; hidden != c.hidden {
			t.Errorf("%q after %q: hidden is %t", c.newer, c.older, hidden)
		}
	}
}

func TestEqualTextAloneIsNoBackport(t *testing.T) {
	project := sample.FromText(t, `## 2.0.0 - 2024-05-01
- Mended the German labels on the seed packets
## 1.1.1 - 2024-04-10
- Mended the German labels on the seed packets
## 1.1.0 - 2024-03-20
- Redrew the icons of the watering calendar
## 1.0.2 - 2024-03-01
- Fix path traversal in uploads
## 1.0.1 - 2024-02-10
- Redrew the icons of the watering calendar
## 1.0.0 - 2024-01-20
- Add trays`)
	if u := diff(t, project, "1.0.0", "2.0.0"); project.History != model.Linear || len(u.Entries) != 5 {
		t.Errorf("the history is %s, and the upgrade has:\n%s", project.History, texts(u.Entries))
	}
}

func TestAGuessAtBranchesHidesNoPatch(t *testing.T) {
	const fixes = "- Close the valve at night (#5)\n- Round the sowing depth (#6)\n- Keep the tray order (#7)\n"
	project := sample.FromText(t,
		"## 1.1.0\n"+fixes+"## 1.0.2\n- Fix path traversal\n## 1.0.1\n"+fixes+"## 1.0.0\n- First")
	u := diff(t, project, "1.0.0", "1.1.0")
	if project.History != model.Branches || !strings.Contains(texts(u.Entries), "path traversal") {
		t.Errorf("the history is %s, and the upgrade has:\n%s", project.History, texts(u.Entries))
	}
}

func TestAChangeThatLandsAgainIsNew(t *testing.T) {
	const again = "- Water the trays in parallel (#5)\n"
	project := sample.FromText(t, "## 1.1.0\n"+again+"## 1.0.2\n- Revert #5\n## 1.0.1\n"+again+"## 1.0.0\n- First")
	if u := diff(t, project, "1.0.2", "1.1.0"); len(u.Entries) != 1 {
		t.Errorf("already had: %s", texts(u.Had))
	}
	u := diff(t, sample.Harbor(t, false), "1.1.1", "1.2.1")
	if had := texts(u.Had); strings.Contains(had, "rope") || len(u.Had) != 3 {
		t.Errorf("already had:\n%s", had)
	}
}

func TestProseAndReplacedNotes(t *testing.T) {
	u := diff(t, sample.Harbor(t, false), "1.1.0", "1.2.0")
	var prose []string
	for _, entry := range u.Prose {
		prose = append(prose, entry.Note.Section)
	}
	if got := strings.Join(prose, "; "); got != "MooringPolicy is Removed; Tugs may stall" {
		t.Errorf("the prose is %q", got)
	}
	isInferred := func(entry analysis.Entry) bool { return entry.Note.MayBreak }
	actions := slices.DeleteFunc(u.Only(analysis.Action).Entries, isInferred)
	if len(actions) != 2 || len(actions[0].Replaced)+len(actions[1].Replaced) != 1 {
		t.Errorf("the actions are:\n%s", texts(actions))
	}
	if early := diff(t, u.Project, "1.1.0", "1.2.0-rc.0"); early.Count(analysis.Action) != 1 {
		t.Errorf("a pre-release's action is lost without its final release:\n%s", texts(early.Entries))
	}
}

func TestWhichProseAsksForAction(t *testing.T) {
	for prose, want := range map[string]int{
		"### Upgrade notes\nRun the migration.":                       1,
		"### Migrating from 1.x\n#### Trays\nRename the folder.":      1,
		"> [!WARNING]\n> Back up first.":                              1,
		"Back up the trays before upgrading.":                         1,
		"### Upgrade notes\nThere are no upgrade notes for v2.0.":     0,
		"### Promoted storage migration to stable\nIt is now stable.": 0,
	} {
		project := sample.FromText(t, "## 1.1.0\n"+prose+"\n\n### Added\n- Trays\n## 1.0.0\n- First")
		if got := diff(t, project, "1.0.0", "1.1.0").Count(analysis.Action); got != want {
			t.Errorf("%q asks for %d actions", prose, got)
		}
	}
}

func TestUpdatedDependenciesBecomeMoves(t *testing.T) {
	project := sample.Orchard(t)
	for from, start := range map[string]string{"1.0.0": analysis.UnknownVersion, "1.1.0": "1.4.0"} {
		u := diff(t, project, from, "2.0.0")
		want := []model.Dependency{{Module: "@orchard/soil", From: start, To: "2.0.0"}}
		if !slices.Equal(u.Moves, want) || strings.Contains(texts(u.Entries), "Updated") {
			t.Errorf("from %s: %v, and\n%s", from, u.Moves, texts(u.Entries))
		}
	}
}

func TestWhatAffectsTheReader(t *testing.T) {
	const convoy = "apiVersion: apps/v1\nkind: Convoy\nmetadata: {name: a}\nspec:\n"
	project := sample.Harbor(t, false)
	for text, want := range map[string]string{
		"kind: MooringPolicy": "pr-320 mooringpolicy-is-removed " +
			"earlier:pr-100:in-range",
		"cargo.harbor.io/v1beta1":                                "pr-330",
		"apiVersion: cargo.harbor.io/v1beta1\nkind: Crane":       "",
		"apiVersion: extensions/v1beta1\nkind: Gangway":          "earlier:pr-201:in-range",
		"apiVersion: extensions/v1beta1\nkind: Convoy":           "",
		"apiVersion: ports.harbor.io/v1\nkind: Gangway":          "",
		"--drain-vessels-qps=3":                                  "pr-321",
		"wrapper --drain-vessels-qps=3":                          "pr-321",
		"maxVessels: 4":                                          "pr-343",
		"dockd --old-anchor":                                     "earlier:pr-202:later",
		"--feature-gates=TidalScheduling=true":                   "pr-331",
		"myapp --config a --dry-run --max-vessels 4":             "",
		"--config a --dry-run":                                   "",
		"/usr/bin/dockd \\\n  --config a --dry-run":              "pr-345",
		"tugctl --dry-run\n--quay-name a --drain-vessels-burst":  "pr-321 pr-340 pr-344",
		convoy + "  volumes:\n  - barge: {}":                     "pr-310",
		convoy + "  image: old.harbor.io/pause:3":                "a-new-home-for-images",
		convoy + "  annotations: {hull.alpha.harbor.io/bow: a}":  "pr-323",
		convoy + "  imagePullPolicy: Always\n  maxVessels: 4":    "",
		convoy + "  image: mine\n  args: [--config, --dry-run]":  "",
		convoy + "  image: dockd\n  args: [--config, --dry-run]": "pr-345",
	} {
		if got := matched(diff(t, project, "1.1.0", "1.2.0", text)); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestWhatAffectsTheUserOfAnOrdinaryProject(t *testing.T) {
	project := sample.FromText(t, `## 2.0.0
- Remove the sort-trays and no-weeds rules (#1)
- Deprecate the frost collector (#2)
- Rename tray_depth to sowing_depth (#3)
- The SEED_HOME variable is no longer supported (#4)
- Remove the watering.interval option (#5)
- Remove a crash from the list of trays (#6)
## 1.0.0
- First`)
	for text, want := range map[string]string{
		`{"rules": {"no-weeds": "error"}}`:      "pr-1",
		"seedbox --collector.frost":             "pr-2",
		"trayDepth = 3":                         "pr-3",
		"export SEED_HOME=/srv":                 "pr-4",
		"watering:\n  interval: 5m":             "pr-5",
		"list: [trays]\ncrash: no\ninterval: 3": "",
	} {
		if got := matched(diff(t, project, "1.0.0", "2.0.0", text)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestTables(t *testing.T) {
	project := sample.Harbor(t, true)
	const job = "apiVersion: batch/v1beta1\nkind: NightJob"
	for _, c := range []struct {
		from, to, text, want string
		fails                bool
	}{
		{"1.1.1", "1.2.0", job, "removed:1.2.0", true},
		{"1.1.1", "1.2.0-rc.0", job, "removed:1.2.0", true},
		{"1.2.0-rc.0", "1.2.0", job, "removed:1.2.0", true},
		{"1.2.0", "1.2.1", job, "removed:1.2.0", true},
		{"1.0.0", "1.1.1", job, "", false},
		{"1.1.0", "1.2.0", "apiVersion: batch/v1\nkind: NightJob", "", false},
		{"1.1.0", "1.2.0", "apiVersion: mesh.example.io/v1alpha1\nkind: Gangway", "", false},
		{"1.1.0", "1.2.0", "featureGates:\n  NightShift: false", "pr-332 default-on:1.2", true},
		{"1.2.0", "1.4.0", "PaperLedger=true", "", false},
		{"1.2.0", "1.4.0", "dockd --old-anchor", "earlier:pr-202:later", false},
	} {
		u := diff(t, project, c.from, c.to, c.text)
		if got, fails := matched(u), u.Count(analysis.Affected) > 0; got != c.want || fails != c.fails {
			t.Errorf("%s to %s with %q: got %q and %t", c.from, c.to, c.text, got, fails)
		}
	}
}

func TestVersionsOfDistributions(t *testing.T) {
	for _, c := range harness.Cases[[2]string](t, "testdata/upstream.json") {
		if got := analysis.Upstream(c[0]); got != c[1] {
			t.Errorf("%s: got %s, want %s", c[0], got, c[1])
		}
	}
	project := sample.Harbor(t, false)
	u := diff(t, project, "v1.1.1-eks-a5565ad", "1.2.1+k3s1")
	if u.From.URL+u.To.URL != "/harbor/1.1.1//harbor/1.2.1/" {
		t.Errorf("got %s and %s", u.From.Version, u.To.Version)
	}
	_, err := analysis.FindRelease(project, "1.2.0-rc.9")
	if err == nil || !strings.HasSuffix(err.Error(), "nearest: 1.2.0-rc.0 and 1.2.0") {
		t.Errorf("got %v", err)
	}
}

func TestFixes(t *testing.T) {
	var got []string
	inProse := sample.FromText(t, "## 1.0.1\nThis release fixes CVE-2030-2000.\n\n- Tidy up\n## 1.0.0\n- First")
	harbor, orchard := sample.Harbor(t, false), sample.Orchard(t)
	for _, cve := range slices.Concat(analysis.CVEs(harbor), analysis.CVEs(orchard), analysis.CVEs(inProse)) {
		got = append(got, cve.ID)
		for _, fix := range cve.Fixes {
			got = append(got, fix.Version.String())
		}
	}
	const want = "CVE-2031-1000 1.1.1 1.2.1 CVE-2024-12345 1.0.1 GHSA-2c3f-4g5h-6j7m 1.1.1 CVE-2030-2000 1.0.1"
	if strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}

func TestASecondFixOfAnIssueIsNew(t *testing.T) {
	const fix = "- Mend the crash when the cold frame opens (fixes #28)\n"
	project := sample.FromText(t, "## 2.0.1\n"+fix+"## 2.0.0\n"+fix+"## 1.0.0\n- First")
	if u := diff(t, project, "2.0.0", "2.0.1"); len(u.Entries) != 1 {
		t.Errorf("already had: %s", texts(u.Had))
	}
}

func TestWhatItsOwnReleaseRevertsIsNoAction(t *testing.T) {
	const changelog = "## 1.1.0\n### Breaking changes\n- Remove the `--csv` flag of export (#20)\n" +
		"### Other\n%s\n## 1.0.0\n- First"
	const revert = "- Revert \"Remove the `--csv` flag of export\" (#24)\n"
	for others, stays := range map[string]bool{
		revert:                                  false,
		"- Revert #20 for now (#24)":            false,
		"- Partially revert #20 (#24)":          true,
		"- Revert the tray order (#24)":         true,
		"- To revert to CSV, see #20 (#24)":     true,
		revert + "- Revert #24 after all (#26)": true,
		revert + "- Reapply \"Remove the `--csv` flag of export\" (#26)": true,
	} {
		u := diff(t, sample.FromText(t, fmt.Sprintf(changelog, others)), "1.0.0", "1.1.0")
		if got := u.Count(analysis.Action) > 0; got != stays {
			t.Errorf("after %q the action stays: %t", others, got)
		}
	}
}
