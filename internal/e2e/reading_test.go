package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"relnotes/internal/harness"
)

// fakeClipboard keeps what the page copies in window.copied.
const fakeClipboard = `navigator.clipboard.writeText = async (text) => { window.copied = text }`

func TestLinkingToANote(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/tidewater/#pr-2111")
	b.landed("pr-2111")
	b.expect("location.pathname", "/notes/tidewater/1.4.0-rc.0/")
	b.Go(h.root + "/quillon/2.1.0/#ql-4121")
	b.landed("ql-4121")
	b.Go(h.root + "/tidewater/latest/#pr-2633")
	b.landed("pr-2633")
	b.Run(fakeClipboard)
	b.Click("#pr-2609 .copy")
	b.Until(harness.JS(`window.copied === %s`, h.root+"/tidewater/1.5.1/#pr-2609"))
	b.Go(h.root + "/tidewater/#v140")
	b.Until(`location.pathname.endsWith("/1.4.0/")`)
	b.expect(`document.querySelector(".prose a").pathname`, "/notes/tidewater/1.3.0/")
	b.Go(h.root + "/tidewater/#pr-1")
	b.shows("“pr-1” was not found here")
	b.noErrors()
	b.Go(h.root + "/tidewater/1.3.9/")
	b.shows("Page not found", "Nearest: 1.3.3 and 1.4.0-rc.0")
}

// visible is an expression for the ids of the notes that are shown.
const visible = `[...document.querySelectorAll(".note")].filter(note => !note.closest("[hidden]")).map(note => note.id)`

func (b tab) chooseGroup(slug string) {
	b.Run(harness.JS(`const select = document.querySelector("[data-filters] select");
		select.value = %s;
		select.dispatchEvent(new Event("change"))`, slug))
}

func TestFiltersAndMenus(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/tidewater/1.5.0/")
	b.Click(`button[data-kind="feature"]`)
	b.expect(visible, "pr-2510,pr-2523,pr-2531")
	b.chooseGroup("auth")
	b.Do(chromedp.Reload())
	b.expect(visible, "pr-2531")
	b.Click(".highlights.action a")
	b.landed("pr-2480")
	b.Click("[data-theme-toggle]")
	b.Click("[data-versions] summary")
	b.Until(`document.activeElement.matches("[data-list] input")`)
	b.Press("1.3.2" + kb.Enter)
	b.shows("tidewater 1.3.2")
	b.expect(`document.documentElement.dataset.theme`, "dark")
	b.noErrors()
}

func TestAJumpIsExactOnAPageThatSkipsLists(t *testing.T) {
	changelog := "## 1.0.0\n"
	for pr := 1; pr <= 600; pr++ {
		words := strings.Repeat("Words that fill lines. ", pr%20+1)
		changelog += fmt.Sprintf("- %s: %s%d (#%[3]d)\n", []string{"fix", "feat"}[pr%2], words, pr)
	}
	b, h := newTab(t), newHost(t, build(t, folder(t, "c.md", changelog), "p=c.md"), "/")
	const skipped = `[...document.querySelectorAll(".notes")]
		.filter(list => getComputedStyle(list).contentVisibility === "auto").length`
	b.Go(h.root + "/p/1.0.0/")
	b.expect(skipped, "20")
	b.Run(`location.hash = "pr-451"`)
	b.landed("pr-451")
	b.expect(skipped, "0")
	b.Click(`button[data-kind="bug"]`)
	b.shows("300 notes shown")
	b.Run(`location.hash = "pr-500"`)
	b.landed("pr-500")
	b.Go(h.root + "/p/1.0.0/#pr-333")
	b.landed("pr-333")
	b.expect(skipped, "0")

	const noteInView = `document.elementFromPoint(300, 300).closest(".note")?.id`
	b.Do(chromedp.EmulateViewport(375, 800))
	b.Go(h.root + "/p/1.0.0/")
	b.Run(`scrollTo(0, document.body.scrollHeight * 0.8);
		for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame)`)
	place := harness.Eval[string](b.Tab, noteInView)
	b.Run(`history.scrollRestoration = "manual"`) // the browser's own offset is sometimes right
	b.Do(chromedp.Reload())
	b.Until(harness.JS(noteInView+" === %s", place))
	b.noErrors()
}

