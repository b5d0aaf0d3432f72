package analysis_test

import (
	"testing"

	"relnotes/internal/harness/sample"
)

func TestADeprecationThatWasTakenBackIsNotAnnounced(t *testing.T) {
	project := sample.FromText(t, "## 2.0.0\n- Rows\n## 1.2.0\n- `tray.tilt_up` is no longer deprecated\n"+
		"## 1.1.0\n- Deprecate `tray.tilt_up`\n## 1.0.0\n- First")
	for from, want := range map[string]int{"1.1.0": 1, "1.2.0": 0} {
		if got := len(diff(t, project, from, "2.0.0", "tray.tilt_up()").Earlier); got != want {
			t.Errorf("from %s there are %d announcements", from, got)
		}
	}
}
