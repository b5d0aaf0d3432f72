package analysis

import (
	"slices"
	"strings"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/core/route"
	"relnotes/internal/core/version"
)

// historyOf makes a project from a changelog's entries, top first. Each is a version, perhaps with @date,
// and perhaps with <parents for a tag that builds on those. Each release has one note of its own.
func historyOf(entries string, fromCommits bool) *model.Project {
	project := &model.Project{ID: "p", Style: model.General, GitHistory: strings.Contains(entries, "<")}
	file, byName, parents := &model.File{}, map[string]*model.Release{}, map[*model.Release]string{}
	for line, entry := range strings.Fields(entries) {
		entry, buildsOn, tagged := strings.Cut(entry, "<")
		name, date, _ := strings.Cut(entry, "@")
		v, _ := version.Parse(name, version.Semantic)
		release := &model.Release{Version: v, Date: date, FromCommits: fromCommits}
		release.Source = model.Position{File: file, Line: line}
		release.Notes = []*model.Note{{Text: model.Text{Plain: "Mend part " + name}, Release: release}}
		if tagged {
			release.Tag, parents[release] = &model.Tag{Date: date}, buildsOn
		}
		project.Releases, byName[name] = append(project.Releases, release), release
	}
	for release, names := range parents {
		for name := range strings.FieldsFuncSeq(names, func(r rune) bool { return r == ',' }) {
			release.Tag.BuildsOn = append(release.Tag.BuildsOn, byName[name])
		}
	}
	Sort(project.Releases)
	for i, release := range project.Releases {
		release.Order = len(project.Releases) - 1 - i
	}
	route.Assign(project)
	Join(project)
	Descend(project)
	return project
}

func TestAProjectMayBeginToCountAnew(t *testing.T) {
	for listed, want := range map[string]string{
		"1.1.0 1.0.0 2024.03.1 2024.01.0":                      "1.1.0 1.0.0 2024.03.1 2024.01.0",
		"2024.01.0 2024.03.1 1.0.0 1.1.0":                      "1.1.0 1.0.0 2024.03.1 2024.01.0",
		"24.03@2024-03-01 1.0.0@2024-07-01":                    "1.0.0 24.03",
		"Unreleased 1.7.3 131 130 101":                         "Unreleased 1.7.3 131 130 101",
		"1.0.0 2021.2 2021.1 0.9.0":                            "1.0.0 2021.2 2021.1 0.9.0",
		"2021.2 2021.1 1.1.0 1.0.0":                            "2021.2 2021.1 1.1.0 1.0.0",
		"1.9.2 1.9.1 2021.2 2021.1 1.9.0":                      "2021.2 2021.1 1.9.2 1.9.1 1.9.0",
		"1.5.0@2024-05-01 2.0.0@2024-03-01 1.4.0@2024-01-01":   "2.0.0 1.5.0 1.4.0",
		"15.0.0@2016-04-07 0.14.0@2015-10-07 0.1.0@2013-05-29": "15.0.0 0.14.0 0.1.0",
	} {
		if got := strings.Join(versionsOf(historyOf(listed, false).Releases), " "); got != want {
			t.Errorf("%s\n got %s\nwant %s", listed, got, want)
		}
	}
}

