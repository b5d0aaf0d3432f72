package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"relnotes/internal/harness"
)

func textsOf(selector string) string {
	return harness.JS(`[...document.querySelectorAll(%s)].filter(item => !item.closest("[hidden]"))
		.map(item => item.textContent.replace(/\s+/g, " ").trim())`, selector)
}

func tabOn(t *testing.T, changelog string) (tab, *host) {
	return newTab(t), newHost(t, build(t, folder(t, "c.md", changelog), "p=c.md"), "/")
}

func TestCountsFollowTheFiltersAndBackUndoesThem(t *testing.T) {
	b, h := tabOn(t, "## 1.0.0\n### Added\n- **door:** a (#1)\n- **vent:** b (#2)\n"+
		"### Fixed\n- **door:** c (#3)\n- **vent:** d (#4)\n- **vent:** e (#5)\n")
	b.Go(h.root + "/p/1.0.0/?kind=bug&group=door")
	b.expect(visible, "pr-3")
	b.expect(textsOf(".filters button, .filters option, .outline a"),
		"Features 1,Bug fixes 1,Every component,door (1),vent (2),Fixed 1")

	b.Click(`.outline a[href="#fixed"]`)
	b.Click(`button[data-kind="feature"]`)
	b.Click(`button[data-kind="bug"]`)
	b.expect("location.search + location.hash", "?kind=feature&group=door")
	b.Run("history.go(-2)")
	b.Until(`location.hash === "#fixed" && String(` + visible + `) === "pr-3"`)

	b.Go(h.root + "/p/1.0.0/?kind=feature#fixed")
	b.expect(visible, "pr-1,pr-2")
	b.Go(h.root + "/p/1.0.0/?kind=security")
	b.shows("No note here fits the filter")
	b.expect(visible, "pr-1,pr-2,pr-3,pr-4,pr-5")
	b.noErrors()
}

func TestFiltersCoverASplitRelease(t *testing.T) {
	changelog := "## 1.0.0\n### Changes\n"
	for pr := 1; pr <= 1200; pr++ {
		changelog += fmt.Sprintf("- %s: change %d (#%[2]d)\n", map[bool]string{true: "fix", false: "feat"}[pr%400 == 0], pr)
	}
	b, h := tabOn(t, changelog)
	b.Go(h.root + "/p/1.0.0/page-2/")
	b.expect(textsOf(".filters button"), "Features 1,197,Bug fixes 3")
	b.Click(`button[data-kind="bug"]`)
	b.shows("3 notes shown")
	b.expect(textsOf(".note .meta span:last-of-type"), "#400,#800,#1200")
	b.expect(`document.querySelector(".note .copy").href`, h.root+"/p/1.0.0/#pr-400")

	// The note had the first page when pages ended by the size of their markup.
	b.Go(h.root + "/p/1.0.0/#pr-1100")
	b.landed("pr-1100")
	b.noErrors()

	h.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		refused := r.URL.Path == "/p/1.0.0/page-2/" && r.URL.RawQuery == ""
		if refused {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		return refused
	})
	b = tab{b.Fresh(), t}
	b.Go(h.root + "/p/1.0.0/?kind=bug")
	b.shows("2 of 3 matching notes are on this page")
	b.Click(`.pager a[href*="page-2"]`)
	b.Until(`location.pathname + location.search === "/p/1.0.0/page-2/?kind=bug"`)
}

func TestTheVersionMenuPrefersTheExactVersion(t *testing.T) {
	b, h := tabOn(t, "## 1.21.14\n- c\n## 1.21.10\n- b\n## 1.21.1\n- a\n## 1.21.0\n- z\n")
	for keys, version := range map[string]string{
		"v1.21.1": "1.21.1", "1.21": "1.21.0", "1.21.1" + strings.Repeat(kb.ArrowDown, 3): "1.21.10",
	} {
		b.Go(h.root + "/p/")
		b.Click("[data-versions] summary")
		b.Until(`document.activeElement.matches("[data-list] input")`)
		b.Press(keys + kb.Enter)
		b.Until(harness.JS(`location.pathname === %s`, "/p/"+version+"/"))
	}
}

func TestAFailedLoadIsNotCalledAMissingNote(t *testing.T) {
	b, h := tabOn(t, "## 1.0.0\n- a (#7)\n")
	h.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		refused := strings.Contains(r.URL.Path, "search/")
		if refused {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
		return refused
	})
	b.Go(h.root + "/p/#pr-7")
	b.shows("The index of notes")
	b.expect(`document.body.innerText.includes("not found")`, "false")
	h.intercept(nil)
	b.Click("[data-lost] button")
	b.landed("pr-7")
}

func TestTheHeaderFitsASmallPhone(t *testing.T) {
	b, h := demoTab(t)
	b.Do(chromedp.EmulateViewport(320, 600))
	b.Go(h.root + "/tidewater/1.4.0/")
	const cut = `[...document.querySelectorAll(".menu > summary, .tabs > div, html")]
		.filter(part => part.scrollWidth > part.clientWidth).map(part => part.tagName)`
	b.expect(cut, "")
}

