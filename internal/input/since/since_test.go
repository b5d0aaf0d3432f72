package since_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"relnotes/internal/core/diag"
	"relnotes/internal/harness"
	"relnotes/internal/input/discover"
	"relnotes/internal/input/library"
	"relnotes/internal/input/since"
)

const changelog = `# Changelog

## Unreleased

### Added

- Add a timer (#30)

## 1.1.0 - 2024-03-02

### Glazes

- Keep the shelf order when the
  door opens (#20)
- A slip ([#5](https://example.com/acme/kiln/pull/6))

## 1.0.0 - 2024-03-01

- Fire the first pot
`

// branch returns a repository with tagged releases, on a branch that has just left main.
func branch(t *testing.T, files ...string) *harness.Repository {
	r := harness.NewRepository(t, "kiln")
	r.Commit("Start", "v1.0.0")
	for i := 0; i < len(files); i += 2 {
		r.Write(files[i], files[i+1])
	}
	r.Commit("Release", "v1.1.0")
	r.Git("switch", "--quiet", "--create", "work")
	return r
}

// review returns each entry's release and text, and then each warning's line and code.
func review(t *testing.T, r *harness.Repository, ref string) string {
	t.Helper()
	locations, _, err := discover.Find(t.Context(), r.Dir)
	if err != nil {
		t.Fatal(err)
	}
	projects, read, err := library.LoadEntries(t.Context(), library.Request{Locations: locations, Unreleased: true})
	if err != nil {
		t.Fatal(err)
	}
	result, err := since.Compare(t.Context(), ref, projects, read, "")
	if err != nil {
		return err.Error()
	}
	var got []string
	for _, entry := range result.Entries {
		text, _ := entry.Text()
		got = append(got, fmt.Sprint(entry.Release.Version, ": ", text.Plain))
	}
	result.Findings.Sort()
	for _, finding := range result.Findings {
		if finding.Severity == diag.Warning {
			got = append(got, fmt.Sprint(finding.Line, " ", finding.Code))
		}
	}
	return strings.Join(got, "; ")
}

func TestABranchThatEditsAChangelog(t *testing.T) {
	r := branch(t, "CHANGELOG.md", changelog)
	const timer = "- Add a timer (#30)\n"
	for _, c := range []struct{ old, new, want string }{
		{timer, timer + "- Add a bell (#31)\n", "Unreleased: Add a bell"},
		{"(#30)", "(#30, #31)", "Unreleased: Add a timer"},
		{"# Changelog", "# Changelog", "0 no-entry"},
		{"the\n  door opens", "the door\n  opens", "0 no-entry"},
		{"first pot\n", "first pot\n\n[1.0.0]: https://example.com/acme/kiln/tree/v1.0.0\n", "0 no-entry"},

		{"### Added", "### Adedd", "Unreleased: Add a timer; 5 misspelt-heading"},
		{"### Added", "### Glazse", "Unreleased: Add a timer; 5 misspelt-heading"},
		{"### Added", "### Tools", "Unreleased: Add a timer"},
		{"### Added", "### Glazes", "Unreleased: Add a timer"},

		{"Add a timer", "TODO", "Unreleased: TODO; 7 placeholder"},
		{"#30", "#XXX", "Unreleased: Add a timer (#XXX); 7 placeholder"},
		{"a timer", "a TODO list in `#xxx` and #000", "Unreleased: Add a TODO list in #xxx and #000"},
		{"#30", "[#3](https://example.com/acme/kiln/pull/30)", "Unreleased: Add a timer; 7 label-mismatch"},

		{"- A slip", "- Add a bell\n- A slip", "1.1.0: Add a bell; 15 tagged-release"},
		{"- Keep the shelf order when the\n  door opens (#20)\n", "", "0 no-entry; 9 tagged-release"},
		{"2024-03-02", "2024-02-02", "0 no-entry; 9 tagged-release; 9 date-order"},

		{"## Unreleased", "## 1.2.0 - 2024-04-01", "1.2.0: Add a timer"},
		{"## Unreleased", "## 1.2.0 - 2023-04-01", "1.2.0: Add a timer; 3 date-order"},
		{"## 1.0.0", "## 1.0.1 - 2024-05-01\n\n- Mend the pot\n\n## 1.0.0", "1.0.1: Mend the pot"},
	} {
		r.Write("CHANGELOG.md", strings.Replace(changelog, c.old, c.new, 1))
		if got := review(t, r, "main"); got != c.want {
			t.Errorf("%q for %q gave %q, want %q", c.new, c.old, got, c.want)
		}
	}
}

func TestWhatMainGainedIsNotTheBranchs(t *testing.T) {
	r := branch(t, "CHANGELOG.md", changelog)
	r.Git("switch", "--quiet", "main")
	r.Write("CHANGELOG.md", strings.Replace(changelog, "first pot", "first vase", 1))
	r.Commit("Reword")
	r.Git("update-ref", "refs/remotes/origin/trunk", "main")
	r.Git("switch", "--quiet", "work")
	r.Write("CHANGELOG.md", strings.ReplaceAll(changelog, "\n", "\r\n"))
	for ref, want := range map[string]string{
		"main": "0 no-entry", "trunk": "0 no-entry",
		"--all": `--since: there is no branch, tag or commit "--all"`,
		"a b":   `--since: there is no branch, tag or commit "a b"`,
	} {
		if got := review(t, r, ref); got != want {
			t.Errorf("since %s: %s", ref, got)
		}
	}
}

func TestAFragmentIsAnEntry(t *testing.T) {
	r := branch(t, "CHANGELOG.md", changelog, "towncrier.toml", "[tool.towncrier]\ndirectory = \"changes\"\n",
		filepath.Join("changes", "31.feature.md"), "Add a bell")
	r.Write(filepath.Join("changes", "32.bugfix.md"), "Close the door")
	if got := review(t, r, "main"); got != "Unreleased: Close the door" {
		t.Error(got)
	}
}

func TestWithoutAChangelogTheCommitsAreTheEntries(t *testing.T) {
	r := branch(t)
	r.Git("switch", "--quiet", "main")
	r.Commit("Add a timer")
	r.Git("switch", "--quiet", "--force-create", "work")
	r.Commit("Add a bell")
	if got := review(t, r, "main"); got != "Unreleased: Add a bell" {
		t.Error(got)
	}
}