func TestWhatAReleaseContains(t *testing.T) {
	for _, c := range []struct {
		name, entries, from, to, want, late string
		commits                             bool
	}{
		{name: "the higher release has the wrong year", from: "1.0.0", to: "1.2.1", want: "1.2.1 1.2.0 1.1.1 1.1.0",
			entries: "1.2.1@2024-03-09 1.2.0@2023-03-04 1.1.1@2024-03-03 1.1.0@2024-03-02 1.0.0@2023-01-01"},
		{name: "the patch has the wrong year", from: "1.0.0", to: "1.1.1", want: "1.1.1 1.1.0 1.0.1", late: "1.0.1",
			entries: "1.1.1@2024-04-01 1.1.0@2024-03-01 1.0.1@2025-02-01 1.0.0@2024-01-01"},
		{name: "its place in the file agrees", from: "1.0.0", to: "1.1.0", want: "1.1.0",
			entries: "1.0.1@2024-04-01 1.1.0@2024-03-01 1.0.0@2024-01-01"},
		{name: "it came out with a higher patch", from: "1.0.0", to: "1.1.1", want: "1.1.1 1.1.0",
			entries: "1.1.1@2024-04-01 1.1.0@2024-03-01 1.0.1@2024-04-01 1.0.0@2024-01-01"},
		{name: "two dates on each side agree", from: "1.0.0", to: "1.1.1", want: "1.1.1 1.1.0",
			entries: "1.1.1@2024-03-09 1.1.0@2024-03-01 1.0.2@2024-05-01 1.0.1@2024-04-01 1.0.0@2024-01-01"},
		{name: "Git outranks dates and places", from: "1.0.0", to: "1.1.0", want: "1.1.0 1.0.1",
			entries: "1.0.1@2024-04-01<1.0.0 1.1.0@2024-03-01<1.0.1 1.0.0@2024-01-01<"},
		{name: "Git shows a backport", from: "1.0.0", to: "1.1.0", want: "1.1.0",
			entries: "1.1.0@2024-03-01<1.0.0 1.0.1@2024-04-01<1.0.0 1.0.0@2024-01-01<"},
		{name: "a backport is merged forward", from: "1.1.0", to: "1.1.1", want: "1.1.1 1.0.1",
			entries: "1.1.1@2024-04-02<1.1.0,1.0.1 1.1.0@2024-03-01<1.0.0 1.0.1@2024-04-01<1.0.0 1.0.0@2024-01-01<"},
		{name: "an earlier patch on a branch, with written notes", from: "1.0.0", to: "1.1.0", want: "1.1.0 1.0.1",
			entries: "1.1.0@2024-03-01<1.0.0 1.0.1@2024-02-01<1.0.0 1.0.0@2024-01-01<"},
		{name: "an earlier patch on a branch, from commits", from: "1.0.0", to: "1.1.0", want: "1.1.0", commits: true,
			entries: "1.1.0@2024-03-01<1.0.0 1.0.1@2024-02-01<1.0.0 1.0.0@2024-01-01<"},
		{name: "a beta left before a minor release", from: "2.0.0-beta.1", to: "2.0.0", want: "2.0.0 1.1.0",
			entries: "2.0.0@2024-04-01<2.0.0-beta.1,1.1.0 2.0.0-beta.1@2024-02-01<1.0.0 1.1.0@2024-03-01<1.0.0 1.0.0<"},
		{name: "a final has its candidate", from: "1.0.0", to: "1.1.0", want: "1.1.0 1.1.0-rc.1", commits: true,
			entries: "1.1.0@2024-03-01<1.0.0 1.1.0-rc.1@2024-02-01<1.0.0 1.0.0@2024-01-01<"},
		{name: "a named pre-release", from: "1.0.0", to: "latest", want: "2.0.0 2.0.0-fix-login.0",
			entries: "2.0.0 2.0.0-fix-login.0 1.0.0"},
		{name: "a new count", from: "2024.03.1", to: "latest", want: "1.1.0 1.0.0", entries: "1.1.0 1.0.0 2024.03.1"},
	} {
		u, err := Diff(historyOf(c.entries, c.commits), c.from, c.to)
		if err != nil {
			t.Fatal(c.name, err)
		}
		got, late := strings.Join(versionsOf(u.Releases), " "), strings.Join(u.lateReleases(), " ")
		if got != c.want || late != c.late {
			t.Errorf("%s: got %q, and %q in doubt", c.name, got, late)
		}
	}
}

func TestGitSaysWhichCommitsAreOneChange(t *testing.T) {
	const subject = " 28 ann Fix the crash when the kiln door opens at night"
	for _, c := range []struct {
		newer, patch string
		had          bool
	}{
		{"2.0.0" + subject, "first", true},
		{"2.0.0 31 bo Mend the latch", "first", true},
		{"2.0.0" + subject, "second", false},
		{"1.0.2" + subject, "second", false},
	} {
		project := projectOf(c.newer, "1.0.1"+subject)
		project.Style = model.General
		project.Releases[0].Notes[0].Commit = &model.Commit{ID: "b", Patch: c.patch}
		project.Releases[1].Notes[0].Commit = &model.Commit{ID: "a", Patch: "first"}
		Join(project)
		Descend(project)
		u, err := Diff(project, "1.0.1", "latest")
		if err != nil || (len(u.Had) == 1) != c.had || (len(u.Entries) == 1) == c.had {
			t.Errorf("%s as the %s patch: got %+v, %v", c.newer, c.patch, u, err)
		}
	}
}

func TestARevertedLandingVouchesForNothing(t *testing.T) {
	const order = " ann When merging lists, the dock ledger prefers the order of the request to that of the stored cargo"
	project := projectOf("1.2.0 300"+order, "1.1.2 301"+order, "1.1.1 250 bo Mend the gangway",
		"1.1.0 200 bo The merge order of dock ledger lists with a request is reverted until a stall is understood",
		"1.1.0-beta.0 100"+order)
	Join(project)
	Descend(project)
	for _, from := range []string{"1.1.1", "1.1.2"} {
		u, err := Diff(project, from, "1.2.0")
		if err != nil || !slices.ContainsFunc(u.Entries, func(entry Entry) bool { return entry.Note.ID == "pr-300" }) {
			t.Errorf("from %s: got %+v, %v", from, u, err)
		}
	}
}
