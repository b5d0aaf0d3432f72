package e2e

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp/kb"

	"relnotes/internal/harness"
	"relnotes/internal/output/asset"
)

const offlineReady = `document.documentElement.dataset.offline === "ready"`

func TestWithTheServerGone(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/seedbox/3.0.0/")
	b.Go(h.root + "/tidewater/upgrade/?from=1.3.0&to=1.3.2")
	b.shows("Check the tenant")
	b.Go(h.root + "/search/")
	b.Until(offlineReady)
	b.shows("Search works offline")
	problems := harness.Call(b.Tab, page.GetInstallabilityErrors, cdp.Empty{}).InstallabilityErrors
	if len(problems) > 0 {
		t.Errorf("the site is not installable: %+v", *problems[0])
	}
	h.stop()

	b.Go(h.root + "/search/?q=fohgorn+alerts")
	b.Until(offlineReady)
	b.Click("[data-result] a.text")
	b.landed("pr-2215")
	b.shows("You are offline", "Foghorn alerts reach")
	b.expect("location.href", h.root+"/tidewater/1.4.0/#pr-2215")
	b.Go(h.root + "/seedbox/3.0.0/")
	b.shows("Breaking changes", "Raised beds")
	b.Go(h.root + "/tidewater/upgrade/?from=1.3.0&to=1.3.1")
	b.shows("memory leak")
	b.Go(h.root + "/tidewater/upgrade/?from=1.4.0&to=1.5.0")
	b.shows("failed to load")
}

func TestSaveForOffline(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/tidewater/")
	b.shows(" KB")
	b.Click("[data-save] button")
	b.shows("Saved, ")
	h.stop()
	b.Go(h.root + "/")
	b.shows("quillon")
	b.Go(h.root + "/search/?q=foghorn")
	b.shows("Foghorn alerts")
	b.Go(h.root + "/tidewater/timeline/?name=--quay-name")
	b.Until(`document.querySelector("[data-result]")`)
	b.Go(h.root + "/tidewater/sig/node/1.4/")
	b.shows("SIG Node in 1.4")
	b.Go(h.root + "/tidewater/upgrade/?from=1.4.0&to=1.5.0")
	b.shows("no longer served")
	b.Go(h.root + "/tidewater/")
	b.shows("Remove offline copy")
	b.Click("[data-save] button")
	b.shows("Save for offline")
	b.Go(h.root + "/tidewater/sig/node/1.3/")
	b.shows("has not been saved")
}

func TestSaveDataFetchesNoIndex(t *testing.T) {
	b, h := demoTab(t)
	harness.Call(b.Tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `Object.defineProperty(navigator.connection, "saveData", {value: true})`,
	})
	b.Go(h.root + "/search/")
	b.Until(`localStorage.getItem("relnotes:/notes/:unseen") === "[]"`) // the worker has answered
	asked := strings.Join(h.asked(), " ")
	if strings.Contains(asked, "/assets/search/") || harness.Eval[bool](b.Tab, offlineReady) {
		t.Errorf("the index was fetched: %s", asked)
	}
}

func siteWith(t *testing.T, base, notes string) asset.Files {
	return build(t, folder(t, "c.md", "## 1.0.0\n"+notes), "p=c.md", "--base-url", base)
}

func TestARedeploy(t *testing.T) {
	b, h := newTab(t), newHost(t, siteWith(t, "/", "- Apples (#1)\n- Pears (#2)"), "/")
	const texts = `relnotes.search("kind:other").then(({hits}) => hits.map(hit => hit.refs + hit.text))`
	b.Go(h.root + "/about/")
	b.search("zzz ") // the tab now holds the old manifest, but not the old text
	h.deploy(siteWith(t, "/", "- Plums (#3)\n- Apples (#1)"), "/")
	b.expect(texts, "pr-3Plums,pr-1Apples")

	b.Go(h.root + "/search/")
	b.Until(offlineReady)
	h.deploy(siteWith(t, "/", "- Quinces (#4)"), "/")
	b.Go(h.root + "/p/1.0.0/")
	b.shows("Quinces")
	b.Until(offlineReady)
	h.stop()
	b.Go(h.root + "/search/")
	b.expect(texts, "pr-4Quinces")
}

func TestATabFindsWhatWasDeployedAfterItsSearch(t *testing.T) {
	b, h := newTab(t), newHost(t, siteWith(t, "/", "- Apples (#1)"), "/")
	b.Go(h.root + "/search/?q=apples")
	b.Until(offlineReady)
	h.deploy(siteWith(t, "/", "- Plums (#3)\n- Apples (#1)"), "/")
	b.expect(`relnotes.search("plums").then(({hits}) => hits.map(hit => hit.text))`, "Plums")
}

// cutOff lets only so many more of the requests through whose paths have some text.
func (h *host) cutOff(text string, allowed int64) {
	var seen atomic.Int64
	h.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		refused := strings.Contains(r.URL.Path, text) && seen.Add(1) > allowed
		if refused {
			w.WriteHeader(http.StatusBadGateway)
		}
		return refused
	})
}

