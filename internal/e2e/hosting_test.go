package e2e

import (
	"bufio"
	"cmp"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"

	"relnotes/internal/harness"
)

type answer struct {
	StatusCode int
	Header     http.Header
	body       string
}

func get(t *testing.T, url string) answer {
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Get(url)
	ok(t, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	ok(t, err)
	return answer{response.StatusCode, response.Header, string(body)}
}

// checkHost checks a server of the demo site, at the root, against the site's own _headers.
func checkHost(t *testing.T, origin, headers string) {
	script := regexp.MustCompile(`assets/app\.\w+\.js`).FindString(get(t, origin+"/").body)
	for _, c := range []struct {
		path          string
		status        int
		header, value string
	}{
		{"/" + script, 200, "Cache-Control", "immutable"},
		{"/sw.js", 200, "Cache-Control", "must-revalidate"},
		{"/tidewater/1.5.0/", 200, "Cache-Control", "must-revalidate"},
		{"/tidewater/v1.5.0/", 301, "Location", "/tidewater/1.5.0/"},
		{"/tidewater/1.5.0", 301, "Location", "/tidewater/1.5.0/"},
		{"/manifest.webmanifest", 200, "Content-Type", "manifest+json"},
		{"/no/such/page/", 404, "Content-Type", "text/html"},
	} {
		response := get(t, origin+c.path)
		if response.StatusCode != c.status || !strings.Contains(response.Header.Get(c.header), c.value) || c.status == 404 && !strings.Contains(response.body, "Page not found") {
			t.Errorf("%s: %d %v", c.path, response.StatusCode, response.Header)
		}
		if policy := response.Header.Get("Content-Security-Policy"); !strings.Contains(headers, "Content-Security-Policy: "+policy+"\n") {
			t.Errorf("%s has the policy %q", c.path, policy)
		}
	}
}

func start(t *testing.T, command *exec.Cmd) {
	ok(t, command.Start())
	t.Cleanup(func() {
		ok(t, command.Process.Signal(os.Interrupt))
		ok(t, command.Wait())
	})
}

// startServe runs relnotes serve, and returns the address that it prints.
func startServe(t *testing.T, dir string, args ...string) string {
	command := exec.Command("relnotes", append([]string{"serve", "--addr", "127.0.0.1:0"}, args...)...)
	command.Dir = dir
	output, err := command.StderrPipe()
	ok(t, err)
	start(t, command)
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if address := regexp.MustCompile(`http://[\d.:]+`).FindString(lines.Text()); address != "" {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return address
		}
	}
	t.Fatal("serve ended without an address")
	return ""
}

func TestServeBehavesLikeTheHost(t *testing.T) {
	origin := startServe(t, t.TempDir(), demoSources(t)...)
	checkHost(t, origin, readFile(t, demoDir(t), "_headers"))
	if location := get(t, origin+"/tidewater/latest/").Header.Get("Location"); location != "/tidewater/1.5.1/" {
		t.Errorf("latest leads to %q", location)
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

func TestTheNginxRecipe(t *testing.T) {
	needProgram(t, "nginx")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	ok(t, err)
	address := listener.Addr().String()
	ok(t, listener.Close())
	dir := t.TempDir()
	run(t, dir, "relnotes", append([]string{"build"}, demoSources(t)...)...)
	recipe := strings.NewReplacer("listen 80", "listen "+address, "/var/www/relnotes", dir+"/public").Replace(readFile(t, repository, "examples/nginx.conf"))
	temporary := ""
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		temporary += kind + "_temp_path " + dir + "/tmp;"
	}
	write(t, dir, "nginx.conf", "daemon off; master_process off; pid "+dir+"/pid; events {} http { access_log off; types { text/html html; }"+temporary+"\n"+recipe+"}")
	command := exec.Command("nginx", "-e", "stderr", "-c", filepath.Join(dir, "nginx.conf"))
	start(t, command)
	for range 500 {
		if connection, err := net.Dial("tcp", address); err == nil {
			ok(t, connection.Close())
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	checkHost(t, "http://"+address, readFile(t, dir, "public/_headers"))
}

func TestTheGitHubPagesRecipe(t *testing.T) {
	needProgram(t, "actionlint")
	run(t, repository, "actionlint", "examples/github-pages.yml")
}

func TestNetlifysCommands(t *testing.T) {
	needProgram(t, "sh")
	type context struct{ Command, Publish string }
	var netlify struct {
		Build   context
		Context map[string]context
	}
	ok(t, toml.Unmarshal([]byte(readFile(t, repository, "netlify.toml")), &netlify))
	github := httptest.NewServer(harness.GitHub{Files: map[string]string{
		"kubernetes/kubernetes/CHANGELOG/CHANGELOG-1.5.md":    readFile(t, "../cli/demo/changelogs/tidewater/CHANGELOG-1.5.md"),
		"kubernetes/kubernetes/CHANGELOG/README.md":           "# Not a changelog",
		"JetBrains/kotlin/ChangeLog.md":                       readFile(t, "../cli/demo/changelogs/quillon/ChangeLog.md"),
		"JetBrains/kotlin/docs/changelogs/ChangeLog-1.0.X.md": "## 1.0.1\n- [`KT-1`](https://example.com/KT-1) Old",
		"golang/go/api/go1.txt":                               "pkg tide, func Level() int",
	}})
	defer github.Close()
	checkout := t.TempDir()
	for _, name := range []string{"cmd", "content", "examples", "internal", "layouts", "static"} {
		ok(t, os.CopyFS(filepath.Join(checkout, name), os.DirFS(filepath.Join(repository, name))))
	}
	write(t, checkout, "go.mod", readFile(t, repository, "go.mod"), "go.sum", readFile(t, repository, "go.sum"))
	for name, value := range map[string]string{"GITHUB_API_URL": github.URL, "GITHUB_TOKEN": "", "RELNOTES_CACHE": t.TempDir(), "URL": "https://notes.example.org", "DEPLOY_PRIME_URL": "https://preview.example.org"} {
		t.Setenv(name, value)
	}
	for name, base := range map[string]string{"production": "https://notes.example.org/", "deploy-preview": "https://preview.example.org/"} {
		run(t, checkout, "sh", "-c", cmp.Or(netlify.Context[name].Command, netlify.Build.Command))
		for _, page := range []string{"kubernetes/1.5.0/", "kotlin/2.0/", "kotlin/1.0.1/", "go/1.0/"} {
			if !strings.Contains(readFile(t, checkout, netlify.Build.Publish, page, "index.html"), `rel="canonical" href="`+base+page) || !strings.Contains(readFile(t, checkout, netlify.Build.Publish, "sitemap.xml"), base+page) {
				t.Errorf("%s: %s is not under %s", name, page, base)
			}
		}
	}
}
