package e2e

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"relnotes/internal/config"
	"relnotes/internal/harness"
)

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// "exits N ARGS" runs relnotes and checks its exit code.
		"exits": func(script *testscript.TestScript, _ bool, args []string) {
			failed, is := errors.AsType[*exec.ExitError](script.Exec("relnotes", args[1:]...))
			if !is || strconv.Itoa(failed.ExitCode()) != args[0] {
				script.Fatalf("got %v, want exit %s", failed, args[0])
			}
		},
	}})
}

func TestTheDemoNeedsNothingOnPATH(t *testing.T) {
	command := exec.Command("relnotes", "build", "--demo", "--strict")
	command.Dir, command.Env = t.TempDir(), []string{"PATH="}
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if !strings.Contains(readFile(t, command.Dir, "public/tidewater/1.5.0/index.html"), `id="pr-2480"`) {
		t.Error("the demo's notes are missing")
	}
}

func TestAKilledBuildLeavesTheLastGoodSite(t *testing.T) {
	dir := folder(t, "CHANGELOG.md", "## 1.0.0\n- good")
	run(t, dir, "relnotes", "build")
	good := readFile(t, dir, "public/index.html")
	staged := func() int {
		names, _ := filepath.Glob(filepath.Join(dir, ".public.*", "site", "*"))
		return len(names)
	}
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGKILL} {
		command := exec.Command("relnotes", "build", "--demo")
		command.Dir = dir
		ok(t, command.Start())
		for tries := 0; staged() == 0 && tries < 60_000; tries++ {
			time.Sleep(time.Millisecond)
		}
		ok(t, command.Process.Signal(signal))
		if err := command.Wait(); err == nil || readFile(t, dir, "public/index.html") != good {
			t.Errorf("after %v: %v", signal, err)
		}
	}
	if run(t, dir, "relnotes", "build"); staged() > 0 {
		t.Error("the killed build's files were not swept up")
	}
}

var codeBlock = regexp.MustCompile("(?s)```(\\w+)(?: title=\"([^\"]+)\")?\n(.*?)```")

// TestTheManualsExamples writes each block that has a title to that file, parses
// each config, and runs each relnotes command but serve, which does not end.
func TestTheManualsExamples(t *testing.T) {
	pages, _ := filepath.Glob(repository + "/docs/*.md")
	commands := 0
	for _, page := range append(pages, repository+"/README.md") {
		checkout := harness.NewRepository(t, "seedbox")
		dir := checkout.Dir
		write(t, dir, "CHANGELOG.md", readFile(t, "../cli/demo/changelogs/seedbox/CHANGELOG.md"), "logo.svg", "<svg/>")
		checkout.Git("add", ".")
		checkout.Commit("Sow")
		for _, block := range codeBlock.FindAllStringSubmatch(readFile(t, page), -1) {
			if block[2] != "" {
				write(t, dir, block[2], block[3])
			}
			isConfig := block[1] == "toml" && (block[2] == "" || block[2] == config.FileName)
			if _, err := config.Parse(page, []byte(block[3])); isConfig && err != nil {
				t.Error(err)
			}
			for line := range strings.Lines(block[3]) {
				line, _, _ = strings.Cut(line, " #")
				if args := strings.Fields(line); block[1] == "sh" && len(args) > 1 && args[0] == "relnotes" && args[1] != "serve" {
					run(t, dir, "relnotes", args[1:]...)
					commands++
				}
			}
		}
	}
	if commands < 10 {
		t.Errorf("only %d commands were found", commands)
	}
}
