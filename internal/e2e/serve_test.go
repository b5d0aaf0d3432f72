package e2e

import (
	"bufio"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"relnotes/internal/harness"
)

// startServe runs relnotes serve, and returns the address that it prints.
func startServe(t *testing.T, dir string, args ...string) string {
	origin, _ := startStoppable(t, dir, args...)
	return origin
}

func startStoppable(t *testing.T, dir string, args ...string) (origin string, stop func()) {
	command := exec.Command("relnotes", append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...)
	command.Dir = dir
	output, err := command.StderrPipe()
	ok(t, err)
	stop = start(t, command)
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if address := regexp.MustCompile(`http://[\d.:]+`).FindString(lines.Text()); address != "" {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return address, stop
		}
	}
	t.Fatal("serve ended without an address")
	return "", nil
}

func TestServeBehavesLikeTheHost(t *testing.T) {
	origin := startServe(t, t.TempDir(), demoSources(t)...)
	checkHost(t, origin, "", readFile(t, demoDir(t), "_headers"))
	if location := get(t, origin+"/tidewater/latest/").Header.Get("Location"); location != "/tidewater/1.5.1/" {
		t.Errorf("latest leads to %q", location)
	}
	if status := getAs(t, origin+"/", "elsewhere.example.org").StatusCode; status != http.StatusForbidden {
		t.Errorf("another host's name gets %d", status)
	}
}

func TestServeReloadsAndKeepsTheLastGoodSite(t *testing.T) {
	b := newTab(t)
	const config = "theme = \"theme\"\n[[project]]\nid = \"p\"\nsources = [\"c.md\"]\n"
	dir := folder(t, "c.md", "## 1.0.0\n- first words", "relnotes.toml", config, "theme/static/css/own.css", "h1{order:1}")
	b.Go(startServe(t, dir) + "/p/1.0.0/")
	b.Until(`navigator.serviceWorker.controller`)
	write(t, dir, "c.md", "## 1.0.0\n- second words")
	b.shows("second words")
	write(t, dir, "relnotes.toml", "titel = \"x\"\n"+config)
	b.shows("second words", `unknown key "titel"`)
	write(t, dir, "relnotes.toml", "title = \"Mended\"\n"+config)
	b.Until(`document.title.includes("Mended") && !document.querySelector(".build-error")`)
	write(t, dir, "theme/static/css/own.css", "h1{order:2}")
	b.Until(`getComputedStyle(document.querySelector("h1")).order === "2"`)
}

func TestAnOpenPageReconnectsAndShowsWarnings(t *testing.T) {
	b := newTab(t)
	dir := folder(t, "c.md", "## 1.0.0\n- first words")
	origin, stop := startStoppable(t, dir, "p=c.md")
	b.Go(origin + "/p/1.0.0/")
	b.shows("first words")
	stop()
	write(t, dir, "c.md", "## 1.0.0\n- second words\n## 1.0.0\n- again")
	startServe(t, dir, "p=c.md", "--addr", strings.TrimPrefix(origin, "http://"))
	b.shows("second words", "Warnings: 1")
	b.Until(`document.querySelector(".build-warnings").textContent.includes("c.md:3: warning: duplicate version")`)
}

func TestServeFollowsBranchesTagsAndNewPackages(t *testing.T) {
	r := harness.NewRepository(t, "seedbox")
	r.Write("packages/core/CHANGELOG.md", "## 1.0.0\n- first words")
	r.Write("packages/lid/CHANGELOG.md", "## 1.0.0\n- a lid")
	r.Commit("Sow")
	origin := startServe(t, r.Dir)
	shows := func(path, text string) {
		t.Helper()
		eventually(t, path+" shows "+text, func() bool { return strings.Contains(get(t, origin+path).body, text) })
	}
	r.Git("tag", "core-v1.0.0")
	shows("/core/1.0.0/index.json", "2024-01-01")
	r.Git("switch", "--quiet", "--orphan", "empty")
	r.Git("switch", "--quiet", "main")
	r.Write("packages/core/CHANGELOG.md", "## 1.0.0\n- second words")
	shows("/core/1.0.0/", "second words")
	r.Write("packages/tray/CHANGELOG.md", "## 0.1.0\n- a tray")
	shows("/tray/0.1.0/", "a tray")
}
