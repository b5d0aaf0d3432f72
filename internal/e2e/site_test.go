package e2e

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"relnotes/internal/harness"
	"relnotes/internal/output/asset"
)

type exported struct {
	Projects []struct {
		ID       string
		Releases []struct {
			Version string
			Notes   []struct{ ID, URL string }
		}
	}
}

func exportOf(t *testing.T, sources ...string) (e exported) {
	ok(t, json.Unmarshal(run(t, shared, "relnotes", append([]string{"export"}, sources...)...), &e))
	return e
}

// checkLinks checks that no page is too large or repeats an id, and that every link and every one of urls leads somewhere.
func checkLinks(t *testing.T, files asset.Files, base string, urls []string) {
	ids := map[string]bool{}
	links := map[string]string{}
	for _, address := range urls {
		links[base+address[1:]] = "the list"
	}
	for name, content := range files {
		if path.Ext(name) != ".html" {
			continue
		}
		if len(content) > 1_000_000 || bytes.ContainsAny(content, "\x01\x02") {
			t.Errorf("%s has %d bytes, or a marker left in it", name, len(content))
		}
		here := &url.URL{Path: base + name}
		for tokens := html.NewTokenizer(bytes.NewReader(content)); tokens.Next() != html.ErrorToken; {
			for _, attr := range tokens.Token().Attr {
				switch {
				case attr.Key == "id" && ids[name+"#"+attr.Val]:
					t.Errorf("%s repeats the id %s", name, attr.Val)
				case attr.Key == "id":
					ids[name+"#"+attr.Val] = true
				case (attr.Key == "href" || attr.Key == "src" || attr.Key == "action") && !strings.Contains(attr.Val, "://") && !strings.HasPrefix(attr.Val, "mailto:"):
					target, err := here.Parse(attr.Val)
					ok(t, err)
					links[target.Path+"#"+target.Fragment] = name
				}
			}
		}
	}
	for link, from := range links {
		target, anchor, _ := strings.Cut(link, "#")
		if strings.HasSuffix(target, "/") {
			target += "index.html"
		}
		name, inside := strings.CutPrefix(target, base)
		if !inside || files[name] == nil || anchor != "" && !ids[name+"#"+anchor] {
			t.Errorf("%s links to %s, which is not there", from, link)
		}
	}
}

func noteURLs(e exported) (urls []string) {
	for _, project := range e.Projects {
		for _, release := range project.Releases {
			for _, note := range release.Notes {
				urls = append(urls, note.URL)
			}
		}
	}
	return urls
}

func TestDemoLinks(t *testing.T) {
	checkLinks(t, readTree(t, demoDir(t)), "/notes/", noteURLs(exportOf(t, demoSources(t)...)))
}

func TestCorpusLinksAndSize(t *testing.T) {
	dir, sources := harness.Corpus(t)
	files := readTree(t, corpusDir(t))
	if len(files) > 10_000 {
		t.Errorf("the site has %d files", len(files))
	}
	checkLinks(t, files, "/", noteURLs(exportOf(t, sources...)))
	others := []string{filepath.Join(dir, "wild"), filepath.Join(dir, "mixed"), "json=" + filepath.Join(dir, "kubernetes-drafts")}
	checkLinks(t, build(t, shared, others...), "/", noteURLs(exportOf(t, others...)))
}

func TestTwoBuildsAreTheSameBytes(t *testing.T) {
	_, sources := harness.Corpus(t)
	first, second := readTree(t, corpusDir(t)), build(t, shared, sources...)
	for name, content := range first {
		if !bytes.Equal(content, second[name]) || len(first) != len(second) {
			t.Fatalf("%s differs", name)
		}
	}
}

func TestANewReleaseLeavesOldPagesAlone(t *testing.T) {
	const old = "## 1.2.0\n- c\n## 1.1.0\n- b\n## 1.0.0\n- a\n"
	before := build(t, folder(t, "c.md", old), "p=c.md")
	after := build(t, folder(t, "c.md", "## 1.3.0\n- d\n"+old), "p=c.md")
	for _, name := range []string{"p/1.1.0/index.html", "p/1.0.0/index.html", "about/index.html", "search/index.html", "sw.js"} {
		if before[name] == nil || !bytes.Equal(before[name], after[name]) {
			t.Errorf("%s changed", name)
		}
	}
}

