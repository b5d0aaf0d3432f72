package e2e

import (
	"io"
	"net/http"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/serviceworker"

	"relnotes/internal/harness"
	"relnotes/internal/output/serve"
)

// The sites in testdata/released were built by released versions from the changelog beside them. They must not be rebuilt.
func TestACopyKeptByAnEarlierRelease(t *testing.T) {
	for _, site := range []string{"site", "site-f8aa554"} {
		t.Run(site, func(t *testing.T) { keepAndRedeploy(t, "testdata/released/"+site) })
	}
}

func keepAndRedeploy(t *testing.T, site string) {
	b, h := newTab(t), newHost(t, readTree(t, site), "/")
	b.Go(h.root + "/p/")
	b.shows(" KB")
	b.Click("[data-save] button")
	b.shows("Saved, ")
	b.Until(offlineReady)
	b.Go(h.root + "/q/upgrade/?from=1.0.0&to=1.1.0")
	b.shows("Pears ripen")
	b.Go(h.root + "/q/1.0.0/")
	b.Until(offlineReady)
	opensWhole := func() {
		const upgrade = "/upgrade/?from=1.0.0&to=1.1.0"
		for _, path := range []string{"/p/1.1.0/", "/search/?q=pears", "/p" + upgrade, "/q" + upgrade} {
			b.Go(h.root + path)
			b.shows("Pears ripen")
		}
		for _, path := range []string{"/p/1.0.0/", "/q/1.0.0/"} {
			b.Go(h.root + path)
			b.shows("Apples keep")
			b.expect(`document.body.dataset.page`, "release")
			b.expect(`relnotes.search("pears").then(({total}) => total)`, "2")
		}
	}

	// The new worker arrives, and the network goes before it has replaced anything.
	changelog := readFile(t, "testdata/released/c.md")
	h.deploy(build(t, folder(t, "c.md", changelog), "p=c.md", "q=c.md", "--base-url", "/"), "/")
	h.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path != "/sw.js" {
			panic(http.ErrAbortHandler)
		}
		return false
	})
	b.Run(`const changed = new Promise(resolve => navigator.serviceWorker.oncontrollerchange = resolve);
		await (await navigator.serviceWorker.ready).update();
		await changed`)
	opensWhole()

	h.intercept(nil)
	b.Go(h.root + "/about/")
	b.Until(offlineReady)
	h.stop()
	opensWhole()
	b.expect(`relnotes.search("pears").then(({partial}) => partial)`, "false") // only the new script has this field
	b.Go(h.root + "/p/")
	b.shows("Saved, ")
}

func (b tab) save(project string) {
	b.Go(project)
	b.shows(" KB")
	b.Click("[data-save] button")
	b.shows("Saved, ")
}

func TestASignInPageReplacesNoCopy(t *testing.T) {
	b, h := newTab(t), newHost(t, siteWith(t, "/", "- Apples (#1)"), "/")
	b.save(h.root + "/p/")
	h.intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		_, _ = io.WriteString(w, "<!doctype html><p>Please sign in")
		return true
	})
	for _, path := range []string{"/p/1.0.0/", "/about/"} {
		b.Go(h.root + path)
		b.shows("Please sign in")
	}
	h.stop()
	b.Go(h.root + "/p/1.0.0/")
	b.shows("Apples")
}

func TestAnOldTabTurnsToTheKeptIndexWhenTheHostHangs(t *testing.T) {
	b, h := newTab(t), newHost(t, siteWith(t, "/", "- Apples (#1)"), "/")
	b.Go(h.root + "/search/")
	b.Until(offlineReady)
	b.search("zzz ") // the tab now holds the old manifest, but not the old text
	h.deploy(siteWith(t, "/", "- Apples and plums (#3)"), "/")
	const keptList = `await caches.match("/search/offline.json").then(list => list.text())`
	b.Run(`window.before = ` + keptList + `; dispatchEvent(new Event("online"))`)
	b.Until(keptList + ` !== window.before`)
	harness.Call(b.Tab, network.ClearBrowserCache, cdp.Empty{})
	h.hang(t)
	b.expect(`relnotes.search("apples").then(({hits}) => hits.map(hit => hit.text))`, "Apples and plums")
}

func TestADeployIsSeenAfterTheWorkerHasStopped(t *testing.T) {
	b, h := newTab(t), newHost(t, nil, "/")
	deploy := func(notes string) {
		files := siteWith(t, "/", notes)
		delete(files, "_headers") // GitHub Pages reads no such file
		site := serve.NewHost(files, "/")
		h.intercept(func(w http.ResponseWriter, r *http.Request) bool {
			w.Header().Set("Cache-Control", "max-age=600")
			site.ServeHTTP(w, r)
			return true
		})
	}
	deploy("- Apples (#1)")
	b.Go(h.root + "/search/")
	b.Until(offlineReady)
	b.Go(h.root + "/p/1.0.0/")
	b.shows("Apples")
	b.Go("about:blank")
	harness.Call(b.Tab, serviceworker.Enable, cdp.Empty{})
	harness.Call(b.Tab, serviceworker.StopAllWorkers, cdp.Empty{})
	deploy("- Quinces (#4)")
	b.Go(h.root + "/p/1.0.0/")
	b.expect(`document.body.innerText.includes("Quinces")`, "true")
}

func TestASavedFileIsGivenInParts(t *testing.T) {
	const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>`
	files := build(t, folder(t, "c.md", "## 1.0.0\n- A dial ![Dial](dial.svg)", "dial.svg", drawing), "p=c.md")
	b, h := newTab(t), newHost(t, files, "/")
	b.save(h.root + "/p/")
	h.stop()
	b.Go(h.root + "/p/1.0.0/")
	for asked, want := range map[string]string{"1-3": "206 svg", "-1": "206 >", "9000-": "416 "} {
		b.expect(harness.JS(`fetch(document.querySelector("main img").src, {headers: {Range: %s}})
			.then(async part => part.status + " " + await part.text())`, "bytes="+asked), want)
	}
}

func TestTheIndexCanBeRemovedAndBroughtBack(t *testing.T) {
	b, h := newTab(t), newHost(t, siteWith(t, "/", "- Apples (#1)"), "/")
	b.Go(h.root + "/search/")
	b.Until(offlineReady)
	b.Click(".keeping button")
	b.shows("Make search work offline")
	b.expect(`caches.has("relnotes:/:index")`, "false")

	b.Go(h.root + "/search/?q=apples")
	b.shows("Apples", "Make search work offline")
	b.expect(`caches.match("/search/offline.json")`, "undefined")
	b.Click(".keeping button")
	b.Until(offlineReady)
}
