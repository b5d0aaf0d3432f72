// Package e2e tests the whole program as its users meet it: the command, the files it writes, and the site in Chromium.
package e2e

import (
	"errors"
	"io/fs"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"relnotes/internal/cli"
	"relnotes/internal/harness"
	"relnotes/internal/output/asset"
	"relnotes/internal/output/serve"
)

const repository = "../.."

// shared holds the sites that several tests read.
var shared string

type suite struct{ *testing.M }

func (s suite) Run() int {
	var err error
	if shared, err = os.MkdirTemp("", "relnotes-e2e-"); err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(shared) }()
	return s.M.Run()
}

// TestMain puts this test binary on PATH as relnotes.
func TestMain(m *testing.M) {
	testscript.Main(suite{m}, map[string]func(){"relnotes": func() { os.Exit(cli.Main()) }})
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// run runs a program in dir, and returns its standard output.
func run(t testing.TB, dir, name string, args ...string) []byte {
	t.Helper()
	command := exec.Command(name, args...)
	command.Dir = dir
	output, err := command.Output()
	if failed, is := errors.AsType[*exec.ExitError](err); is {
		t.Fatalf("%s %q: %v\n%s%s", name, args, err, output, failed.Stderr)
	}
	ok(t, err)
	return output
}

func needProgram(t *testing.T, name string) {
	_, err := exec.LookPath(name)
	harness.Need(t, err == nil, name+" on PATH")
}

func readTree(t testing.TB, dir string) asset.Files {
	t.Helper()
	files, err := harness.ReadTree(dir)
	ok(t, err)
	return files
}

func readFile(t testing.TB, parts ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(parts...))
	ok(t, err)
	return string(content)
}

// folder returns a new folder that holds files, given as names and contents in turn.
func folder(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	write(t, dir, files...)
	return dir
}

func write(t testing.TB, dir string, files ...string) {
	t.Helper()
	for i := 0; i < len(files); i += 2 {
		name := filepath.Join(dir, files[i])
		ok(t, os.MkdirAll(filepath.Dir(name), fs.ModePerm))
		ok(t, os.WriteFile(name, []byte(files[i+1]), 0o644))
	}
}

// build builds a site from the arguments in dir, and returns its files.
func build(t testing.TB, dir string, args ...string) asset.Files {
	t.Helper()
	out := filepath.Join(t.TempDir(), "public")
	run(t, dir, "relnotes", append([]string{"build", "--out", out}, args...)...)
	return readTree(t, out)
}

// sharedSite returns the folder of a site that is built once.
func sharedSite(t *testing.T, name string, args ...string) string {
	out := filepath.Join(shared, name)
	if _, err := os.Stat(out); err != nil {
		run(t, shared, "relnotes", append([]string{"build", "--out", out}, args...)...)
	}
	return out
}

// demoSources returns the demo's fictional projects as arguments, which leaves out the Go API.
func demoSources(t testing.TB) (args []string) {
	for _, id := range []string{"tidewater", "quillon", "seedbox"} {
		dir, err := filepath.Abs("../cli/demo/changelogs/" + id)
		ok(t, err)
		args = append(args, id+"="+dir)
	}
	return args
}

// The demo site lives under a sub-path, so that every test of it is a test of that too.
func demoDir(t *testing.T) string {
	return sharedSite(t, "demo", append(demoSources(t), "--base-url", "https://example.org/notes/")...)
}

func corpusDir(t *testing.T) string {
	_, sources := harness.Corpus(t)
	return sharedSite(t, "corpus", sources...)
}

// host serves sites on loopback as a static host does, with their headers.
type host struct {
	*httptest.Server
	// root is the URL of the first site, without its last slash.
	root string

	mu       sync.Mutex
	sites    map[string]http.Handler
	requests []string
	before   func(http.ResponseWriter, *http.Request) (handled bool)
}

func newHost(t *testing.T, files asset.Files, base string) *host {
	h := &host{sites: map[string]http.Handler{}}
	h.deploy(files, base)
	h.Server = httptest.NewServer(h)
	h.root = h.URL + base[:len(base)-1]
	t.Cleanup(h.stop)
	return h
}

func (h *host) stop() {
	h.CloseClientConnections()
	h.Close()
}

func (h *host) deploy(files asset.Files, base string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.sites[base] = serve.NewHost(files, base)
}

// intercept lets a function see, and perhaps answer, each request first.
func (h *host) intercept(before func(http.ResponseWriter, *http.Request) bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.before = before
}

// asked returns the requests since it was last called.
func (h *host) asked() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	requests := h.requests
	h.requests = nil
	return requests
}

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h.mu.Lock()
	h.requests = append(h.requests, r.URL.String())
	before, site, longest := h.before, http.NotFoundHandler(), 0
	for base, handler := range h.sites {
		if len(base) > longest && len(r.URL.Path) >= len(base) && r.URL.Path[:len(base)] == base {
			site, longest = handler, len(base)
		}
	}
	h.mu.Unlock()
	if before == nil || !before(w, r) {
		site.ServeHTTP(w, r)
	}
}

// tab is a browser tab in a test.
type tab struct {
	*harness.Tab
	t *testing.T
}

func newTab(t *testing.T) tab {
	_, err := harness.Chromium()
	harness.Need(t, err == nil, "Chromium")
	opened := harness.Open(t.Fatal)
	t.Cleanup(opened.Close)
	return tab{opened, t}
}

func demoTab(t *testing.T) (tab, *host) {
	return newTab(t), newHost(t, readTree(t, demoDir(t)), "/notes/")
}

// shows waits for the page's visible text to hold each of the texts.
func (b tab) shows(texts ...string) {
	b.Until(harness.JS(`%s.every(text => document.body.innerText.includes(text))`, texts))
}

// expect checks an expression's value, as a string.
func (b tab) expect(expression, want string) {
	b.t.Helper()
	if got := harness.Eval[string](b.Tab, "(async () => String(await ("+expression+")))()"); got != want {
		b.t.Errorf("%s\n got %s\nwant %s", expression, got, want)
	}
}

// refsOf is an expression for the first ref of each element that a selector matches.
func refsOf(selector string) string {
	return harness.JS(`[...document.querySelectorAll(%s)].map(item => item.dataset.refs.split(" ")[0])`, selector)
}

// landed waits for the note with an id to be highlighted, in view and clear of the header.
func (b tab) landed(id string) {
	b.Until(harness.JS(`(note => note?.matches(".linked") && note.getBoundingClientRect().top >= document.querySelector("header").offsetHeight && note.getBoundingClientRect().top < innerHeight)(document.getElementById(%s)?.closest(".note"))`, id))
}

func (b tab) search(query string) []harness.Hit {
	return harness.Eval[[]harness.Hit](b.Tab, harness.JS(`relnotes.search(%s, {limit: 10}).then(result => result.hits)`, query))
}

func (b tab) noErrors() {
	b.t.Helper()
	if shown := b.Errors(); len(shown) > 0 {
		b.t.Errorf("the console shows %q", shown)
	}
}
