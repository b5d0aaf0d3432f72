package e2e

import (
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"relnotes/internal/harness"
)

func TestQueries(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/about/")
	// Each query gives these whole hits in this order. "…" stands for any more.
	cases := map[string]string{
		"2111":  "1.4.0/#pr-2111",
		"#2112": "1.3.1/#pr-2112",
		"https://example.com/tidewater/tidewater/pull/2610/files": "1.4.2/#pr-2610",
		"QL-18":                         "2.0/#ql-18 2.0/#ql-1804",
		"ql4121":                        "2.1.0/#ql-4120",
		"cve-2099-1001":                 "1.3.2/#cve-2099-1001 1.3.2/#pr-2403",
		"v1.4.1":                        "1.4.1/ …",
		"--quay-name":                   "1.4.0/#pr-2160",
		"quay-name":                     "1.4.0/#pr-2160 …",
		"--tug-ho":                      "1.4.0/#pr-2204",
		"-Xstrict-nulls":                "2.1.0/#ql-3955",
		"harbor_queue_duration_seconds": "1.5.0/#pr-2495",
		"spec.maxDraught":               "1.5.0/#pr-2502",
		"max draught":                   "1.5.0/#pr-2502",
		"DraughtVessels":                "1.5.0/#pr-2502",
		"leaking drains":                "1.3.1/#pr-2112",
		"foghorn ale":                   "1.4.0/#pr-2215",
		"fohgorn alerts":                "1.4.0/#pr-2215",
		"creme fraiche":                 "3.0.0/#pr-222",
		"植物":                            "3.0.0/#pr-219",
		"stall any more":                "1.5.0/#pr-2420",
		"tide gauge":                    "1.4.0/#scheduling-by-the-tide-is-on-by-default",
		"lib/buoy v2.0.0":               "1.4.0/#dependencies",
		`"lock gates covers"`:           "1.5.0/#pr-2551",
		`"gates lock"`:                  "",
		"lock gates -basins":            "1.3.3/#pr-2624",
		"ledger store":                  "1.4.0/#pr-2140 1.3.1/#pr-2141",
		"sig:auth sig:network kind:bug version:1.4":              "1.4.1/#pr-2402 1.4.0/#pr-2215",
		"is:action-required author:@user-a version:1.4.0..1.4.2": "1.4.0/#pr-2160",
		"project:seedbox is:security":                            "2.1.1/#pr-190",
		`component:"IDE. Debugger" version:2.0`:                  "2.0/#ql-3010",
		"project:quillon foghorn":                                "",
		"xyzzyq":                                                 "",
		"":                                                       "",
	}
	for query, want := range cases {
		var got []string
		for _, hit := range b.search(query) {
			if len(hit.Lacks) == 0 {
				got = append(got, strings.SplitN(hit.URL, "/", 3)[2])
			}
		}
		start, more := strings.CutSuffix(want, " …")
		joined := strings.Join(got, " ")
		if joined != start && (!more || !strings.HasPrefix(joined, start+" ")) {
			t.Errorf("%s: got %s, want %s", query, joined, want)
		}
	}
	b.expect(`relnotes.search("foghorn crane").then(({partial, hits}) => [partial, hits[0].lacks.length])`, "true,1")
	b.expect(`relnotes.search("foghorn").then(({partial}) => partial)`, "false")
	b.expect(`relnotes.search("crane moving")
		.then(({total, hits: [hit]}) => [total, hit.project, hit.refs, hit.versions].join(" "))`,
		"1 tidewater pr-2112,pr-2111 1.3.1,1.4.0-rc.0,1.4.0")
	checksum := strings.Split(readFile(t, "../cli/demo/changelogs/tidewater/CHANGELOG-1.5.md"), "`")[1]
	hits := b.search(checksum)
	if len(checksum) != 64 || len(hits) > 0 {
		t.Errorf("the checksum %s finds %v", checksum, hits)
	}
}

