package meaning

import (
	"strings"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/core/version"
)

// judged returns a project whose release has the items under a chain of headings, above a release 0.9.0.
func judged(number, headings string, own map[string]string, items ...model.Item) *model.Project {
	release, first := &model.Release{}, &model.Release{}
	release.Version, _ = version.Parse(number, version.Semantic)
	first.Version, _ = version.Parse("0.9.0", version.Semantic)
	titles := strings.FieldsFunc(headings, func(c rune) bool { return c == '>' })
	release.Sections = []*model.Section{{}}
	for depth, title := range titles {
		release.Sections = append(release.Sections, &model.Section{Title: title, Depth: depth})
	}
	release.Sections[len(titles)].Items = items
	for _, item := range items {
		if item.Note != nil {
			item.Note.Headings, item.Note.Advisories = titles, model.AdvisoryIDs(item.Note.Markdown)
			release.Notes = append(release.Notes, item.Note)
		}
	}
	project := &model.Project{Style: model.General, Releases: []*model.Release{release, first}}
	Judge(project, own)
	return project
}

func newNote(text string) *model.Note { return &model.Note{Text: model.Text{Markdown: text}} }

func describe(kind model.Kind, inferred, action, mayBreak, isChore bool) string {
	words := []string{string(kind)}
	for i, set := range []bool{inferred, action, mayBreak, isChore} {
		if set {
			words = append(words, []string{"inferred", "action", "may-break", "chore"}[i])
		}
	}
	return strings.Join(words, " ")
}

func verdictOn(note *model.Note, number, headings string, own map[string]string) string {
	judged(number, headings, own, model.Item{Note: note})
	return describe(note.Kind, note.KindInferred, note.ActionRequired, note.MayBreak, note.Chore)
}

func expectNotes(t *testing.T, textsByVerdict map[string][]string) {
	t.Helper()
	for want, texts := range textsByVerdict {
		for _, text := range texts {
			if got := verdictOn(newNote(text), "1.3.0", "", nil); got != want {
				t.Errorf("%q is %q, want %q", text, got, want)
			}
		}
	}
}

func TestOpenings(t *testing.T) {
	expectNotes(t, map[string][]string{
		"bug":              {"fix: trays", ":bug: Trays fell", "fix(#12): trays", "`Fix(Core)` Trays stay.", "修复：托盘掉落"},
		"feature":          {"[FEATURE] Fix-ups are possible", "`Feat(Log)` A log.", "Neu: Reihen", "Enh #7: Rows"},
		"performance":      {"perf : trays"},
		"other":            {"**#12:** trays", "`add(tray)` waits", "`Tray(size)` waits"},
		"other chore":      {"chore: tidy", "refactor: rename `tray` to `pot`"},
		"dependency chore": {"Bump soil from 1.0 to 1.1"},
		"dependency":       {"Bump soil from 1.0 to 1.1 for CVE-2099-0001"},
		"security":         {"Stay inside (GHSA-aaaa-bbbb-cccc)", "fix(security): stay inside", "Security #7: Fix lids"},
	})
}

