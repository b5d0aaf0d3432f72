package main

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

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
		"examples/github-pages.yml":     ".github/workflows/pages.yml",
	} {
		text, err := os.ReadFile("../" + from)
		ok(t, err)
		r.Write(to, strings.Replace(string(text), "uses: OWNER/relnotes@VERSION", "uses: ./", 1))
	}
	succeed(t, r.Dir, "actionlint")
}

func TestTheActionInstallsOnlyWhatItsChecksumVouchesFor(t *testing.T) {
	harness.NeedProgram(t, "curl")
	const name = "relnotes_linux_amd64.tar.gz"
	archive, err := tarball("", []file{{"relnotes", []byte(standIn), true}})
	ok(t, err)
	files := fstest.MapFS{}
	for version, checksums := range map[string]string{
		"v1.0.0": fmt.Sprintf("%x  %s\n", sha256.Sum256(archive), name),
		"v2.0.0": fmt.Sprintf("%x  %s\n", sha256.Sum256(nil), name),
		"v3.0.0": "",
	} {
		files["o/relnotes/releases/download/"+version+"/"+name] = &fstest.MapFile{Data: archive}
		files["o/relnotes/releases/download/"+version+"/checksums.txt"] = &fstest.MapFile{Data: []byte(checksums)}
	}
	server := httptest.NewServer(http.FileServerFS(files))
	defer server.Close()
	for version, complaint := range map[string]string{
		"1.0.0": "", "v2.0.0": "has the checksum", "v3.0.0": "has the checksum", "v4.0.0": "cannot download",
		"main": "names no release",
	} {
		temp := t.TempDir()
		output, code := command(t, ".", []string{
			"GITHUB_SERVER_URL=" + server.URL, "RELNOTES_REPOSITORY=o/relnotes", "RELNOTES_VERSION=" + version,
			"RUNNER_OS=Linux", "RUNNER_ARCH=X64", "RUNNER_TEMP=" + temp, "GITHUB_PATH=" + temp + "/path", "no_proxy=*",
		}, "bash", "install.sh")
		added, _ := os.ReadFile(temp + "/path")
		if complaint == "" {
			expectStandIn(t, filepath.Join(strings.TrimSpace(string(added)), "relnotes"))
		} else if code == 0 || len(added) > 0 || !strings.Contains(output, complaint) {
			t.Errorf("%s: exit %d: %s", version, code, output)
		}
	}
}

func TestTheActionFetchesTheHistoryAndBuilds(t *testing.T) {
	r := harness.NewRepository(t, "seedbox")
	r.Commit("Sow", "v1.0.0")
	r.Write("a.md", "The shell must not expand a glob to this file.")
	r.Commit("Water")
	clone, bin := filepath.Join(t.TempDir(), "clone"), t.TempDir()
	r.Git("clone", "--quiet", "--depth=1", "--no-tags", "file://"+r.Dir, clone)
	ok(t, os.WriteFile(filepath.Join(bin, "relnotes"), []byte(standIn), 0o755))
	script, _ := filepath.Abs("build-site.sh")
	output, _ := command(t, clone, []string{
		"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"),
		"RELNOTES_OUT=site", "RELNOTES_BASE_URL=https://example.org/", "RELNOTES_ARGS=*.md\n--strict",
	}, "bash", script)
	if output != "ran with: build --out site --base-url https://example.org/ *.md --strict\n" {
		t.Error(output)
	}
	if got := r.Git("-C", clone, "describe", "--tags", "--abbrev=0"); got != "v1.0.0" {
		t.Errorf("the clone's last tag is %q", got)
	}
}