func TestFeeds(t *testing.T) {
	files := readTree(t, demoDir(t))
	for name, dated := range map[string]bool{"seedbox/index.xml": true, "seedbox/component/beds/index.xml": true, "tidewater/index.xml": false, "tidewater/security/index.xml": false, "tidewater/sig/node/index.xml": false} {
		var feed struct {
			Version     string `xml:"version,attr"`
			Title       string `xml:"channel>title"`
			Description string `xml:"channel>description"`
			Items       []struct {
				Link string `xml:"link"`
				GUID string `xml:"guid"`
				Date string `xml:"pubDate"`
			} `xml:"channel>item"`
		}
		if err := xml.Unmarshal(files[name], &feed); err != nil || feed.Version != "2.0" || feed.Title == "" || feed.Description == "" || len(feed.Items) == 0 {
			t.Fatalf("%s: %+v %v", name, feed, err)
		}
		seen := map[string]bool{"": true}
		for _, item := range feed.Items {
			if _, err := time.Parse(time.RFC1123Z, item.Date); (err == nil) != dated || seen[item.GUID] || !strings.HasPrefix(item.Link, "https://example.org/notes/") {
				t.Errorf("%s: %+v", name, item)
			}
			seen[item.GUID] = true
		}
	}
}

func TestStockHugoBuildsTheExport(t *testing.T) {
	needProgram(t, "hugo")
	dir := t.TempDir()
	run(t, dir, "relnotes", append([]string{"export", "--format", "hugo", "--out", "site"}, demoSources(t)...)...)
	run(t, filepath.Join(dir, "site"), "hugo", "--panicOnWarning")
	files := readTree(t, filepath.Join(dir, "site", "public"))
	checkLinks(t, files, "/", noteURLs(exportOf(t, demoSources(t)...)))
	if !bytes.Contains(files["tidewater/1.5.0/index.html"], []byte("<code>{{ .Cargo }}</code>")) {
		t.Error("template syntax did not stay text")
	}
}

// TestCompatibility holds what a release promised. Add to testdata/compat; never change what is there.
func TestCompatibility(t *testing.T) {
	const dir = "testdata/compat"
	t.Setenv("RELNOTES_CACHE", "cache")
	args := []string{"--offline"}
	var promised, now any
	ok(t, json.Unmarshal([]byte(readFile(t, dir, "export.json")), &promised))
	ok(t, json.Unmarshal(run(t, dir, "relnotes", append([]string{"export"}, args...)...), &now))
	checkHolds(t, "export", promised, now)
	ok(t, json.Unmarshal([]byte(readFile(t, dir, "diff.json")), &promised))
	ok(t, json.Unmarshal(run(t, dir, "relnotes", append([]string{"diff", "1.0.1", "1.1.0", "--project", "harbor", "--format", "json"}, args...)...), &now))
	checkHolds(t, "diff", promised, now)
	checkLinks(t, build(t, dir, args...), "/notes/", strings.Fields(readFile(t, dir, "urls.txt")))
}

// checkHolds checks that now has all that was promised. It may have more fields.
func checkHolds(t *testing.T, at string, promised, now any) {
	switch promised := promised.(type) {
	case map[string]any:
		object, _ := now.(map[string]any)
		for key, value := range promised {
			if _, present := object[key]; !present {
				t.Errorf("%s has lost %s", at, key)
			}
			checkHolds(t, at+"."+key, value, object[key])
		}
	case []any:
		list, isList := now.([]any)
		if !isList || len(list) != len(promised) {
			t.Fatalf("%s was %v and is %v", at, promised, now)
		}
		for i := range promised {
			checkHolds(t, at+"[]", promised[i], list[i])
		}
	default:
		if promised != now {
			t.Errorf("%s was %v and is %v", at, promised, now)
		}
	}
}
