package e2e

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"relnotes/internal/core/affect"
	"relnotes/internal/core/analysis"
	"relnotes/internal/core/model"
	"relnotes/internal/harness"
	"relnotes/internal/input/library"
	"relnotes/internal/input/source"
	"relnotes/internal/output/asset"
	"relnotes/internal/output/export"
)

func load(t *testing.T, args []string) []*model.Project {
	var request library.Request
	for _, arg := range args {
		location := source.Location{Source: arg}
		if id, path, assigned := strings.Cut(arg, "="); assigned {
			location = source.Location{Project: id, Source: path}
		}
		request.Locations = append(request.Locations, location)
	}
	projects, _, err := library.Load(t.Context(), request)
	ok(t, err)
	return projects
}

// agree checks that the page shows what `relnotes diff --format json` prints.
func agree(t *testing.T, b tab, root string, project *model.Project, from, to, pasted string) {
	upgrade, err := analysis.Diff(project, from, to, affect.File{Text: pasted})
	ok(t, err)
	var printed strings.Builder
	ok(t, export.UpgradeJSON(&printed, upgrade))
	type note struct{ URL, Arrives string }
	var command struct {
		Notes, Lacks, Earlier []note
		Had                   []note `json:"already_have"`
		Dependencies          []struct{ Module, From, To string }
	}
	ok(t, json.Unmarshal([]byte(printed.String()), &command))
	slices.SortStableFunc(command.Lacks, func(a, b note) int { return min(len(b.Arrives), 1) - min(len(a.Arrives), 1) })
	var moves []string
	for _, move := range command.Dependencies {
		moves = append(moves, move.Module+move.From+move.To)
	}

	b.Go(fmt.Sprintf("%s/%s/upgrade/?from=%s&to=%s", root, project.ID, from, to))
	b.Settled()
	b.Run(harness.JS(`const box = document.querySelector("textarea");
		box.value = %s; box.value && box.dispatchEvent(new Event("input"))`, pasted))
	b.Settled()
	for selector, notes := range map[string][]note{
		"[data-result]:not([data-have]) .copy": command.Notes,
		"[data-have] .copy":                    command.Had,
		"[data-warning] li > a":                command.Lacks,
		"[data-earlier] .version a":            command.Earlier,
	} {
		const links = `[...document.querySelectorAll(%s)].map(link => link.href.slice(%s))`
		shown := harness.Eval[[]string](b.Tab, harness.JS(links, selector, len(root)))
		if !slices.EqualFunc(shown, notes, func(url string, n note) bool { return url == n.URL }) {
			const message = "%s %s to %s, %s: the page has %d and the command %d, or in another order"
			t.Errorf(message, project.ID, from, to, selector, len(shown), len(notes))
		}
	}
	b.expect(`[...document.querySelectorAll("#dependencies tr:has(td)")].map(row =>
		[...row.cells].map(cell => cell.querySelector("em") ? "" : cell.textContent).join(""))`,
		strings.Join(moves, ","))
}

func TestPageAndCommandAgree(t *testing.T) {
	b, h := demoTab(t)
	project := load(t, demoSources(t))[0]
	releases := project.Releases
	for i, to := range releases {
		for _, from := range releases[i:] {
			agree(t, b, h.root, project, from.Version.String(), to.Version.String(), "")
		}
	}
	b.noErrors()
}

func TestCorpusPageAndCommandAgree(t *testing.T) {
	_, sources := harness.Corpus(t)
	b, h := newTab(t), newHost(t, readTree(t, corpusDir(t)), "/")
	projects := load(t, sources)
	const pasted = "--feature-gates=CSIInlineVolume=true --experimental-kernel-memcg-notification\n" +
		"apiVersion: policy/v1beta1\nioutil.ReadAll"
	for i, ranges := range []string{"1.24.9-1.27.3 1.28.0-1.31.1", "1.5.32-1.6.0 1.5.31-1.6.10", "1.15-1.17"} {
		for versions := range strings.FieldsSeq(ranges) {
			from, to, _ := strings.Cut(versions, "-")
			agree(t, b, h.root, projects[i], from, to, pasted)
		}
	}
}