// hang answers no request until the test is over. One that stayed open after that would keep the server from closing.
func (h *host) hang(t *testing.T) {
	h.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		select {
		case <-r.Context().Done():
		case <-t.Context().Done():
		}
		return true
	})
}

func TestOneSearchIsEnough(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/quillon/")
	b.Press("/foghorn")
	b.Until(`document.querySelector("[role=option]")`)
	h.cutOff("/releases.js", 0)
	b.Press(kb.ArrowDown + kb.Enter)
	b.landed("pr-2215")
	b.Until(`document.querySelector(".readiness")?.dataset.state === "paused"`)
	b.expect(offlineReady, "false")

	h.intercept(nil)
	b.Go(h.root + "/about/")
	b.Until(offlineReady)
	h.stop()
	b.Go(h.root + "/search/?q=crane+moving")
	b.shows("memory leak")
}

func TestASaveResumes(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/tidewater/")
	b.shows(" KB")
	h.cutOff("/tidewater/sig/", 2)
	b.Click("[data-save] button")
	b.Go(h.root + "/tidewater/")
	b.shows("Saving is paused", "Cancel")

	b.Go(h.root + "/about/")
	h.asked()
	h.intercept(nil)
	b.Go(h.root + "/tidewater/")
	b.shows("Saved, ")
	if slices.Contains(h.asked(), "/notes/tidewater/1.3.0/") {
		t.Error("a page that was saved already was downloaded again")
	}
}

func TestAnUnfinishedSaveCanBeRemoved(t *testing.T) {
	b, h := demoTab(t)
	h.cutOff("/tidewater/sig/", 2)
	b.Go(h.root + "/tidewater/")
	b.shows(" KB")
	b.Click("[data-save] button")
	b.shows("Saving is paused")
	b.Click("[data-save] button")
	b.shows("Save for offline")
	b.expect(`caches.keys().then(names => names.filter(name => name.includes("saved")))`, "")
}

func TestAHostThatHangsOrFails(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/seedbox/3.0.0/")
	b.Go(h.root + "/search/")
	b.Until(offlineReady)

	h.intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		http.Error(w, "Down for repairs", http.StatusServiceUnavailable)
		return true
	})
	b.Go(h.root + "/seedbox/3.0.0/")
	b.shows("Raised beds")
	b.Go(h.root + "/tidewater/sig/node/1.3/")
	b.shows("Down for repairs")

	h.hang(t)
	b.Go(h.root + "/seedbox/3.0.0/")
	b.shows("Raised beds")
	b.Go(h.root + "/search/?q=foghorn")
	b.Click("[data-result] a.text")
	b.shows("The site is not answering", "Foghorn alerts reach")
}

func TestReleasesFromTheIndex(t *testing.T) {
	var api strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&api, "pkg p%d, func F%d(int) error\n", i/100, i)
	}
	dir := folder(t, "api/go1.txt", api.String())
	b, h := newTab(t), newHost(t, build(t, dir, append(demoSources(t), "api")...), "/")
	b.Go(h.root + "/search/")
	b.Until(offlineReady)
	h.stop()

	b.Go(h.root + "/go/1.0/")
	b.shows("Page 1 of", "of the 3,000 entries")
	b.Click(`.offline-pager a[href$="/page-2/"]`)
	b.shows("Page 2 of")
	for _, module := range []string{"lib/buoy", "lib/rope"} {
		b.Go(h.root + "/search/?q=version:1.4.0+kind:dependency+" + module)
		b.Click("[data-result] a.text")
		b.Until(harness.JS(`document.querySelector(".linked")?.textContent.includes(%s)`, module))
	}
}

func TestTwoSitesOnOneOrigin(t *testing.T) {
	b, h := newTab(t), newHost(t, siteWith(t, "/", "- Apples"), "/")
	h.deploy(siteWith(t, "/inner/", "- Pears"), "/inner/")
	sites := [][2]string{{"", "Apples"}, {"/inner", "Pears"}}
	for _, site := range sites {
		b.Go(h.URL + site[0] + "/search/")
		b.Until(offlineReady)
	}
	h.stop()
	for _, site := range sites {
		b.Go(h.URL + site[0] + "/search/")
		b.expect(`relnotes.search("project:p").then(({hits}) => hits.map(hit => hit.text))`, site[1])
	}
}

func TestFromDisk(t *testing.T) {
	b := newTab(t)
	root := "file://" + filepath.ToSlash(demoDir(t))
	b.Go(root + "/index.html")
	b.Click(`main a[href$="/tidewater/index.html"]`)
	b.Until(`location.pathname.endsWith("/tidewater/index.html")`)
	b.Press("/foghorn" + kb.Enter)
	b.Until(`document.querySelector("[data-result]")`)
	b.Click("[data-result] a.text")
	b.landed("pr-2215")
	b.Go(root + "/tidewater/upgrade/index.html?from=1.3.3&to=1.4.0")
	b.Settled()
	b.Click("[data-result] .version a")
	b.landed("pr-2160")
	b.Go(root + "/tidewater/index.html#pr-2633")
	b.landed("pr-2633")
}
