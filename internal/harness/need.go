package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Need skips a test that lacks something, and says what. Under CI it fails the test instead.
func Need(t testing.TB, present bool, what string) {
	t.Helper()
	if present {
		return
	}
	if os.Getenv("CI") != "" {
		t.Fatalf("under CI this test needs %s", what)
	}
	t.Skipf("this test needs %s", what)
}

// Corpus returns the folder of real changelogs, and the sources that make the full site.
// The corpus is not part of the project, so a test skips without it even under CI.
func Corpus(t testing.TB) (dir string, sources []string) {
	t.Helper()
	if dir = os.Getenv("RELNOTES_CORPUS"); dir == "" {
		t.Skip("this test needs RELNOTES_CORPUS to name the corpus")
	}
	sources, err := CorpusSources(dir)
	if err != nil {
		t.Fatal(err)
	}
	return dir, sources
}

// CorpusSources returns the Kubernetes and Kotlin folders of a corpus, and this Go's API lists.
func CorpusSources(dir string) ([]string, error) {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	return []string{filepath.Join(dir, "kubernetes"), filepath.Join(dir, "kotlin"), filepath.Join(strings.TrimSpace(string(goroot)), "api")}, err
}