func TestTheUpgradePage(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/tidewater/upgrade/?from=1.3.0&to=1.3.0")
	b.Settled()
	b.Run(`Object.assign(document.querySelector("[name=from]"), {value: "v1.3.2"});
		document.querySelector("[name=to]").value = "1.4.0"`)
	h.asked()
	b.Click(".range button")
	b.shows("1.3.2 has 3 changes that 1.4.0 lacks", "arrives in 1.4.1", "Already in 1.3.2")
	b.expect(refsOf("[data-have]"), "pr-2111")
	b.expect(`document.querySelector("[data-have] .remark").textContent`,
		"In 1.3.1 as #2112 (likely: same author and text)")
	b.expect(`document.querySelector("[data-command] code").textContent`,
		"relnotes diff 1.3.2 1.4.0 "+h.root+"/tidewater/")
	loaded := strings.Join(h.asked(), " ")
	if strings.Count(loaded, "/assets/upgrade/") != 4 || strings.Contains(loaded, "/1.5") {
		t.Errorf("for two releases and two on a branch, these were loaded: %s", loaded)
	}

	b.Click("textarea")
	b.Press("--tug-hold=secret")
	b.shows("Names your --tug-hold")
	b.expect(refsOf("[data-result]")+"[0]", "pr-2204")
	sent := strings.Join(h.asked(), " ") + harness.Eval[string](b.Tab, "location.href + JSON.stringify(localStorage)")
	if strings.Contains(sent, "secret") {
		t.Errorf("what was pasted got out: %s", sent)
	}

	b.Click(".task input")
	b.Do(chromedp.Reload())
	b.Until(`document.querySelector(".task input")?.checked`)
	b.Run(fakeClipboard)
	b.Click("[data-copy]")
	b.Until(`window.copied?.includes("## Action required\n\n- [x] The dock agent refuses to start")`)

	b.Go(h.root + "/tidewater/upgrade/?from=1.3.0&to=1.5.0&group=docs")
	b.Settled()
	b.expect(refsOf("[data-result]"), "pr-2551")
	b.Go(h.root + "/tidewater/upgrade/?from=1.3.7&to=1.5.0")
	b.shows("1.3.7 is not in the changelog, so it is placed after 1.3.3", "Already in 1.3.7")
	b.Go(h.root + "/tidewater/upgrade/?from=1.3.0&to=1.9.0")
	b.shows("no release 1.9.0; nearest: 1.5.1")
	b.Go(h.root + "/tidewater/upgrade/?from=1.5.0&to=1.3.0")
	b.shows("The range is reversed")
	b.noErrors()
}

func TestTheUpgradePageKeepsTheReadersPlace(t *testing.T) {
	b, h := demoTab(t)
	page := h.root + "/tidewater/upgrade/?from=1.3.0&to=1.5.0"
	b.Go(page + "#topic-6")
	b.Settled()
	b.Until(`scrollY > 0 && document.querySelector("#topic-6").getBoundingClientRect().top < innerHeight`)

	b.Run(`const select = document.querySelector("[data-group]");
		select.value = "node"; select.dispatchEvent(new Event("change"))`)
	b.shows("Filtered: Node")
	const shown = `document.querySelectorAll("[data-result]:not([data-have])").length`
	b.Until(`parseInt(document.querySelector("[data-status] strong").textContent) === ` + shown)
	b.Click("textarea")
	b.Press("dock-agent --legacy-moorings")
	b.shows("Names your --legacy-moorings (line 1)")

	b.Run(fakeClipboard)
	b.Click("[data-copy-actions]")
	b.Until("window.copied?.includes('- [ ] **Action required:** The `--legacy-moorings` flag is removed')")
	b.expect(`window.copied.includes("## Bug fixes")`, "false")

	b.Do(chromedp.Navigate(h.root + "/tidewater/1.5.0/"))
	b.Run(`setTimeout(() => history.back())`)
	b.Until(`document.querySelector("[data-affects]")`)
	const choices = `[document.querySelector("textarea").value, document.querySelector("[data-group]").value]`
	b.expect(choices, "dock-agent --legacy-moorings,node")
	b.Run(`setTimeout(() => history.back())`)
	b.Until(`document.querySelector("[data-group]").value === "" &&
		!document.body.innerText.includes("Filtered")`)
	b.noErrors()
}

func TestSecurityAndTimeline(t *testing.T) {
	b, h := demoTab(t)
	b.Go(h.root + "/tidewater/security/")
	b.shows("not a scan", "Medium (6.5)", "1.3.2, 1.4.1, 1.5.0")
	b.Click("[name=version]")
	b.Press("v1.3.1")
	b.shows("1 advisory lists 1.3.1 as affected")
	b.Press("0")
	b.shows("has no release 1.3.10", "No advisory lists 1.3.10 as affected", "1.3.10 has the fix from 1.3.2")
	b.Go(h.root + "/tidewater/security/?version=v1.3.2-eks-1")
	b.shows("No advisory lists 1.3.2 as affected")
	b.Go(h.root + "/tidewater/1.4.0/")
	b.Click("#pr-2171 a.name")
	b.Until(`document.querySelector(".when")`)
	b.expect(`[...document.querySelectorAll(".when")].map(when => when.textContent)`,
		"1.3.0 added,1.4.0 deprecated,1.5.0 removed")
	b.noErrors()
}

