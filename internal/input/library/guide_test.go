package library

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"relnotes/internal/harness"
)

func TestAGuidesStepsAreRequiredActions(t *testing.T) {
	dir := t.TempDir()
	changelog, guide := filepath.Join(dir, "CHANGELOG.md"), filepath.Join(dir, "UPGRADING.md")
	harness.WriteFile(t, changelog, "## 2.0.0\n\n- Tidy the shelves\n")
	harness.WriteFile(t, guide, `# Upgrading

## From 1.x to 2.0

- [Trays](#trays)

### What's new

- Add a lid

#### Upgrade

- Empty the kiln first

### Trays

- Pass a size

### Pots have become trays

Say tray for pot.
`)
	var got []string
	for _, note := range loadAll(t, Request{}, changelog, guide)[0].Releases[0].Notes {
		got = append(got, fmt.Sprintf("%s:%d %v", note.Source.File.Name, note.Source.Line, note.ActionRequired))
	}
	want := []string{"CHANGELOG.md:3 false", "UPGRADING.md:19 true", "UPGRADING.md:13 true", "UPGRADING.md:17 true", "UPGRADING.md:9 false"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
