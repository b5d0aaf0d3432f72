package e2e

import (
	"cmp"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"relnotes/internal/harness"
	"relnotes/internal/site/frontend"
)

func TestQueries(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/about/")
	// Each query gives these hits in this order. "…" stands for any more.
	for query, want := range map[string]string{
		"2111": "1.4.0/#pr-2111", "#2112": "1.3.1/#pr-2112", "https://example.com/tidewater/tidewater/pull/2610/files": "1.4.2/#pr-2610",
		"QL-18": "2.0/#ql-18 2.0/#ql-1804", "ql4121": "2.1.0/#ql-4120", "cve-2099-1001": "1.3.2/#cve-2099-1001 1.3.2/#pr-2403", "v1.4.1": "1.4.1/ …",
		"--quay-name": "1.4.0/#pr-2160", "quay-name": "1.4.0/#pr-2160 …", "--tug-ho": "1.4.0/#pr-2204", "-Xstrict-nulls": "2.1.0/#ql-3955",
		"harbor_queue_duration_seconds": "1.5.0/#pr-2495", "spec.maxDraught": "1.5.0/#pr-2502", "max draught": "1.5.0/#pr-2502", "DraughtVessels": "1.5.0/#pr-2502",
		"leaking drains": "1.3.1/#pr-2112", "foghorn ale": "1.4.0/#pr-2215", "fohgorn alerts": "1.4.0/#pr-2215", "creme fraiche": "3.0.0/#pr-222", "植物": "3.0.0/#pr-219",
		"stall any more": "1.5.0/#pr-2420", "tide gauge": "1.4.0/#scheduling-by-the-tide-is-on-by-default", "lib/buoy v2.0.0": "1.4.0/#dependencies",
		`"lock gates covers"`: "1.5.0/#pr-2551", `"gates lock"`: "", "lock gates -basins": "1.3.3/#pr-2624", "ledger store": "1.4.0/#pr-2140 1.3.1/#pr-2141",
		"sig:auth sig:network kind:bug version:1.4": "1.4.1/#pr-2402 1.4.0/#pr-2215", "is:action-required author:@user-a version:1.4.0..1.4.2": "1.4.0/#pr-2160",
		"project:seedbox is:security": "2.1.1/#pr-190", `component:"IDE. Debugger" version:2.0`: "2.0/#ql-3010", "project:quillon foghorn": "", "xyzzyq": "", "": "",
	} {
		var got []string
		for _, hit := range b.search(query) {
			got = append(got, strings.SplitN(hit.URL, "/", 3)[2])
		}
		start, more := strings.CutSuffix(want, " …")
		if joined := strings.Join(got, " "); joined != start && (!more || !strings.HasPrefix(joined, start+" ")) {
			t.Errorf("%s: got %s, want %s", query, joined, want)
		}
	}
	b.expect(`relnotes.search("crane moving").then(({total, hits: [hit]}) => [total, hit.project, hit.refs, hit.versions].join(" "))`, "1 tidewater pr-2112,pr-2111 1.3.1,1.4.0-rc.0,1.4.0")
	checksum := strings.Split(readFile(t, "../cli/demo/changelogs/tidewater/CHANGELOG-1.5.md"), "`")[1]
	if hits := b.search(checksum); len(checksum) != 64 || len(hits) > 0 {
		t.Errorf("the checksum %s finds %v", checksum, hits)
	}
}

func withInternals(t *testing.T) tab {
	b, h := demoTab(t)
	b.Go(h.root + "/about/")
	script, err := frontend.Bundle("internals")
	ok(t, err)
	b.Run(string(script))
	return b
}

func TestTheBrowserAgreesWithGo(t *testing.T) {
	b := withInternals(t)
	b.expect(readFile(t, "../site/search/testdata/tokens.json")+`.filter(c => JSON.stringify(c.words ?? c.humps) !== JSON.stringify(c.words ? internals.chunks(c.text) : internals.humps(c.text))).map(c => c.text)`, "")
	b.expect(`["use used uses using", "policy policies", "stop stopped stopping", "add adds added", "alias aliases", "class classes", "validate validation validating", "need needed needs"].filter(forms => new Set(forms.split(" ").map(internals.stem)).size > 1)`, "")
}

// TestFuzzQueries is the query parser's fuzz target. It is seeded; RELNOTES_FUZZ_BATCHES makes it run longer.
func TestFuzzQueries(t *testing.T) {
	b := withInternals(t)
	batches, _ := strconv.Atoi(os.Getenv("RELNOTES_FUZZ_BATCHES"))
	for seed := range cmp.Or(batches, 2) {
		b.expect("("+readFile(t, "testdata/fuzz-queries.js")+")("+strconv.Itoa(seed+1)+")", "")
	}
}