func TestReadingWithoutJavaScript(t *testing.T) {
	b, h := demoTab(t)
	harness.Call(b.Tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.Go(h.root + "/tidewater/")
	b.Click(`.chips a[href$="1.4.0/"]`)
	b.shows("Tugs can be reserved")
	b.Click("#pr-2215 .copy")
	b.Until(`document.querySelector(":target")?.id === "pr-2215" && !window.relnotes`)
}

func TestChangelogTextStaysText(t *testing.T) {
	const text = `<script>window.ran=1</script> <svg onload="window.ran=1"> {{< x >}} "quoted" zebra`
	changelog := "## 2.0.0 - " + text + "\n### " + text + "\n- **" + `"><i>` + ":** " + text +
		` <img src=x onerror="window.ran=1">` +
		" CVE-2099-0001 --some-flag [a](javascript:window.ran=1) (#2)\n## 1.0.0\n- old"
	files := build(t, folder(t, "c.md", changelog), "p=c.md")
	checkLinks(t, files, "/", nil)
	delete(files, "_headers") // so that it is not the policy that saves the day
	b, h := newTab(t), newHost(t, files, "/")
	for _, page := range []string{
		"/", "/p/2.0.0/", "/p/component/i/", "/p/security/", "/p/upgrade/?from=1.0.0&to=2.0.0",
		"/p/timeline/?name=--some-flag", "/search/?q=" + url.QueryEscape("zebra <script>"),
	} {
		b.Go(h.root + page)
		b.shows(text)
		b.expect(`[window.ran, document.querySelector("main script, main img, a[href^='javascript']")]`, ",")
	}
}

var everyKindOfPage = strings.Fields(`/ /about/ /404.html /offline/ /search/ /search/?q=berth /tidewater/
	/tidewater/1.4.0/ /tidewater/1.4.1/#cve-2099-1001 /tidewater/1.5.0/?kind=bug /tidewater/sig/ /tidewater/sig/node/
	/tidewater/sig/node/1.4/ /tidewater/security/?version=1.3.1 /tidewater/upgrade/?from=1.3.3&to=1.5.0
	/tidewater/upgrade/?from=9&to=1 /tidewater/timeline/?name=--legacy-moorings /quillon/2.1.0/
	/quillon/component/compiler/ /seedbox/ /seedbox/2.1.0/`)

const runAxe = `axe.run({preload: false, rules: {"target-size": {enabled: true}}}).then(({violations}) =>
	violations.map(({id, nodes}) => id + ": " + nodes[0].html.slice(0, 150) + nodes[0].failureSummary))`

// audit runs axe-core on pages in both themes and at both widths. The pages are served under their own policy.
func audit(t *testing.T, b tab, root string, pages []string) {
	axe, err := os.ReadFile(filepath.Join(repository, "node_modules/axe-core/axe.min.js"))
	harness.Need(t, err == nil, `axe-core, from "npm ci"`)
	for _, page := range pages {
		b.Go(root + page)
		b.Until(`!document.querySelector('[aria-busy="true"]')`)
		if page == "/" {
			b.Press("/berth" + kb.ArrowDown)
			b.Until(`document.querySelector("[role=option]")`)
		} else if strings.HasSuffix(page, "q=berth") {
			b.Until(`document.querySelector("[data-facet]")`)
		}
		harness.Eval[any](b.Tab, string(axe)+";0")
		b.Run(`for (const fold of document.querySelectorAll("main details")) fold.open = true`)
		for _, theme := range []string{"light", "dark"} {
			for _, width := range []int64{1280, 320} {
				b.Do(chromedp.EmulateViewport(width, 800))
				b.Run(harness.JS(`document.documentElement.dataset.theme = %s`, theme))
				found := harness.Eval[[]string](b.Tab, runAxe)
				wide := harness.Eval[bool](b.Tab, `document.documentElement.scrollWidth > innerWidth`)
				if wide || len(found) > 0 {
					t.Errorf("%s, %s, %d px: too wide %v, %q", page, theme, width, wide, found)
				}
			}
		}
	}
	b.noErrors()
}

func TestAccessibilityAndPolicy(t *testing.T) {
	b, h := demoTab(t)
	audit(t, b, h.root, everyKindOfPage)
}

func TestCorpusAccessibility(t *testing.T) {
	h := newHost(t, readTree(t, corpusDir(t)), "/")
	audit(t, newTab(t), h.root, []string{
		"/kubernetes/", "/kubernetes/1.27.3/", "/kubernetes/1.2.0/", "/kotlin/1.5.10/", "/kotlin/1.6.20/",
		"/go/1.15/", "/go/package/slices/",
	})
}

func TestCorpusNotesLandInView(t *testing.T) {
	_, sources := harness.Corpus(t)
	b, h := newTab(t), newHost(t, readTree(t, corpusDir(t)), "/")
	urls := noteURLs(exportOf(t, sources...))
	random := rand.New(rand.NewPCG(3, 4))
	for range 15 {
		address := urls[random.IntN(len(urls))]
		b.Go(h.root + address)
		b.landed(address[strings.IndexByte(address, '#')+1:])
	}
	for address, lands := range map[string]string{
		"/kubernetes/#pr-101093": "/kubernetes/1.18.19/", "/go/1.0/#syscall.NOTE_TRACK": "/go/1.0/page-",
		"/go/#slices.SortedFunc": "/go/1.23/", "/kotlin/#kt-18": "/kotlin/1.1-m02/",
	} {
		b.Go(h.root + address)
		b.landed(address[strings.IndexByte(address, '#')+1:])
		b.expect(harness.JS(`location.pathname.startsWith(%s)`, lands), "true")
	}
}
