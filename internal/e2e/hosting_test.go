package e2e

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pelletier/go-toml/v2"

	"relnotes/internal/harness"
	"relnotes/internal/site/hosting"
)

type answer struct {
	StatusCode int
	Header     http.Header
	body       string
}

func get(t *testing.T, url string) answer { return getAs(t, url, "") }

// getAs names a host other than the address's, unless that is empty.
func getAs(t *testing.T, url, host string) answer {
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	request, err := http.NewRequest(http.MethodGet, url, nil)
	ok(t, err)
	request.Host = host
	response, err := client.Do(request)
	ok(t, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	ok(t, err)
	return answer{response.StatusCode, response.Header, string(body)}
}

// checkHost checks a server of the demo site, at the root, against the site's own _headers.
func checkHost(t *testing.T, origin, host, headers string) {
	script := regexp.MustCompile(`assets/app\.\w+\.js`).FindString(getAs(t, origin+"/", host).body)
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
		response := getAs(t, origin+c.path, host)
		if response.StatusCode != c.status || !strings.Contains(response.Header.Get(c.header), c.value) || c.status == 404 && !strings.Contains(response.body, "Page not found") {
			t.Errorf("%s: %d %v", c.path, response.StatusCode, response.Header)
		}
		if policy := response.Header.Get("Content-Security-Policy"); !strings.Contains(headers, "Content-Security-Policy: "+policy+"\n") {
			t.Errorf("%s has the policy %q", c.path, policy)
		}
	}
}

// start starts a server, and returns the function that stops it. The test's end does that too.
func start(t *testing.T, command *exec.Cmd) (stop func()) {
	ok(t, command.Start())
	stop = sync.OnceFunc(func() {
		ok(t, command.Process.Signal(os.Interrupt))
		ok(t, command.Wait())
	})
	t.Cleanup(stop)
	return stop
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	ok(t, err)
	ok(t, listener.Close())
	return listener.Addr().String()
}

// TestTheNginxRecipe runs Debian's own nginx.conf and default site, moved to a folder and a port of the test's.
func TestTheNginxRecipe(t *testing.T) {
	needProgram(t, "nginx")
	_, err := os.Stat("/etc/nginx/sites-available/default")
	harness.Need(t, err == nil, "Debian's nginx package")
	dir, address := folder(t, "html/index.html", "the default site"), freeAddress(t)
	run(t, dir, "relnotes", append([]string{"build"}, demoSources(t)...)...)
	temporary := ""
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "uwsgi", "scgi"} {
		temporary += kind + "_temp_path " + dir + "/tmp;"
	}
	moved := strings.NewReplacer(
		"listen 80", "listen "+address, "listen [::]:80", "#", "user www-data;", "daemon off; master_process off;",
		"/var/www/relnotes", dir+"/public", "/var/www", dir, "/run", dir, "/var/log/nginx", dir,
		"/etc/nginx/conf.d", dir+"/conf.d", "/etc/nginx/sites-enabled", dir+"/sites-enabled", "http {", "http {"+temporary,
	)
	write(t, dir,
		"nginx.conf", moved.Replace(readFile(t, "/etc/nginx/nginx.conf")),
		"sites-enabled/default", moved.Replace(readFile(t, "/etc/nginx/sites-available/default")),
		"conf.d/relnotes.conf", moved.Replace(readFile(t, repository, "examples/nginx.conf")))
	start(t, exec.Command("nginx", "-e", "stderr", "-c", filepath.Join(dir, "nginx.conf")))
	eventually(t, "nginx listens", func() bool {
		connection, err := net.Dial("tcp", address)
		return err == nil && connection.Close() == nil
	})
	checkHost(t, "http://"+address, "notes.example.org", readFile(t, dir, "public/_headers"))
	if body := get(t, "http://"+address).body; body != "the default site" {
		t.Errorf("another name gets %.80q", body)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for range 3000 {
		if holds() {
			return
		}
		time.Sleep(20 * time.Millisecond)
	}
	t.Fatal("it never came about that " + what)
}

func TestManyFilesAreWarnedOf(t *testing.T) {
	dir := folder(t, "CHANGELOG.md", "## 1.0.0\n- a", "relnotes.toml", `theme = "theme"`)
	for i := range hosting.CloudflareFileLimit {
		write(t, dir, fmt.Sprintf("theme/static/%d/%d.txt", i%100, i), "")
	}
	command := exec.Command("relnotes", "build", "--strict")
	command.Dir = dir
	if output, err := command.CombinedOutput(); err != nil || !strings.Contains(string(output), "at most 20000") {
		t.Errorf("%v: %s", err, output)
	}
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
		"kubernetes/kubernetes/CHANGELOG/CHANGELOG-1.5.md":                                         readFile(t, "../cli/demo/changelogs/tidewater/CHANGELOG-1.5.md"),
		"kubernetes/kubernetes/CHANGELOG/README.md":                                                "# Not a changelog",
		"JetBrains/kotlin/ChangeLog.md":                                                            readFile(t, "../cli/demo/changelogs/quillon/ChangeLog.md"),
		"JetBrains/kotlin/docs/changelogs/ChangeLog-1.0.X.md":                                      "## 1.0.1\n- [`KT-1`](https://example.com/KT-1) Old",
		"FairwindsOps/pluto/versions.yaml":                                                         "deprecated-versions:\n- {version: tide/v1beta1, kind: Pool, removed-in: v1.5.0, component: k8s}\n",
		"kubernetes/kubernetes/test/compatibility_lifecycle/reference/versioned_feature_list.yaml": "- name: Ebb\n  versionedSpecs:\n  - {default: true, preRelease: Beta, version: \"1.5\"}\n",
		"kubernetes-sigs/release-notes/src/assets/release-notes-1.4.0.json":                        "{}",
		"k8s/release/release-notes-index.json":                                                     `{"v1.5.0": "v1.5.0/release-notes.json"}`,
		"k8s/release/v1.5.0/release-notes.json":                                                    "{}",
		"golang/go/api/go1.txt":                                                                    "pkg tide, func Level() int",
	}, Releases: []string{`{"tag_name": "v1.0.1", "published_at": "2016-03-16T10:00:00Z"}`}})
	defer github.Close()
	checkout := t.TempDir()
	for _, name := range []string{"cmd", "content", "examples", "i18n", "internal", "layouts", "static"} {
		ok(t, os.CopyFS(filepath.Join(checkout, name), os.DirFS(filepath.Join(repository, name))))
	}
	upstream := readFile(t, checkout, "examples/upstream.toml")
	write(t, checkout, "examples/upstream.toml", strings.ReplaceAll(upstream, "https://dl.k8s.io/release/", github.URL+"/raw/k8s/release/ref/"))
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
	for release, date := range map[string]string{"kotlin/1.0.1": "2016-03-16", "go/1.0": "2012-03-28"} {
		if !strings.Contains(readFile(t, checkout, netlify.Build.Publish, release, "index.json"), date) {
			t.Errorf("%s is not dated %s", release, date)
		}
	}
}
