package e2e

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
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

// maxPageBytes is the most that a page may have.
const maxPageBytes = 1_000_000

// linkGraph holds a site's anchors, each after its file and a "#", and for each link's target a page that has it.
type linkGraph struct {
	ids   map[string]bool
	links map[string]string
}

func leadsIntoSite(attr html.Attribute) bool {
	isAddress := attr.Key == "href" || attr.Key == "src" || attr.Key == "action"
	return isAddress && !strings.Contains(attr.Val, "://") && !strings.HasPrefix(attr.Val, "mailto:")
}

func (g linkGraph) read(t *testing.T, base, name string, content []byte) {
	here := &url.URL{Path: base + name}
	for tokens := html.NewTokenizer(bytes.NewReader(content)); tokens.Next() != html.ErrorToken; {
		for _, attr := range tokens.Token().Attr {
			switch {
			case attr.Key == "style":
				t.Errorf("%s has an inline style, which the site's policy blocks", name)
			case attr.Key == "id" && g.ids[name+"#"+attr.Val]:
				t.Errorf("%s repeats the id %s", name, attr.Val)
			case attr.Key == "id":
				g.ids[name+"#"+attr.Val] = true
			case leadsIntoSite(attr):
				target, err := here.Parse(attr.Val)
				ok(t, err)
				g.links[target.Path+"#"+target.Fragment] = name
			}
		}
	}
}

// checkLinks checks that no page is too large or repeats an id, and that each link and each of urls leads somewhere.
func checkLinks(t *testing.T, files asset.Files, base string, urls []string) {
	t.Helper()
	graph := linkGraph{map[string]bool{}, map[string]string{}}
	for _, address := range urls {
		graph.links[base+address[1:]] = "the list"
	}
	for name, content := range files {
		if path.Ext(name) != ".html" {
			continue
		}
		if len(content) > maxPageBytes || bytes.Contains(content, []byte("ZgotmplZ")) {
			t.Errorf("%s has %d bytes, or a value that a layout refused", name, len(content))
		}
		graph.read(t, base, name, content)
	}
	for link, from := range graph.links {
		target, anchor, _ := strings.Cut(link, "#")
		if strings.HasSuffix(target, "/") {
			target += "index.html"
		}
		name, inside := strings.CutPrefix(target, base)
		if !inside || files[name] == nil || anchor != "" && !graph.ids[name+"#"+anchor] {
			t.Errorf("%s links to %s, which is not there", from, link)
		}
	}
}

// checkHas checks that a file holds each of the texts.
func checkHas(t *testing.T, files asset.Files, name string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !bytes.Contains(files[name], []byte(text)) {
			t.Errorf("%s lacks %s", name, text)
		}
	}
}

