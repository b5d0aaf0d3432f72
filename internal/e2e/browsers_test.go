package e2e

import (
	"fmt"
	"strings"
	"testing"

	"relnotes/internal/harness"
	"relnotes/internal/harness/webdriver"
	"relnotes/internal/output/asset"
)

// longSite has one release of 600 notes of many heights. Equal ones would be shown as one.
func longSite(t *testing.T) asset.Files {
	var changelog strings.Builder
	changelog.WriteString("## 1.0.0\n")
	for pr := 1; pr <= 600; pr++ {
		fmt.Fprintf(&changelog, "- fix: Fault %d. %s(#%[1]d)\n", pr, strings.Repeat("Words that fill lines. ", pr%20+1))
	}
	return build(t, folder(t, "c.md", changelog.String()), "p=c.md")
}

// window is a browser other than Chromium in a test.
type window struct{ *webdriver.Browser }

func (w window) shows(text string) {
	w.Until(harness.JS(`document.body.innerText.includes(%s)`, text))
}

func (w window) landed(id string) {
	w.Until(harness.JS(`(note => {
		const top = note?.getBoundingClientRect().top;
		const header = document.querySelector("header").offsetHeight;
		return note?.matches(".linked") && top >= header && top < innerHeight / 2;
	})(document.getElementById(%s)?.closest(".note"))`, id))
}

// TestOtherBrowsers starts each browser once. Each part has a host of its own, and so its own storage.
func TestOtherBrowsers(t *testing.T) {
	parts := []struct {
		name string
		run  func(*testing.T, window)
	}{
		{"deep links and Back", deepLinksAndBack},
		{"search", searching},
		{"the upgrade page", upgrading},
		{"offline", goingOffline},
	}
	webdriver.Each(t, func(t *testing.T, browser *webdriver.Browser) {
		for _, part := range parts {
			t.Run(part.name, func(t *testing.T) { part.run(t, window{browser.In(t)}) })
		}
	})
}

func deepLinksAndBack(t *testing.T, w window) {
	h := newHost(t, longSite(t), "/")
	w.Go(h.root + "/p/1.0.0/#pr-451")
	w.landed("pr-451")
	w.Enter(h.root + "/p/1.0.0/#pr-90")
	w.landed("pr-90")
	w.Back()
	w.landed("pr-451")
	w.Go(h.root + "/p/#pr-333")
	w.landed("pr-333")

	before := w.Eval("scrollY")
	w.Press("/words")
	w.Until(`document.querySelector("[role=option]")`)
	// A note may start at a fraction of a pixel, which a browser can round either way.
	if w.Eval(`Math.abs(scrollY - `+before+`) <= 1`) != "true" {
		t.Errorf("searching moved the page from %s to %s", before, w.Eval("scrollY"))
	}

	const noteInView = `[...document.querySelectorAll(".note")].find(note => note.getBoundingClientRect().top > 300).id`
	w.Go(h.root + "/p/1.0.0/")
	w.Eval(`(scrollTo(0, document.body.scrollHeight * 0.7), new Promise(resolve => setTimeout(resolve, 500)))`)
	place := w.Eval(noteInView)
	w.Click("header a.brand")
	w.Until(`location.pathname === "/"`)
	w.Back()
	w.Until(harness.JS(noteInView+" === %s", place))
}

func searching(t *testing.T, w window) {
	h := newHost(t, readTree(t, demoDir(t)), "/notes/")
	w.Go(h.root + "/quillon/")
	w.Press("/fohgorn")
	w.shows("Showing results for “foghorn”")
	w.Press(webdriver.ArrowDown + webdriver.Enter)
	w.landed("pr-2215")
	w.Go(h.root + "/search/?q=why+does+the+crane+leak+xyzzyq")
	w.shows("Missing: xyzzyq")
	w.Click(`[data-facet="kind:bug"]`)
	w.Until(`location.search.endsWith("kind%3Abug") && document.querySelector('[data-facet][aria-pressed="true"]')`)
	w.Back()
	w.Until(`document.querySelector("input[name=q]").value.endsWith("xyzzyq")`)
}

func upgrading(t *testing.T, w window) {
	h := newHost(t, readTree(t, demoDir(t)), "/notes/")
	w.Go(h.root + "/tidewater/upgrade/?from=1.3.3&to=1.4.0")
	const tick = `[data-result][data-refs~="pr-2160"] input[type=checkbox]`
	w.Click(tick)
	w.Go(h.root + "/tidewater/upgrade/?from=1.3.3&to=1.4.0")
	w.Until(harness.JS(`document.querySelector(%s)?.checked`, tick))
	w.Click(`[data-result] a[href$="#pr-2160"]`)
	w.landed("pr-2160")
}

func goingOffline(t *testing.T, w window) {
	h := newHost(t, readTree(t, demoDir(t)), "/notes/")
	w.Go(h.root + "/seedbox/")
	w.Click("[data-save] button")
	w.shows("Saved, ")
	h.stop()
	w.Go(h.root + "/seedbox/3.0.0/")
	w.shows("Raised beds")
	w.Go(h.root + "/search/?q=foghorn+alerts")
	w.Click("[data-result] a.text")
	w.shows("You are offline")
	w.Until(`document.querySelector(".linked")?.id === "pr-2215"`)
}