func TestTheMainClauseGivesTheKind(t *testing.T) {
	expectNotes(t, map[string][]string{
		"bug inferred": {
			"Fix the pump", "Fix a crash when a shelf is removed.", "Fix `sow()` for a `Tray` that was removed",
			"The pump no longer crashes on a frost.", "`sow()` now correctly skips full trays", "修复托盘掉落",
			"Fixed a false warning on empty trays", "Preserve the order of rows",
		},
		"feature inferred": {
			"Added rows", "Allow stacking trays", "Trays can now be stacked", "`sow()` now supports pots",
			"Add ways to add and remove `Tray`s",
			"Add an API to create, update, and delete `Tray` objects",
			"Add `Tray.remove`", "Add an option to drop `empty` rows",
		},
		"documentation inferred": {"Add an FAQ", "Add FAQ entry about cracked pots", "Document that `sow` is deprecated"},
		"deprecation inferred": {
			"pump: deprecate the hose", "`Kiln.vent` is deprecated.", "The `hose` option has been deprecated",
			"`hose` will be removed in 2.0", "`hose` will no longer be supported in 2.0",
			"The methods that return a `Hose` are deprecated",
			"Mark `hose` as deprecated", "Passing a list to `sow` is now deprecated",
			"`Hose::coil()` deprecated; use `Hose::store()` instead.",
		},
		"other chore": {"Add tests for the pump", "Release 1.3.0", "Fix a typo in the help", "Fix lint",
			"Update copyright", "Move to GitHub Actions", "Meta tweaks",
			"Bump version", "WIP"},
		"other": {
			"Supported versions of Windows do", "Fixtures are loaded lazily", "Address sanitizer builds work at last.",
			"Trays keep their order when a `Shelf` is removed", "`trim()` removes `space`", "Revert \"Remove `hose`\"",
			"`hose` is not deprecated", "Remove an unused import", "A `Tray` waits instead of being silently dropped.",
			"Pots stack, if you need to save room", "Pin soil due to a breaking change in it",
			"Trays are lists. This does not introduce breaking changes.",
			"Remove the `cache` folder when a tray is emptied", "Rename `a_b` to `c_d` in the docblock",
		},
	})
}

func TestWhatMayBreak(t *testing.T) {
	expectNotes(t, map[string][]string{
		"removal inferred may-break": {
			"The `wood` option is removed.", "Drop support for Python 3.8", "Drop Node.js 16", "Remove `Tray::tilt`",
			"`hose` has been removed", "Python 3.8 is no longer supported", "pump: removed the --hose flag",
			"The options that were deprecated in 1.0 have been removed", "`hose`, which never worked, is gone",
			"We have dropped support for Windows 7", "Support for Python 3.10 has been removed.",
			"Remove tray_size()",
			"fleet/v1beta1 will no longer be served", "`hose` had been deprecated. It is now removed.",
			"移除 `fire` 方法", "Option `holz` entfernt",
			"Remove deprecated `Tray`, use `Pot` instead.",
			"Removed support for the deprecated `kiln[gas]` extra",
			"`quiet` option removed in favor of `volume`", "`bits` is no longer re-exported from the root",
		},
		"api-change inferred may-break": {"`Kiln.heat` has been renamed to `Kiln.temperature`.", "Rename `a_b` to `c_d`"},
		"other may-break": {
			"The default of `cooling` is now `slow`.", "`cooling` now defaults to `slow`", "Change the default timeout to 5s",
			"Require Node.js 18", "Tides are now enabled by default", "The `cone` parameter is now required",
			"Make `slow` the default",
			"This release requires Elixir v1.14+",
			"The minimum supported Rust version is now 1.70", "`sow()` no longer accepts a list",
			"`sow()` now raises `TypeError` for a list", "Change the signature of `sow`", "chore: drop Python 3.9",
			"build: minimum Node.js version now 20",
			"Update the soil\n- Remove the `wet` option",
			"Trays have a new format. You'll need to sow again.", "Soil is separate. You must require it yourself.",
			"Passing a block when sowing rows now raises an error", "Default `quiet` to false", "Made `Tray` final",
			"Now the `cooling` default is `slow`", "Python 3.10 is the new minimum required version",
			"The type of `Kiln.heat` changes from `int` to `Celsius`", "`Tray` now has keyword only arguments",
		},
		"dependency may-break": {"deps: soil@2.0.0\n- Remove the `wet` option\n- Fix a leak"},
		"dependency":           {"deps: soil@2.0.0\n- Fix a leak"},
		"removal inferred":     {"Remove a line from the log of each firing."},
	})
}

