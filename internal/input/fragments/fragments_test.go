package fragments_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/harness"
	"relnotes/internal/input/discover"
	"relnotes/internal/input/fragments"
	"relnotes/internal/input/library"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata")

// unpack makes a repository of a case's files, and returns the case.
func unpack(t *testing.T, name string) (*harness.Repository, *txtar.Archive) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	r := harness.NewRepository(t, "kiln")
	r.Git("remote", "add", "origin", "https://github.com/acme/kiln")
	for _, file := range archive.Files[:len(archive.Files)-1] {
		r.Write(file.Name, string(file.Data))
	}
	return r, archive
}

// load reads a folder as a command with no source does.
func load(t *testing.T, dir string, unreleased bool) ([]*model.Project, diag.List) {
	t.Helper()
	locations, _, err := discover.Find(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	projects, findings, err := library.Load(t.Context(), library.Request{Locations: locations, Unreleased: unreleased})
	if err != nil {
		t.Fatal(err)
	}
	return projects, findings
}

func describePending(projects []*model.Project, findings diag.List, dir string) string {
	var out strings.Builder
	for _, project := range projects {
		release := project.Releases[0]
		if !release.Waiting {
			continue
		}
		fmt.Fprintln(&out, "#", project.Name)
		for _, section := range release.Sections {
			fmt.Fprintln(&out, "##", section.Title)
			for _, item := range section.Items {
				text, at := item.Text()
				fmt.Fprintf(&out, "%s:%d: ", at.File.Name, at.Line)
				if n := item.Note; n != nil {
					fmt.Fprint(&out, n.Kind, map[bool]string{true: " ACTION"}[n.ActionRequired], " ")
					fmt.Fprint(&out, n.Refs, n.AuthorNames(), n.GroupSlugs(), " ")
				}
				fmt.Fprintf(&out, "%q\n", text.Markdown)
			}
		}
	}
	for _, finding := range findings {
		fmt.Fprintln(&out, filepath.ToSlash(strings.TrimPrefix(finding.Error(), dir+string(filepath.Separator))))
	}
	return out.String()
}

func TestCases(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			r, archive := unpack(t, filepath.Base(name))
			projects, findings := load(t, r.Dir, true)
			got, want := describePending(projects, findings, r.Dir), &archive.Files[len(archive.Files)-1]
			if *update {
				want.Data = []byte(got)
				harness.WriteFile(t, name, string(txtar.Format(archive)))
			}
			if got != string(want.Data) {
				t.Errorf("got\n%s\nwant\n%s", got, want.Data)
			}
			if projects, _ = load(t, r.Dir, false); describePending(projects, nil, r.Dir) != "" {
				t.Error("fragments are read though nothing asks for them")
			}
		})
	}
}

func TestFragmentsSavedOnWindowsAreReadAlike(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	for _, name := range names {
		r, archive := unpack(t, filepath.Base(name))
		files, want := archive.Files[:len(archive.Files)-1], archive.Files[len(archive.Files)-1]
		for _, file := range files {
			r.Write(file.Name, "\ufeff"+strings.ReplaceAll(string(file.Data), "\n", "\r\n"))
		}
		projects, findings := load(t, r.Dir, true)
		if got := describePending(projects, findings, r.Dir); got != string(want.Data) {
			t.Errorf("%s gives\n%s", name, got)
		}
	}
}

func TestAFragmentOutsideTheProjectIsNotRead(t *testing.T) {
	r, _ := unpack(t, "towncrier.txtar")
	outside := filepath.Join(t.TempDir(), "secret")
	harness.WriteFile(t, outside, "The combination is 1234.\n")
	if err := os.Symlink(outside, filepath.Join(r.Dir, "news/99.feature.rst")); err != nil {
		t.Skip(err)
	}
	projects, findings := load(t, r.Dir, true)
	got := describePending(projects, findings, r.Dir)
	if strings.Contains(got, "combination") || !strings.Contains(got, "news/99.feature.rst: warning") {
		t.Error(got)
	}
}

func TestTheFoldersAndTheConfigAreWatched(t *testing.T) {
	r, _ := unpack(t, "towncrier.txtar")
	for _, name := range []string{"news", "pyproject.toml"} {
		if watched := fragments.Watched(r.Dir); !slices.Contains(watched, filepath.Join(r.Dir, name)) {
			t.Errorf("%s is not among %q", name, watched)
		}
	}
}
