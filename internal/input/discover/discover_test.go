package discover_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"relnotes/internal/config"
	"relnotes/internal/core/diag"
	"relnotes/internal/core/model"
	"relnotes/internal/harness"
	"relnotes/internal/input/discover"
	"relnotes/internal/input/library"
	"relnotes/internal/input/source"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata")

// TestCheckouts makes a checkout of each archive in testdata, and compares the projects read from it with the
// archive's last file. The archive's comment may have these lines:
//
//	remote: ADDRESS
//	tags: TAG...      a commit with those tags, a day after the last
//	sources: SOURCE...  what to read, in place of relnotes.toml or a search
//	link: NAME TARGET
//	no git
//
// A file named as in v1.0.0:NEWS has that content only in the commit whose first tag that is.
func TestCheckouts(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	if len(names) == 0 {
		t.Fatal("there are no cases")
	}
	for _, name := range names {
		t.Run(strings.TrimSuffix(filepath.Base(name), ".txtar"), func(t *testing.T) {
			name, _ := filepath.Abs(name)
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			want := &archive.Files[len(archive.Files)-1]
			got := read(t, lay(t, archive))
			if *update {
				want.Data = []byte(got)
				err = os.WriteFile(name, txtar.Format(archive), 0o644)
			}
			if err != nil || got != string(want.Data) {
				t.Errorf("got\n%s\nwant\n%s\n%v", got, want.Data, err)
			}
		})
	}
}

// lay makes the archive's folder the current one, and returns the sources that it names.
func lay(t *testing.T, archive *txtar.Archive) (sources []string) {
	dir := filepath.Join(t.TempDir(), "clone")
	var repository *harness.Repository
	if !strings.Contains(string(archive.Comment), "\nno git\n") {
		repository = harness.NewRepository(t, "clone")
		dir = repository.Dir
	}
	writeFiles(t, dir, archive, "")
	for line := range strings.Lines(string(archive.Comment)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch key {
		case "remote":
			repository.Git("remote", "add", "origin", value)
		case "tags":
			tags := strings.Fields(value)
			written := writeFiles(t, dir, archive, tags[0])
			repository.Commit("Work towards "+value, tags...)
			for _, name := range written {
				repository.Git("rm", "--quiet", name)
			}
			writeFiles(t, dir, archive, "")
		case "link":
			name, target, _ := strings.Cut(value, " ")
			if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
				t.Skip(err)
			}
		case "sources":
			sources = strings.Fields(value)
		}
	}
	t.Chdir(dir)
	return sources
}

// writeFiles writes the files of one tag, or those of none, and returns their names.
func writeFiles(t *testing.T, dir string, archive *txtar.Archive, tag string) (names []string) {
	for _, file := range archive.Files[:len(archive.Files)-1] {
		own, name, isTagged := strings.Cut(file.Name, ":")
		if !isTagged {
			own, name = "", file.Name
		}
		if own == tag {
			harness.WriteFile(t, filepath.Join(dir, name), string(file.Data))
			names = append(names, name)
		}
	}
	return names
}

func read(t *testing.T, sources []string) string {
	var request library.Request
	var findings diag.List
	var out strings.Builder
	settings, err := config.Load(config.FileName)
	switch {
	case len(sources) > 0:
		for _, name := range sources {
			id, rest, assigned := strings.Cut(name, "=")
			if !assigned {
				id, rest = "", name
			}
			request.Locations = append(request.Locations, source.Location{Project: id, Source: rest})
		}
	case err == nil:
		request.Settings = settings
		for _, project := range settings.Projects {
			for _, name := range project.Sources {
				request.Locations = append(request.Locations, source.Relative(".", project.ID, name))
			}
		}
	default:
		request.Locations, findings, err = discover.Find(t.Context(), ".")
		if err != nil {
			return fmt.Sprintln(err)
		}
		for _, location := range request.Locations {
			fmt.Fprintln(&out, "chose", filepath.ToSlash(location.Source))
		}
	}
	projects, found, err := library.Load(t.Context(), request)
	if err != nil {
		fmt.Fprintln(&out, err)
	}
	for _, project := range projects {
		out.WriteString(describe(project))
	}
	for _, d := range slices.Concat(findings, found) {
		if d.Severity == diag.Warning {
			fmt.Fprintln(&out, d)
		}
	}
	return out.String()
}

func describe(project *model.Project) string {
	words := []string{"#", project.ID, fmt.Sprintf("%q", project.Name), project.Repository}
	if project.Main {
		words = append(words, "main")
	}
	if project.Family != "" {
		words = append(words, "family="+project.Family)
	}
	text := strings.Join(strings.Fields(strings.Join(words, " ")), " ") + "\n"
	for _, release := range project.Releases {
		line := fmt.Sprintln(release.Version, release.Date, release.DateFrom, len(release.Notes), release.Title)
		text += "  " + strings.Join(strings.Fields(line), " ") + "\n"
	}
	return text
}