func TestTheAuthorSaysSo(t *testing.T) {
	expectNotes(t, map[string][]string{
		"feature action": {":sparkles: feat(cli)!: rows"},
		"other action": {
			"Trays are lists. This is a binary-incompatible change.", "Trays are lists (NOT backward compatible with sets)",
			"Trays are lists. While it might constitute a breaking change for some, it is right.",
			"Trays move. This will break the paths of old ones.", "Trays are lists, which is possibly BC breaking if you sort",
			":boom: Trays are lists", "💥 **BREAKING**: trays are lists", ":warning: **Breaking:** trays are lists",
			"Trays\n\nMore.\n\nBREAKING CHANGE: they move", "**Potentially breaking**: trays are lists",
			"(possibly breaking) Trays are lists", "Breaking change - trays are lists", "[Linux] Breaking change: lists",
			"Trays cool\n* [Linux] **Breaking change** related to it: they are lists",
			"Trays are lists. This is a breaking change.",
			"Trays are lists, which is backwards incompatible", "Add-ons are incompatible with the old ones",
			"kubeadm: ACTION REQUIRED: trays", "Action required: trays are lists", "BC break: trays are lists",
			"[BC] Trays",
			"_Breaking:_ Trays", "(SEMVER-MAJOR) Trays", "Trays move. This will break existing plugins.",
			"Migration required: run the script",
			"Breaking change / fix (pump): lists",
			"修改：`fire` 去掉了参数。 **[不向下兼容]**", "【破壊的変更】トレイ", "Inkompatible Änderung: Listen", //nolint:misspell // German
			"breaking:\n* `sow()` takes integers",
		},
		"other": {
			"Trays\n\nBREAKING CHANGE: none", "Trays move (non-breaking)", "Keep breaking `BREAKING` lines",
			"Keep potentially breaking trays whole", "Trays move. This is not a breaking change.",
			"Warn if the pump is incompatible with the hose", "Line breaking is kept",
			"Skip it because the loader is breaking",
		},
		"bug inferred": {"Fix what was a breaking change in 1.2", "修复不兼容的问题"},
	})
}

