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

func TestAnAnnouncementsIntroductionAsksNothing(t *testing.T) {
	dir := t.TempDir()
	changelog, guide := filepath.Join(dir, "CHANGELOG.md"), filepath.Join(dir, "2.0-Upgrade.md")
	harness.WriteFile(t, changelog, "## 2.0.0\n\n- Tidy the shelves\n")
	harness.WriteFile(t, guide, "# Kiln 2\n\n1. Read on.\n2. Tell your friends.\n\n## 🎉 Key features\n\n- A lid\n\n"+
		"## Upgrade\n\n- Empty the kiln first\n")
	release := loadAll(t, Request{}, changelog, guide)[0].Releases[0]
	var got []string
	for _, note := range release.Notes {
		got = append(got, fmt.Sprint(note.Plain, " ", note.ActionRequired))
	}
	if want := []string{"Tidy the shelves false", "Empty the kiln first true", "A lid false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if intro := release.Sections[1].Items[0].Prose; intro == nil || intro.Markdown != "1. Read on.\n\n2. Tell your friends." {
		t.Errorf("the introduction is %v", intro)
	}
}
