package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/cdproto/runtime"

	"relnotes/internal/harness"
)

// meter serves a folder gzipped, and counts the bytes of the bodies.
type meter struct {
	dir    string
	sent   atomic.Int64
	packed sync.Map
}

func (m *meter) gzipped(name string) []byte {
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	known, ok := m.packed.Load(name)
	if ok {
		return known.([]byte)
	}
	content, err := os.ReadFile(filepath.Join(m.dir, filepath.FromSlash(path.Clean("/"+name))))
	if err != nil {
		return nil
	}
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	must(writer.Write(content))
	check(writer.Close())
	m.packed.Store(name, packed.Bytes())
	return packed.Bytes()
}

func (m *meter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body := m.gzipped(r.URL.Path)
	if body == nil {
		http.NotFound(w, r)
		return
	}
	ending := path.Ext(r.URL.Path)
	if ending == "" {
		ending = ".html"
	}
	w.Header().Set("Content-Type", mime.TypeByExtension(ending))
	w.Header().Set("Content-Encoding", "gzip")
	w.Header().Set("Cache-Control", "max-age=600")
	m.sent.Add(int64(len(body)))
	_, _ = w.Write(body) // the tab may have closed
}

// engine is a search page that has window.relnotes.search, as the rivals' pages also do.
type engine struct {
	name, dir, page string
	// coldQueries is how many queries are tried from an empty cache; one is enough if all load the same.
	coldQueries int
	// offline lists the files that search needs without a network.
	offline []string
}

// querySet is some queries and the sources that they are about.
type querySet struct {
	title, file string
	sources     []string
	// combine is how MiniSearch does best on these queries: with all of a query's words, or with any.
	combine string
}

const searchHeader = `| | hit@10 | MRR | first results, median KB | p95 KB | offline MB | warm p95 ms | heap MB |
| --- | --- | --- | --- | --- | --- | --- | --- |`

func (b *bench) search() {
	for _, set := range []querySet{
		{"In a note's own words", "queries.jsonl", b.sources, "AND"},
		{"In other words", "reworded.jsonl", must(harness.RewordedSources(b.corpus)), "OR"},
	} {
		fmt.Printf("%s\n\n%s\n", set.title, searchHeader)
		b.searchSet(set)
		fmt.Println()
	}
}

func (b *bench) searchSet(set querySet) {
	queries := must(harness.ReadQueries(filepath.Join(b.corpus, "..", "expected", set.file)))
	b.site("site", set.sources...)
	run(b.binary, append([]string{"export", "--out", b.path("notes.json")}, set.sources...)...)
	check(os.RemoveAll(b.path("rivals")))
	run("node", "bench/rivals/indexes.js", b.path("notes.json"), b.path("rivals"), set.combine)
	everything := func(name string) []string {
		return slices.Collect(maps.Keys(readTree(b.path("rivals", name))))
	}
	var list struct{ Files []string }
	check(json.Unmarshal(must(os.ReadFile(b.path("site", "search", "offline.json"))), &list))
	for _, e := range []engine{
		{"relnotes", b.path("site"), "/search/", len(queries), append(list.Files, "sw.js", "search/offline.json")},
		{"Pagefind", b.path("rivals", "pagefind"), "/", len(queries), everything("pagefind")},
		{"MiniSearch", b.path("rivals", "minisearch"), "/", 1, everything("minisearch")},
	} {
		e.measure(queries)
	}
}

func percentile(values []float64, share float64) float64 {
	return slices.Sorted(slices.Values(values))[int(share*float64(len(values)-1)+0.5)]
}

const (
	hitsOf = `relnotes.search(%s, {limit: 10}).then(result => result.hits)`
	timeOf = `(async () => {
		const start = performance.now();
		await relnotes.search(%s, {limit: 10});
		return performance.now() - start;
	})()`
)

func (e engine) measure(queries []harness.Query) {
	m := &meter{dir: e.dir}
	server := httptest.NewServer(m)
	defer server.Close()
	tab := harness.Open(fail)
	defer tab.Close()

	var cold []float64
	for _, query := range queries[:e.coldQueries] {
		fresh := tab.Fresh()
		m.sent.Store(0)
		fresh.Go(server.URL + e.page + "?q=" + url.QueryEscape(query.Q))
		fresh.Settled()
		cold = append(cold, float64(m.sent.Load())/1e3)
		fresh.Close()
	}
	offline := 0
	for _, name := range e.offline {
		offline += len(m.gzipped(name))
	}

	tab.Go(server.URL + e.page)
	tab.Settled()
	if e.name == "relnotes" {
		tab.Until(`document.documentElement.dataset.offline`) // or its download would run beside the timed queries
	}
	hits := make([][]harness.Hit, len(queries))
	for i, query := range queries {
		hits[i] = harness.Eval[[]harness.Hit](tab, harness.JS(hitsOf, query.Q))
	}
	var warm []float64
	for range runs {
		for _, query := range queries {
			warm = append(warm, harness.Eval[float64](tab, harness.JS(timeOf, query.Q)))
		}
	}
	harness.Call(tab, heapprofiler.CollectGarbage, cdp.Empty{})
	heap := harness.Call(tab, runtime.GetHeapUsage, cdp.Empty{})
	hitRate, mrr := harness.Accuracy(queries, hits)
	fmt.Printf("| %s | %.3f | %.3f | %.0f | %.0f | %.2f | %.1f | %.1f |\n", e.name, hitRate, mrr,
		percentile(cold, 0.5), percentile(cold, 0.95), float64(offline)/1e6,
		percentile(warm, 0.95), (heap.UsedSize+heap.BackingStorageSize)/1e6)
}