const shedChangelog = `## 2.0.0 - 2024-05-01
- Paint the shed (#9)
## 1.2.0 - 2024-04-01
See the [migration guide](https://example.org/moving).
### Breaking changes
- **door:** Turn the lock round (#7). To keep your key:
  - open the door
    - from inside
  - turn the key
- **roof:** Tiles are laid across (#6)
### Removed
- Remove the ` + "`--ladder`" + ` flag (#5)
## 1.2.0-rc.1 - 2024-03-20
- Try a skylight (#4)
## 1.1.1c - 2024-03-10
- Oil the lock (CVE-2099-0001)
## 1.1.1 - 2024-03-01
- Hang the door (#2)
## 1.1.0 - 2024-02-01
- Build the shed (#1)
`

const shedRecord = `{"id": "CVE-2099-0002", "summary": "The <b>roof</b> leaks", "published": "2024-04-02T00:00:00Z",
"references": [{"type": "ADVISORY", "url": "https://example.org/leak"}], "affected": [{"package": {"name": "shed"},
"ranges": [{"type": "ECOSYSTEM", "events": [{"introduced": "1.1.1"}, {"fixed": "1.2.0"}]}]}]}`

func shedTab(t *testing.T) (tab, *host, asset.Files) {
	dir := folder(t, "CHANGELOG.md", shedChangelog, "osv/leak.json", shedRecord)
	files := build(t, dir, "shed=CHANGELOG.md", "--advisories", "osv")
	return newTab(t), newHost(t, files, "/"), files
}

func TestTheChecklistOfAnOrdinaryProject(t *testing.T) {
	b, h, _ := shedTab(t)
	b.Go(h.root + "/shed/upgrade/?from=1.1.1&to=2.0.0")
	b.shows("no note says what breaks in 2.x", "The <b>roof</b> leaks", "Try a skylight")
	b.expect(`[...document.querySelectorAll("[data-results] > section")].slice(0, 5).map(({id}) => id)`,
		"topic-1,may-break,guides,topic-2,advisories-fixed")
	b.expect(`document.querySelectorAll("#may-break .task > input").length`, "1")
	b.Run(fakeClipboard)
	b.Click("[data-copy-actions]")
	b.Until(`window.copied?.includes("\n  - open the door\n    - from inside\n  - turn the key\n")`)
	b.expect(`["## May break (inferred)", "example.org/moving", "Paint"].map(part => window.copied.includes(part))`,
		"true,true,false")

	b.Click("[data-finals]")
	b.Until(`location.search.endsWith("prereleases=no") && !document.body.innerText.includes("skylight")`)
	b.Go(h.root + "/shed/upgrade/?from=1.1.1&to=2.0.0&group=door")
	b.shows("--group door")
	b.Run(fakeClipboard)
	b.Click("[data-copy-actions]")
	b.Until(`window.copied?.includes("That leaves 1 of 3 actions")`)
	b.noErrors()
}

func TestWhatThePageMatchesAsRemovedIsAnAction(t *testing.T) {
	dir := folder(t, "CHANGELOG.md", shedChangelog, "apis.yaml",
		"deprecated-versions:\n- {version: shed/v1beta1, kind: Door, removed-in: v1.2.0}\n")
	b, h := newTab(t), newHost(t, build(t, dir, "shed=CHANGELOG.md", "--lifecycle", "apis.yaml"), "/")
	b.Go(h.root + "/shed/upgrade/?from=1.1.1&to=1.2.0")
	b.Settled()
	b.Run(harness.JS(`const box = document.querySelector("textarea");
		box.value = %s; box.dispatchEvent(new Event("input"))`,
		"apiVersion: shed/v1beta1\nkind: Door\n---\nshed --ladder"))
	b.Until(`document.querySelectorAll("#topic-0 .task > input").length === 2`)
	b.Run(fakeClipboard)
	b.Click("[data-copy-actions]")
	b.Until("window.copied?.includes('- [ ] `shed/v1beta1 Door` is removed')")
	b.expect("window.copied.includes('`--ladder` flag')", "true")
}

func TestTheSecurityPageOfAnOrdinaryProject(t *testing.T) {
	b, h, files := shedTab(t)
	const verdicts = `[...document.querySelectorAll(".cve")].map(cve => cve.id + " " + cve.dataset.exposure)`
	b.Go(h.root + "/shed/security/?version=1.1.1")
	b.shows("The first fix after 1.1.1 is in 1.1.1c", "≥ 1.1.1, < 1.2.0", "leak.json", "example.org")
	b.expect(verdicts, "cve-2099-0002 affected,cve-2099-0001 later")
	b.Go(h.root + "/shed/security/?version=1.2.4")
	b.shows("shed has no release 1.2.4; nearest: 1.2.0 and 2.0.0", "1.2.4 has the fix from 1.2.0")
	b.Go(h.root + "/shed/security/?version=7.0")
	b.shows("shed has no release 7.0")
	b.expect(verdicts, "cve-2099-0002 undefined,cve-2099-0001 undefined")
	b.noErrors()
	feed := string(files["shed/security/index.xml"])
	if !strings.Contains(feed, "02 Apr 2024") || !strings.Contains(feed, "leak.json") {
		t.Errorf("the feed lacks the record:\n%s", feed)
	}
}
