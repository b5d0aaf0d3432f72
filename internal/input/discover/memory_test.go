package discover

import (
	"path/filepath"
	"testing"

	"relnotes/internal/harness"
)

func TestASearchReadsAgainOnlyWhatChanged(t *testing.T) {
	dir := t.TempDir()
	older, newer := filepath.Join(dir, "changelog", "1.0.0.md"), filepath.Join(dir, "changelog", "1.1.0.md")
	var memory Memory
	search := func(newest string) (ofOlder, ofNewer any) {
		harness.WriteFile(t, older, "- Sow.\n")
		harness.WriteFile(t, newer, newest)
		if found, _, err := memory.Find(t.Context(), dir); len(found) != 1 {
			t.Fatal(found, err)
		}
		ofOlder, _ = memory.byPath.Load(older)
		ofNewer, _ = memory.byPath.Load(newer)
		return ofOlder, ofNewer
	}
	first, _ := search("- Water.\n")
	second, changed := search("- Water.\n- Weed.\n")
	if first == nil || first != second {
		t.Error("the unchanged file was read again")
	}
	if notes := changed.(*reading).releases[0].notes; notes != 2 {
		t.Errorf("the changed file has %d notes", notes)
	}
}
