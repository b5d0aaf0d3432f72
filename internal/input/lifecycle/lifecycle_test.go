package lifecycle_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"relnotes/internal/harness/sample"
	"relnotes/internal/input/library"
	"relnotes/internal/input/source"
)

func TestEvents(t *testing.T) {
	var out strings.Builder
	for _, event := range sample.Harbor(t, true).Lifecycle.Events {
		fmt.Fprintf(&out, "%s %s %s %s %q %s:%d\n",
			event.Version, event.Type, event.Name, event.Kind, event.Replacement,
			event.Source.File.Name, event.Source.Line)
	}
	sample.Expect(t, "events.txt", out.String())
}

func TestAFolderOfTablesWithSeveralDocuments(t *testing.T) {
	dir := t.TempDir()
	table := "---\n" + sample.Text(t, sample.Path("apis.yaml")) + "---\n" + sample.Text(t, sample.Path("gates.yaml"))
	if err := os.WriteFile(filepath.Join(dir, "all.yml"), []byte(table), 0o600); err != nil {
		t.Fatal(err)
	}
	got := sample.Load(t, "harbor", sample.Path("harbor.md"), dir).Lifecycle.Events
	if want := sample.Harbor(t, true).Lifecycle.Events; len(got) != len(want) {
		t.Errorf("got %d events, want %d", len(got), len(want))
	}
}

func TestBadTables(t *testing.T) {
	const good = "deprecated-versions:\n- {version: a/v1, kind: A, removed-in: v1.2.0}\n"
	for table, want := range map[string]string{
		good + "- {version: b/v1, removed-in: soon}": `table.yaml:3: warning: this row is left out: removed-in of b/v1`,
		good + "- {kind: B, removed-in: v1.2.0}":     "table.yaml:3: warning: this row is left out: it has no version",
		good + "- [":                                 "table.yaml:3: error: this is not YAML",
		"apiVersion: v1\nkind: Pod":                  "table.yaml: error: this is not a lifecycle table",
	} {
		path := filepath.Join(t.TempDir(), "table.yaml")
		if err := os.WriteFile(path, []byte(table), 0o600); err != nil {
			t.Fatal(err)
		}
		_, findings, err := library.Load(t.Context(), library.Request{
			Locations: []source.Location{{Source: sample.Path("orchard.md")}},
			Lifecycle: []source.Location{{Source: path}},
		})
		if got := fmt.Sprint(findings, err); !strings.Contains(got, want) {
			t.Errorf("%q: got %s", table, got)
		}
	}
}