func TestHeadingsAndVersions(t *testing.T) {
	for _, c := range []struct{ number, headings, text, want string }{
		{"2.0.0", "Removed Features (previously deprecated)", "wood - use gas", "removal may-break"},
		{"2.0.0", "Deprecations and Removals", "Remove `wood`", "removal may-break"},
		{"2.0.0", "Deprecations and Removals", "`wood` is deprecated", "deprecation"},
		{"2.0.0", "Deprecated", "The `wood` flag is removed", "removal inferred may-break"},
		{"1.1.0", "Neu und Korrekturen", "Reihen", "other"},
		{"1.1.0", "Fixes and enhancements", "Empty keys are refused, CVE-2099-0001", "security"},
		{"1.1.0", "Features and fixes", "Fix the pump", "bug"},
		{"1.1.0", "Removed", "Remove unused code", "removal"},
		{"1.1.0", "Documentation", "Remove the `wood` option", "documentation"},
		{"1.1.0", "Fixed>Linux", "The pump", "bug"},
		{"1.1.1", "Behavioural changes", "Trays are always closed", "other may-break"},
		{"1.1.0", "Backwards-compatibility notes", "Old labels cannot be read", "other may-break"},
		{"1.1.0", "Important notes", "Add rows", "feature inferred"},
		{"1.1.0", "Warnings", "Rows", "other"},
		{"1.1.0", "Compatibility", "MSRV changed to 1.70", "other may-break"},
		{"1.1.0", "Break changes", "Rows", "other action"},
		{"1.1.0", "Incompatibility list (compared to the old pumps)", "Rows", "other action"},
		{"1.1.0", "Internal", "🔒 A new token for our bot", "other chore"},
		{"1.1.0", "Updating", "Run `kiln migrate`", "other action"},
		{"1.1.0", "", "Dropped: `Kiln.vent`", "removal may-break"},
		{"1.1.0", "", "Rows. This change might break your scripts.", "other action"},
		{"1.1.0", "Upgrade checklist", "Stop the pump", "other action"},
		{"1.1.0", "Upgrade notes", "There are no upgrade notes for v1.1.", "other"},
		{"1.1.0", "Upgrade notes", "No longer waters trays", "other action"},
		{"1.1.0", "Achtung! Bitte vor dem Einspielen ganz genau lesen", "Die Pumpe", "other action"},
		{"1.1.0", "Patch Changes", "feat: rows", "feature"},
		{"1.1.0", "Minor Changes", "pump - fix the hose", "bug inferred"},
		{"1.1.0", "Minor Changes", "pump - a longer hose", "feature"},
		{"1.1.0", "", "Update soil to version 3385.vf1", "dependency chore"},
		{"1.1.0", "", "Tray management is removed", "removal inferred may-break"},
		{"1.1.0", "Major Changes", "Rows", "other"},
		{"2.0.0", "Major Changes", "Rows", "other action"},
		{"2.0.0-rc.1", "Major Changes", "Rows", "other action"},
		{"2024.0.0", "Major Changes", "Rows", "other"},
		// The larger the step, the less sure a wording needs to be.
		{"2.0.0", "", "The pump no longer sends a bell", "other may-break"},
		{"2.0.0", "", "deps: soil@2.0.0\n- `wet` is no longer set", "dependency may-break"},
		{"1.1.0", "", "The pump no longer sends a bell", "other"},
		{"2.0.0", "Changed", "`sow()` now counts rows from 1", "other may-break"},
		{"2.0.0", "Changed", "Rows are not sorted anymore", "other may-break"},
		{"2.0.0", "Improvements and fixes", "`sow()` now counts rows too", "other"},
		{"2.0.0", "Added", "`sow()` now counts rows too", "feature"},
		{"1.1.0", "Changed", "`sow()` now counts rows from 1", "other"},
		{"1.1.0", "", "`sow` now rejects a list", "other may-break"},
		{"1.1.0", "Fixed", "`sow` now rejects a list", "bug"},
		{"1.1.1", "", "`sow` now rejects a list", "other"},
		{"1.1.0", "Fixed", "Remove the `wood` option", "bug may-break"},
		{"1.1.1", "", "Remove the `wood` option", "removal inferred may-break"},
		{"1.1.1", "Fixed", "Remove the `wood` option", "bug"},
	} {
		if got := verdictOn(newNote(c.text), c.number, c.headings, nil); got != c.want {
			t.Errorf("%q under %q in %s is %q, want %q", c.text, c.headings, c.number, got, c.want)
		}
	}
}

func TestWhatASourceStates(t *testing.T) {
	for want, note := range map[string]*model.Note{
		"removal inferred may-break": {Kind: model.Other, Text: model.Text{Markdown: "Removed the `--wood` flag."}},
		"api-change may-break":       {Kind: model.APIChange, Text: model.Text{Markdown: "Removed the `--wood` flag."}},
		"other chore":                {Chore: true, Text: model.Text{Markdown: "Remove the `--wood` flag"}},
		"bug":                        {Kind: model.Bug, Judged: true, Text: model.Text{Markdown: "BREAKING: no wood"}},
	} {
		if got := verdictOn(note, "1.3.0", "", nil); got != want {
			t.Errorf("%q is %q, want %q", note.Markdown, got, want)
		}
	}
}

func TestAProjectsOwnHeadingsAndTags(t *testing.T) {
	own := map[string]string{"Mind the heat": "breaking", "[CHANGE]": "breaking", "Neu": "bug", "Breaking news": "chore"}
	for _, c := range []struct{ headings, text, want string }{
		{"🔥 Mind the Heat", "Rows", "other action"},
		{"", "[CHANGE] Rows", "other action"},
		{"Breaking news", "[CHANGE] Rows", "other chore"},
		{"", "Neu: Rows", "bug"},
		{"Neu", "Rows", "bug"},
		{"Breaking news", "Rows", "other chore"},
	} {
		if got := verdictOn(newNote(c.text), "1.3.0", c.headings, own); got != c.want {
			t.Errorf("%q under %q is %q, want %q", c.text, c.headings, got, c.want)
		}
	}
}

