package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"relnotes/internal/harness"
)

// standIn takes the place of the binary, which is slow to build. try.sh tries the real one.
const standIn = "#!/bin/sh\necho \"ran with: $*\"\nexit 3\n"

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// command runs a program in a folder, and returns all that it prints and its exit code.
func command(t *testing.T, dir string, env []string, name string, args ...string) (string, int) {
	t.Helper()
	c := exec.Command(harness.NeedProgram(t, name), args...)
	c.Dir, c.Env = dir, append(os.Environ(), env...)
	output, _ := c.CombinedOutput()
	return string(output), c.ProcessState.ExitCode()
}

func succeed(t *testing.T, dir, name string, args ...string) {
	t.Helper()
	if output, code := command(t, dir, nil, name, args...); code != 0 {
		t.Fatalf("%s %q: %s", name, args, output)
	}
}

// packages wraps the stand-in for this machine, and returns the folder of the packages.
func packages(t *testing.T) string {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in is a shell script")
	}
	t.Chdir("..")
	dir := t.TempDir()
	harness.WriteFile(t, filepath.Join(dir, noticesFile), "notices")
	harness.WriteFile(t, filepath.Join(dir, "binary"), standIn)
	ok(t, run([]string{"launcher", dir, "1.2.0-rc.1"}))
	ok(t, run([]string{"wrap", dir, "1.2.0-rc.1", runtime.GOOS + "_" + runtime.GOARCH, filepath.Join(dir, "binary")}))
	return filepath.Join(dir, "packages")
}

func expectStandIn(t *testing.T, program string) {
	t.Helper()
	if output, code := command(t, "", nil, program, "a b", "--c"); output != "ran with: a b --c\n" || code != 3 {
		t.Errorf("exit %d: %s", code, output)
	}
}

func TestTheNPMPackages(t *testing.T) {
	from, project := packages(t), t.TempDir()
	install := []string{"install", "--prefix", project, "--offline", "--ignore-scripts", "--no-audit", "--no-fund"}
	program := filepath.Join(project, "node_modules/.bin/relnotes")
	succeed(t, project, "npm", append(install, filepath.Join(from, "relnotes-1.2.0-rc.1.tgz"))...)
	if output, code := command(t, "", nil, program); code != 1 || !strings.Contains(output, "is missing; install its") {
		t.Errorf("without the platform's package, exit %d: %s", code, output)
	}
	both, _ := filepath.Glob(filepath.Join(from, "*.tgz"))
	succeed(t, project, "npm", append(install, both...)...)
	expectStandIn(t, program)
}

func TestNPMFetchesOnlyFromAScopeThatIsHeld(t *testing.T) {
	if fields := (release{version: "1.0.0"}).platformDependencies(); fields["optionalDependencies"] != nil {
		t.Errorf("with no scope: %v", fields)
	}
	got := fmt.Sprint(release{version: "1.0.0", npmScope: "@acme"}.platformDependencies()["optionalDependencies"])
	if !strings.Contains(got, "@acme/relnotes-win32-arm64:1.0.0") {
		t.Errorf("with a scope: %s", got)
	}
}

func TestTheWheel(t *testing.T) {
	wheels, _ := filepath.Glob(filepath.Join(packages(t), "relnotes-1.2.0rc1-py3-none-*.whl"))
	if len(wheels) != 1 {
		t.Fatalf("the wheels are %q", wheels)
	}
	archive, err := zip.OpenReader(wheels[0])
	ok(t, err)
	listed, err := fs.ReadFile(archive, "relnotes-1.2.0rc1.dist-info/RECORD")
	ok(t, err)
	if lines := strings.Count(string(listed), "\n"); lines != len(archive.File) {
		t.Errorf("RECORD lists %d of %d files", lines, len(archive.File))
	}
	packed, err := os.ReadFile(wheels[0])
	ok(t, err)
	if bytes.Contains(packed, []byte("PK\x07\x08")) || archive.File[0].Flags&dataDescriptor != 0 {
		t.Error("PyPI would refuse the wheel for its data descriptors")
	}
	ok(t, archive.Close())
	dir := t.TempDir()
	_, code := command(t, dir, nil, "python3", "-m", "venv", "env")
	harness.Need(t, code == 0, "Python's venv")
	succeed(t, dir, filepath.Join(dir, "env/bin/pip"), "install", "--no-index", wheels[0])
	expectStandIn(t, filepath.Join(dir, "env/bin/relnotes"))
}

func TestGoReleasersConfig(t *testing.T) {
	config, err := os.ReadFile("../.goreleaser.yaml")
	ok(t, err)
	var targets []string
	for _, p := range platforms {
		targets = append(targets, p.target)
	}
	if want := "targets: [" + strings.Join(targets, ", ") + "]"; !strings.Contains(string(config), want) {
		t.Errorf("it lacks %s", want)
	}
	r := harness.NewRepository(t, "relnotes") // The check wants a remote, which a checkout need not have.
	r.Git("remote", "add", "origin", "https://github.com/example/relnotes.git")
	r.Write(".goreleaser.yaml", string(config))
	succeed(t, r.Dir, "goreleaser", "check")
}

func TestTheWorkflowsAndScripts(t *testing.T) {
	scripts, _ := filepath.Glob("*.sh")
	succeed(t, ".", "shellcheck", append(scripts, "../.ci/run")...)
	// As a local action, action.yml is checked too, and so are the inputs that the recipe gives it.
	r := harness.NewRepository(t, "relnotes")
	for from, to := range map[string]string{
		"action.yml":                    "action.yml",
		".github/workflows/release.yml": ".github/workflows/release.yml",
		".github/workflows/site.yml":    ".github/workflows/site.yml",
		"examples/github-pages.yml":     ".github/workflows/pages.yml",
	} {
		text, err := os.ReadFile("../" + from)
		ok(t, err)
		r.Write(to, strings.Replace(string(text), "uses: OWNER/relnotes@VERSION", "uses: ./", 1))
	}
	succeed(t, r.Dir, "actionlint")
}

func TestAReleaseIsBuiltWithTheNewestPatchOfTheModulesGo(t *testing.T) {
	module, err := os.ReadFile("../go.mod")
	ok(t, err)
	workflow, err := os.ReadFile("../.github/workflows/release.yml")
	ok(t, err)
	line := regexp.MustCompile(`(?m)^go (\d+\.\d+)`).FindSubmatch(module)[1]
	if want := fmt.Sprintf("go-version: %q", line); !strings.Contains(string(workflow), want) {
		t.Errorf("the workflow lacks %s", want)
	}
}