// checkLacks checks that a file is there, and holds none of the texts.
func checkLacks(t *testing.T, files asset.Files, name string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if files[name] == nil || bytes.Contains(files[name], []byte(text)) {
			t.Errorf("%s is missing, or has %s", name, text)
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
	others := []string{
		filepath.Join(dir, "wild"), filepath.Join(dir, "mixed"), "json=" + filepath.Join(dir, "kubernetes-drafts"),
	}
	checkLinks(t, build(t, shared, others...), "/", noteURLs(exportOf(t, others...)))
}

func TestTwoBuildsAreTheSameBytes(t *testing.T) {
	first, second := build(t, shared, "--demo"), build(t, shared, "--demo")
	for name, content := range first {
		if !bytes.Equal(content, second[name]) || len(first) != len(second) {
			t.Fatalf("%s differs", name)
		}
	}
}

func TestANewReleaseLeavesOldPagesAlone(t *testing.T) {
	var old string
	for minor := 25; minor >= 0; minor-- {
		old += fmt.Sprintf("## 1.%d.0\n- Change %d (#%d)\n", minor, minor, minor+1)
	}
	before := build(t, folder(t, "c.md", old), "p=c.md")
	after := build(t, folder(t, "c.md", "## 2.0.0\n- d\n"+old), "p=c.md")
	for _, dir := range []string{"p/1.1.0", "p/1.0.0", "p/older-1", "p/older-2", "about", "search"} {
		name := dir + "/index.html"
		if before[name] == nil || !bytes.Equal(before[name], after[name]) {
			t.Errorf("%s changed", name)
		}
	}
}

func TestASiteGrowsInStepWithItsProjects(t *testing.T) {
	bytesEach := func(projects int) int {
		dir := folder(t, "c.md", "## 1.1.0 - 2024-02-01\n- b\n## 1.0.0 - 2024-01-01\n- a\n")
		var args []string
		for number := range projects {
			args = append(args, fmt.Sprintf("p%03d=c.md", number))
		}
		return len(build(t, dir, args...)["p000/1.0.0/index.html"])
	}
	if few, many := bytesEach(20), bytesEach(60); few == 0 || few != many {
		t.Errorf("a release's page has %d bytes among 20 projects, and %d among 60", few, many)
	}
}

type feed struct {
	Version     string `xml:"version,attr"`
	Title       string `xml:"channel>title"`
	Description string `xml:"channel>description"`
	Items       []struct {
		Link string `xml:"link"`
		GUID string `xml:"guid"`
		Date string `xml:"pubDate"`
	} `xml:"channel>item"`
}

func TestFeeds(t *testing.T) {
	files := readTree(t, demoDir(t))
	for dir, dated := range map[string]bool{
		"seedbox": true, "seedbox/component/beds": true,
		"tidewater": false, "tidewater/security": false, "tidewater/sig/node": false,
	} {
		var f feed
		ok(t, xml.Unmarshal(files[dir+"/index.xml"], &f))
		if f.Version != "2.0" || f.Title == "" || f.Description == "" || len(f.Items) == 0 {
			t.Fatalf("%s: %+v", dir, f)
		}
		seen := map[string]bool{"": true}
		for _, item := range f.Items {
			_, err := time.Parse(time.RFC1123Z, item.Date)
			if (err == nil) != dated || seen[item.GUID] || !strings.HasPrefix(item.Link, "https://example.org/notes/") {
				t.Errorf("%s: %+v", dir, item)
			}
			seen[item.GUID] = true
		}
	}
}

// exportHugo returns the folder of the demo's export.
func exportHugo(t *testing.T) string {
	needProgram(t, "hugo")
	dir := filepath.Join(t.TempDir(), "site")
	args := []string{"export", "--format", "hugo", "--out", dir, "--base-url", "https://example.org/notes/"}
	run(t, shared, "relnotes", append(args, demoSources(t)...)...)
	return dir
}

func stockHugo(t *testing.T, dir string) asset.Files {
	run(t, dir, "hugo", "--panicOnWarning", "--printI18nWarnings")
	return readTree(t, filepath.Join(dir, "public"))
}

// outline returns a page's tags, anchors, links and words, which minifying leaves alone.
func outline(page []byte) []string {
	var parts []string
	for tokens := html.NewTokenizer(bytes.NewReader(page)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Type == html.TextToken {
			parts = append(parts, strings.Fields(token.Data)...)
		}
		for _, attr := range token.Attr {
			if attr.Key == "id" || attr.Key == "href" || attr.Key == "class" {
				parts = append(parts, token.Data+" "+attr.Val)
			}
		}
	}
	return parts
}

func TestStockHugoBuildsTheSamePages(t *testing.T) {
	theirs, ours := stockHugo(t, exportHugo(t)), readTree(t, demoDir(t))
	for name, page := range ours {
		if path.Ext(name) == ".html" && !slices.Equal(outline(page), outline(theirs[name])) {
			t.Errorf("%s differs:\n%q\n%q", name, outline(page), outline(theirs[name]))
		}
	}
	checkHas(t, theirs, "tidewater/1.5.0/index.html", "<code>{{ .Cargo }}</code>")
}

func TestAUsersLayoutRangesOverTheNotes(t *testing.T) {
	const layout = `{{ .Date.Year }} {{ .Params.project }} {{ .Params.version }}
		{{- range .Params.notes }} [{{ .kind }} {{ delimit .refs "," }} {{ .html | safeHTML }}]{{ end }}`
	dir := exportHugo(t)
	write(t, dir, "layouts/release.html", layout, "layouts/group.html", layout)
	files := stockHugo(t, dir)
	checkHas(t, files, "tidewater/1.5.0/index.html", "tidewater 1.5.0 [", "[feature pr-2531 ")
	checkHas(t, files, "tidewater/sig/auth/1.5/index.html", "[feature pr-2531 ")
	checkHas(t, files, "seedbox/2.1.0/index.html", " seedbox 2.1.0 [")
	if !bytes.HasPrefix(files["seedbox/2.1.0/index.html"], []byte("20")) {
		t.Error("a release's page has no date")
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
	diff := []string{"diff", "1.0.1", "1.1.0", "--project", "harbor", "--format", "json"}
	ok(t, json.Unmarshal(run(t, dir, "relnotes", append(diff, args...)...), &now))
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
