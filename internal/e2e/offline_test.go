package e2e

import (
	"path/filepath"
	"strings"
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
	if problems := harness.Call(b.Tab, page.GetInstallabilityErrors, cdp.Empty{}).InstallabilityErrors; len(problems) > 0 {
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
	b.Until(offlineReady)
	h.stop()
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
	harness.Call(b.Tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `Object.defineProperty(navigator.connection, "saveData", {value: true})`})
	b.Go(h.root + "/search/")
	b.Until(`localStorage.getItem("relnotes:/notes/:unseen") === "[]"`) // the worker has answered
	if asked := strings.Join(h.asked(), " "); strings.Contains(asked, "/assets/search/") || harness.Eval[bool](b.Tab, offlineReady) {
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
	b.Click(".card h2 a")
	b.shows("Changes by kind")
	b.Click(".chart a")
	b.shows("tidewater 1.3.0")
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
