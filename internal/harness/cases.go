package harness

import (
	"encoding/json"
	"os"
	"testing"
)

// Cases reads a JSON list of test cases. It fails the test if there are none.
func Cases[T any](t testing.TB, path string) []T {
	t.Helper()
	data, err := os.ReadFile(path)
	var cases []T
	if err != nil || json.Unmarshal(data, &cases) != nil || len(cases) == 0 {
		t.Fatal("cannot read the cases", err)
	}
	return cases
}