func TestSearchAsYouType(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/quillon/")
	b.Press("/foghorn")
	b.Until(`document.querySelector("[role=option] mark")?.textContent === "Foghorn"`)
	b.expect(`document.querySelectorAll("[role=option]").length`, "2")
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
	b.Until(`location.search === "?q=the+kind%3Adeprecation"`)
	b.Until(`document.querySelectorAll("[data-result]").length === 3`)
	b.Run("history.back()")
	b.Until(`document.querySelector("input[name=q]").value === "the"`)
	b.Until(`document.querySelectorAll("[data-result]").length > 10`)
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
	b.Run(`const input = document.querySelector("input[name=q]");
		for (input.value of ["fohgorn", "radio"]) input.dispatchEvent(new Event("input"))`)
	b.shows("Radio channels")
	close(held)
	b.search("fohgorn")
	b.expect(`document.querySelector("[role=option] .text").textContent.slice(0, 5)`, "Radio")
}

func TestTheSearchPageSaysHowItReadTheQuery(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/search/?q=foghorn+alerts+xyzzyq+-basins")
	b.shows("No note has all the words", "excluding “basins”", "only some of the words", "Missing: xyzzyq")
	b.Go(h.root + "/search/?q=the")
	b.Until(`document.querySelector('[data-facet="kind:bug"]')?.textContent.startsWith("Bug fixes")`)
	b.Go(h.root + "/search/")
	b.Press("QL-18" + kb.Enter)
	b.landed("ql-18")
	b.noErrors()
}

func TestAProjectsOwnHitsComeFirstOnItsPages(t *testing.T) {
	b, h := demoTab(t)
	for _, project := range []string{"quillon", "tidewater"} {
		b.Go(h.root + "/" + project + "/")
		b.Press("/the")
		b.Until(harness.JS(`document.querySelector("[role=option]")?.pathname.includes(%s)`, project))
		b.Press(kb.Enter)
		b.Until(harness.JS(`document.querySelector("[data-result] a.text")?.pathname.includes(%s)`, project))
	}
}

func TestTheSearchBoxDoesNotMoveThePage(t *testing.T) {
	b, h := newTab(t), newHost(t, longSite(t), "/")
	b.Go(h.root + "/p/1.0.0/#pr-300")
	b.landed("pr-300")
	before := harness.Eval[string](b.Tab, "String(scrollY)")
	b.Press("/words")
	b.Until(`document.querySelector("[role=option]")`)
	b.Press(kb.ArrowDown)
	b.expect("scrollY", before)
}

func TestCorpusSearchLeadsToTimelines(t *testing.T) {
	site := corpusDir(t)
	b, h := newTab(t), newHost(t, readTree(t, site), "/")
	const gate = "1.15.0 added,1.16.0-beta.2 promoted,1.25.0 promoted,1.27.0 removed"
	for name, want := range map[string]string{
		"--experimental-kernel-memcg-notification": "1.6.0 added,1.25.0 removed",
		"CSIInlineVolume":                          gate,
	} {
		b.Go(h.root + "/search/?q=" + name)
		b.Click(`[data-status] a`)
		b.Until(`document.querySelector(".when")`)
		b.expect(`[...document.querySelectorAll(".when")].map(when => when.textContent)`, want)
	}
}

func TestAnAddressOfKubernetesSiteOpensItsNotes(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/?sigs=auth&markdown=foghorn")
	const query = `document.querySelector("main input[name=q]")?.value`
	b.Until(query + ` === "project:tidewater -is:prerelease sig:auth OR foghorn"`)
	b.Until(`document.querySelector("[data-result][data-refs~=pr-2215]")`)

	b.Until(`document.querySelector("[data-facet=finals]")?.checked`)
	b.Click("[data-facet=finals]")
	b.Until(query + ` === "project:tidewater sig:auth OR foghorn"`)
	b.noErrors()
}

func TestMenusChooseARangeOfVersions(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/search/?q=project:tidewater+version:%3C=1.4+kind:bug,bogus")
	const from = `document.querySelector("[data-facet='version:from']")`
	const to = `document.querySelector("[data-facet='version:to']")`
	b.Until(to + `?.value === "1.4"`)
	b.shows("nothing here matches “kind:bogus”")
	b.Run(from + `.value = "1.4"; ` + from + `.dispatchEvent(new Event("change", {bubbles: true}))`)
	b.Until(`new URLSearchParams(location.search).get("q") === "project:tidewater kind:bug,bogus version:1.4..1.4"`)
	b.noErrors()
}