func TestNotesOnAGroupsPageHaveAnchors(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/tidewater/sig/auth/1.5/#pr-2531")
	b.landed("pr-2531")
}

func TestAGroupNamedAsADeviceKeepsItsAddress(t *testing.T) {
	b, h := tabOn(t, "## 1.0.0\n- **aux:** a (#1)\n- **con:** b (#2)\n")
	b.Go(h.root + "/p/component/aux/")
	b.Until(`location.pathname === "/p/component/aux_/" && document.getElementById("pr-1")`)
}

func TestLabelsAndDocumentationAreFilters(t *testing.T) {
	record := func(pr int, more string) string {
		const common = `"%d": {"text": "Change %[1]d", "markdown": "Change %[1]d", "pr_number": %[1]d, "author": "a",
			"pr_url": "https://github.com/example/kiln/pull/%[1]d", "kinds": ["bug"], %s}`
		return fmt.Sprintf(common, pr, more)
	}
	notes := "{" + record(1, `"areas": ["door"], "documentation": [{"url": "https://example.org/1", "type": "KEP"}]`) +
		"," + record(2, `"areas": ["door"], "documentation": [{"url": "https://example.org/2", "type": "official"}]`) +
		"," + record(3, `"areas": ["vent"]`) + "}"
	b := newTab(t)
	h := newHost(t, build(t, folder(t, "release-notes-1.0.0.json", notes), "p=release-notes-1.0.0.json"), "/")
	b.Go(h.root + "/p/1.0.0/?label=area/door")
	b.Until(`String((` + visible + `).toSorted()) === "pr-1,pr-2"`)
	b.expect(textsOf("#pr-1 .labels, .filters [data-filter]"), "With a KEP 1,With documentation 2,area/door")
	b.Click(`[data-filter="has=kep"]`)
	b.expect(visible, "pr-1")
	b.Go(h.root + "/p/1.0.0/?label=area/vent&has=poem")
	b.shows("1 note shown", "no note here fits has=poem")
	b.noErrors()
}

func TestPreReleasesCanBeLeftOut(t *testing.T) {
	b, h := tabOn(t, "## 1.1.0-rc.1\n- **door:** a (#2)\n## 1.0.0\n- **door:** b (#1)\n")
	const shown = `[...document.querySelectorAll(".entry, .chips li")].filter(item => item.checkVisibility()).length`
	b.Go(h.root + "/p/")
	b.expect(shown, "4")
	b.Click("[data-finals]")
	b.expect(shown+" + location.search", "2?prereleases=no")
	b.Go(h.root + "/p/component/door/?prereleases=no")
	b.expect(visible, "pr-1")
	b.noErrors()
}

func TestAFilterLeadsToThePageThatHasItsNotes(t *testing.T) {
	list := ""
	for number := range 4100 {
		list += fmt.Sprintf("pkg %s, func F%d()\n", []string{"os", "syscall"}[min(number/1001, 1)], number)
	}
	b, h := newTab(t), newHost(t, build(t, folder(t, "go1.txt", list), "go1.txt"), "/")
	b.Go(h.root + "/go/1.0/?group=syscall")
	b.shows("999 of 3,099 matching notes are on this page", "func F1001()")
	b.expect("location.pathname + location.search", "/go/1.0/page-2/?group=syscall")
}

func TestAReloadOfAFilteredPageKeepsThePlace(t *testing.T) {
	changelog := "## 1.0.0\n### Changes\n"
	for pr := 1; pr <= 1400; pr++ {
		words := strings.Repeat("Words that fill lines. ", pr%9+1)
		changelog += fmt.Sprintf("- %s: %s%d (#%[3]d)\n", []string{"fix", "feat"}[pr%2], words, pr)
	}
	b, h := tabOn(t, changelog)
	const inView = `document.elementFromPoint(300, 300).closest(".note")?.querySelector(".copy").hash`
	b.Go(h.root + "/p/1.0.0/?kind=bug")
	b.shows("700 notes shown")
	b.Run(`scrollTo(0, document.body.scrollHeight * 0.9);
		for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame)`)
	place := harness.Eval[string](b.Tab, inView)
	b.Do(chromedp.Reload())
	b.Until(harness.JS(inView+" === %s", place))
}

func TestAPhoneHasTheOutlineAndSaveAtHand(t *testing.T) {
	b, h := tabOn(t, "## 1.0.0\n### Added\n"+strings.Repeat("Words. ", 2000)+"\n### Fixed\n- b (#2)\n")
	b.Do(chromedp.EmulateViewport(320, 640))
	b.Go(h.root + "/p/1.0.0/")
	b.Click(".opener summary")
	b.Click(`.outline a[href="#fixed"]`)
	b.Until(`scrollY > 1000 && !document.querySelector(".outline ul").checkVisibility()`)
	b.Go(h.root + "/p/")
	b.expect(`document.querySelector("[data-save]").getBoundingClientRect().bottom < innerHeight`, "true")
}