func TestSearchAsYouType(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/quillon/")
	b.Press("/foghorn")
	b.Until(`document.querySelector("[role=option] mark")?.textContent === "Foghorn" && document.querySelectorAll("[role=option]").length === 2`)
	b.Press(kb.Escape)
	b.expect(`document.activeElement.ariaExpanded`, "false")
	b.Press(kb.ArrowDown)
	b.Until(`document.activeElement.ariaExpanded === "true"`)
	b.Press(kb.ArrowDown + kb.Enter)
	b.landed("pr-2215")
	b.Do(chromedp.KeyEvent("k", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	b.Press("QL-18" + kb.Enter)
	b.landed("ql-18")
	b.noErrors()
}

func TestTheSearchPageKeepsItsStateInTheURL(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/search/")
	entries := harness.Eval[int](b.Tab, "history.length")
	b.Press("the")
	b.Until(`location.search === "?q=the" && document.querySelectorAll("[data-result]").length === 10`)
	b.Settled()
	b.expect("history.length", strconv.Itoa(entries))
	b.Click("[data-more]")
	b.Until(`document.querySelectorAll("[data-result]").length > 10 && location.search.includes("n=40")`)
	b.Until(`document.querySelector('[data-facet="kind:deprecation"] small')?.textContent === "3"`)
	b.Run(`document.querySelector('[data-facet="kind:deprecation"]').click()`)
	b.Until(`location.search === "?q=the+kind%3Adeprecation" && document.querySelectorAll("[data-result]").length === 3`)
	b.Run("history.back()")
	b.Until(`document.querySelector("input").value === "the" && document.querySelectorAll("[data-result]").length > 10`)
	b.Go(h.root + "/search/?q=fohgorn")
	b.shows("Showing results for “foghorn”")
	b.noErrors()
}

func TestSlowAndFailingShards(t *testing.T) {
	b, h := demoTab(t)
	isShard := func(r *http.Request) bool { return strings.Contains(r.URL.Path, "/assets/search/") }
	h.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if isShard(r) {
			w.WriteHeader(http.StatusBadGateway)
		}
		return isShard(r)
	})
	b.Go(h.root + "/search/?q=foghorn")
	b.shows("failed to load")
	b.expect(`document.body.innerText.includes("No results")`, "false")
	h.intercept(nil)
	b.Click(".failure button")
	b.shows("Foghorn alerts")

	// Only a typo needs the word lists, so its answer can be held back while a later query gets its own.
	b, h = demoTab(t)
	b.Go(h.root + "/about/")
	b.search("radio")
	held := make(chan struct{})
	h.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		if isShard(r) {
			<-held
		}
		return false
	})
	b.Run(`const input = document.querySelector("input"); for (input.value of ["fohgorn", "radio"]) input.dispatchEvent(new Event("input"))`)
	b.shows("Radio channels")
	close(held)
	b.search("fohgorn")
	b.expect(`document.querySelector("[role=option] .text").textContent.slice(0, 5)`, "Radio")
}

func TestCorpusSearch(t *testing.T) {
	dir, _ := harness.Corpus(t)
	queries, err := harness.ReadQueries(filepath.Join(dir, "../expected/queries.jsonl"))
	ok(t, err)
	b, h := newTab(t), newHost(t, readTree(t, corpusDir(t)), "/")
	b.Go(h.root + "/about/")
	var hits [][]harness.Hit
	for _, query := range queries {
		hits = append(hits, b.search(query.Q))
	}
	if hitRate, mrr := harness.Accuracy(queries, hits); len(queries) == 0 || hitRate < 0.98 || mrr < 0.95 {
		t.Errorf("hit@10 is %.3f and MRR %.3f", hitRate, mrr)
	}
	for query, want := range map[string]string{"KT-18": "#kt-18", "http.Server.Shutdown": "#net/http.Server.Shutdown", "time.Duration": "#time.Duration", "x/net v0.13.0": "#dependencies", "NOTE_TRACK": "#syscall.NOTE_TRACK"} {
		if found := b.search(query); len(found) == 0 || !strings.HasSuffix(found[0].URL, want) {
			t.Errorf("%s finds %v", query, found)
		}
	}
	for _, word := range []string{"signal", "socket", "track", "mount"} {
		b.expect(harness.JS(`relnotes.search(%s).then(({hits}) => hits.filter(hit => hit.project === "go").length)`, word), "0")
	}
	for name, want := range map[string]string{
		"--experimental-kernel-memcg-notification": "1.6.0 added,1.25.0 removed",
		"CSIInlineVolume":                          "1.15.0 added,1.16.0-beta.2 promoted,1.25.0 promoted,1.27.0 removed",
	} {
		b.Go(h.root + "/search/?q=" + name)
		b.Click(`[data-status] a`)
		b.Until(`document.querySelector(".when")`)
		b.expect(`[...document.querySelectorAll(".when")].map(when => when.textContent)`, want)
	}
}