func TestALegendDefinesATag(t *testing.T) {
	legend := &model.Prose{Text: model.Text{Markdown: "- ADD\n  - 後方互換がある追加\n- CHANGE\n  - 後方互換のない変更"}}
	notes := []*model.Note{newNote("[CHANGE] Rows"), newNote("[ADD] Rows")}
	Judge(&model.Project{
		Intro:    []*model.Section{{Items: []model.Item{{Prose: legend}}}},
		Releases: []*model.Release{{Notes: notes}},
	}, nil)
	if !notes[0].ActionRequired || notes[1].ActionRequired {
		t.Errorf("got %t and %t", notes[0].ActionRequired, notes[1].ActionRequired)
	}
}

func TestMajorChangesBesideBreakingOnesAreOnlyNotable(t *testing.T) {
	project := judged("2.0.0", MajorChanges, nil, model.Item{Note: newNote("Rows")})
	release := project.Releases[0]
	release.Sections = append(release.Sections, &model.Section{Title: "Breaking Changes / Porting Guide"})
	release.Notes[0].Kind, release.Notes[0].ActionRequired = "", false
	if Judge(project, nil); release.Notes[0].ActionRequired {
		t.Error("the note requires action")
	}
}

func TestProse(t *testing.T) {
	for _, c := range []struct{ headings, text, want string }{
		{"", "This version is incompatible with all earlier ones.", "other action"},
		{"", "This release contains several breaking changes.", "other action"},
		{"", "This release has no breaking changes.", "other"},
		{"Upgrading>From source", "Stop the pump.", "other action"},
		{"Known issues", "Before you upgrade, stop the pump.", "known-issue"},
		{"", "Support for Python 3.8 has been removed.", "removal may-break"},
		{"", "The `wood` option is deprecated.", "deprecation"},
		{"", "The weeds were removed by our thanks.", "other"},
	} {
		prose := &model.Prose{Text: model.Text{Markdown: c.text, Plain: c.text}}
		judged("1.3.0", c.headings, nil, model.Item{Prose: prose})
		if got := describe(prose.Kind, false, prose.ActionRequired, prose.MayBreak, false); got != c.want {
			t.Errorf("%q under %q is %q, want %q", c.text, c.headings, got, c.want)
		}
	}
}

func TestOfHeading(t *testing.T) {
	for title, want := range map[string]string{
		":bug: Bug Fix":          "bug",
		":boom: Breaking Change": " action",
		":rocket: New Feature":   "feature",
		":house: Internal":       " chore",
		"🐛":                      "bug",
		"Security fixes":         "security",
		"Non-breaking changes":   "",
		"What's new":             "",
		"Removals and backward incompatible breaking changes": "removal action",
		"Bug fixes since the last release candidate":          "bug",
		"Deprecations (removal in next major release)":        "deprecation",
		"How we fixed the pump and what it cost":              "",
		"Neu: Die Pumpe läuft jetzt auch in der Nacht":        "feature",
	} {
		sense := OfHeading(title)
		if got := describe(sense.Kind, false, sense.ActionRequired, false, sense.Chore); got != want {
			t.Errorf("%q is %q, want %q", title, got, want)
		}
	}
}

func TestMayRetireKnowsEveryVerb(t *testing.T) {
	for _, verbs := range []map[string]bool{removalVerbs, deprecationVerbs} {
		for verb := range verbs {
			if !MayRetire(newNote(verb)) {
				t.Error(verb)
			}
		}
	}
}

func FuzzJudge(f *testing.F) {
	f.Add("Removed (old)", "**fix(a)!:** `a::b()` is removed, and\n- [BREAKING] 修复 -> c")
	f.Fuzz(func(t *testing.T, heading, text string) {
		note := newNote(text)
		verdictOn(note, "2.0.0", heading, nil)
		if note.Kind.Index() < 0 || note.ActionRequired && note.MayBreak {
			t.Errorf("%+v", note)
		}
	})
}
