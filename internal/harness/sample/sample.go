// Package sample gives tests whole projects, and files of expected output, without linking Hugo.
package sample

import (
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"relnotes/internal/core/model"
	"relnotes/internal/input/library"
	"relnotes/internal/input/source"
)

var update = flag.Bool("rewrite", false, "rewrite the expected output in testdata")

// Path returns the path of one of this package's changelogs, tables or manifests. Their projects are made up.
func Path(name string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "testdata", name)
}

// Load reads one project from a path, with any lifecycle tables.
func Load(t testing.TB, id, path string, tables ...string) *model.Project {
	t.Helper()
	request := library.Request{Locations: []source.Location{{Project: id, Source: path}}}
	for _, table := range tables {
		request.Lifecycle = append(request.Lifecycle, source.Location{Source: table})
	}
	projects, _, err := library.Load(t.Context(), request)
	if err != nil || len(projects) != 1 {
		t.Fatalf("%s gave %d projects and the error %v", path, len(projects), err)
	}
	return projects[0]
}

// Harbor returns a project in the Kubernetes format, with its lifecycle tables or without.
func Harbor(t testing.TB, withTables bool) *model.Project {
	t.Helper()
	if withTables {
		return Load(t, "harbor", Path("harbor.md"), Path("apis.yaml"), Path("gates.yaml"))
	}
	return Load(t, "harbor", Path("harbor.md"))
}

// Orchard returns an ordinary project.
func Orchard(t testing.TB) *model.Project {
	t.Helper()
	return Load(t, "orchard", Path("orchard.md"))
}

// FromText returns the project of a changelog.
func FromText(t testing.TB, changelog string) *model.Project {
	t.Helper()
	path := filepath.Join(t.TempDir(), "CHANGELOG.md")
	if err := os.WriteFile(path, []byte(changelog), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(t, "sample", path)
}

// Text returns a file's content.
func Text(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}

// Expect compares a text with a file in the calling package's testdata. With -rewrite it writes the file.
func Expect(t testing.TB, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	wanted, found := strings.Split(Text(t, path), "\n"), strings.Split(got, "\n")
	for i := range max(len(wanted), len(found)) {
		if i >= len(wanted) || i >= len(found) || wanted[i] != found[i] {
			t.Fatalf("%s:%d differs; -rewrite accepts the change. From there on, got:\n%s",
				path, i+1, strings.Join(found[min(i, len(found)):], "\n"))
		}
	}
}
