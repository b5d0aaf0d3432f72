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

// NeedProgram is Need for a program on the PATH. It returns the program's path.
func NeedProgram(t testing.TB, name string) string {
	t.Helper()
	program, err := exec.LookPath(name)
	Need(t, err == nil, name)
	return program
}

// Corpus returns the folder of real changelogs, and the sources that make the full site.
// The corpus is not part of the project, so a test skips without it even under CI.
func Corpus(t testing.TB) (dir string, sources []string) {
	t.Helper()
	dir = os.Getenv("RELNOTES_CORPUS")
	if dir == "" {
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
	goAPI := filepath.Join(strings.TrimSpace(string(goroot)), "api")
	return []string{filepath.Join(dir, "kubernetes"), filepath.Join(dir, "kotlin"), goAPI}, err
}
