package frontend_test

import (
	"path/filepath"
	"strings"
	"testing"

	"relnotes/internal/harness/nodetest"
)

// TestUnits runs each test/NAME.test.ts as the subtest NAME. Tests that need data from Go are in
// folders below test/, and the package that makes the data runs them.
func TestUnits(t *testing.T) {
	files, err := filepath.Glob("test/*.test.ts")
	if err != nil || len(files) == 0 {
		t.Fatal("found no unit tests", err)
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".test.ts"), func(t *testing.T) {
			nodetest.Run(t, file)
		})
	}
}
