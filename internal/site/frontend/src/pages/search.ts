// The search page. Its whole state is in the URL: q, n once more results were asked for, and in, the project
// whose hits come first.
import { t } from "../labels";
import { failure } from "../load";
import { searchOpened } from "../offline/client";
import { readinessControl } from "../offline/readiness";
import { type Results, search, withStore } from "../search/engine";
import { facetsOf } from "../search/facets";
import { isKubernetesLink, queryOfLink } from "../search/kubernetes";
import { parseQuery } from "../search/query";
import { el, fill, href, need, turns } from "../site";
import { facetControls } from "../ui/facets";
import { resultItem } from "../ui/hit";
import { firstPartial, summary } from "../ui/summary";

const firstPage = 10;
const nextPage = 30;
const mostResults = 2000;
/** The first facets need shards of their own, and wait so many milliseconds so as not to hold up the results. */
const facetDelay = 150;

function resultItems(results: Results): HTMLElement[] {
  const items = results.hits.map((hit) => resultItem(hit, results.words));
  const at = firstPartial(results);
  if (at >= 0) items.splice(at, 0, el("li", { class: "partial-line" }, t("search_partial_below")));
  return items;
}

/** A link to the timeline, when the query is one flag, gate or metric. */
function timelineLink(query: string, { hits, corrected }: Results): HTMLElement | undefined {
  const name = parseQuery(query).text;
  const hit = hits.find(({ texts, refs }) => texts.some((text) => text.includes(name)) && !refs[0]?.includes("."));
  if (!hit || corrected || !/^(?:--[\w-]+|[a-z]+_\w+|[A-Z]\w*[A-Z]\w*[a-z]\w*)$/.test(name)) return undefined;
  return el("a", { href: href(`/${hit.project.id}/timeline/?name=${name}`) }, t("search_timeline", { Name: name }));
}

/** Goes on to the search for what an address of relnotes.k8s.io selects, and reports whether the page has one. */
export function followKubernetesLink(): boolean {
  const address = new URLSearchParams(location.search);
  if (!isKubernetesLink(address)) return false;
  withStore((store) => queryOfLink(store, address)).then(
    (query) => {
      location.replace(href(`/search/?q=${encodeURIComponent(query)}`));
    },
    () => {
      need("main", HTMLElement).prepend(el("p", { class: "notice" }, failure(t("search_index"), followKubernetesLink)));
    },
  );
  return true;
}

export function searchPage(): void {
  const input = need("input[name=q]", HTMLInputElement);
  const list = need("[data-results]", HTMLElement);
  const status = need("[data-status]", HTMLElement);
  const more = need("[data-more]", HTMLButtonElement);
  const facets = need("[data-facets]", HTMLElement);
  const help = need("[data-help]", HTMLElement);
  const begin = turns();
  let limit = firstPage;
  let project: string | undefined;
  let typing = false; // whether the newest history entry is the one being typed into

  const showFacets = async (results: Results, query: string, isCurrent: () => boolean): Promise<void> => {
    const groups = await facetsOf(results.answered).catch(() => undefined);
    if (!isCurrent()) return;
    const focused = document.activeElement instanceof HTMLElement ? document.activeElement.dataset.facet : undefined;
    fill(facets, groups ? facetControls(groups, query, choose) : [failure(t("search_filters"), () => void run())]);
    [...facets.querySelectorAll<HTMLElement>("[data-facet]")]
      .find((control) => control.dataset.facet === focused)
      ?.focus();
  };
  const run = async (): Promise<Results | undefined> => {
    const isCurrent = begin();
    const query = input.value;
    const asked = query.trim() !== "";
    const searching = asked ? search(query, limit, project).catch(() => undefined) : undefined;
    searchOpened(searching);
    list.ariaBusy = "true";
    help.hidden = asked;
    const results = await searching;
    if (!isCurrent()) return undefined;
    document.title = document.title.replace(/^(?:“.*” · )?/, () => (asked ? `“${query.trim()}” · ` : ""));
    fill(list, results ? resultItems(results) : []);
    fill(
      status,
      results
        ? [el("span", {}, summary(results)), " ", timelineLink(query, results)]
        : [asked && failure(t("search_index"), () => void run())],
    );
    more.hidden = !results || results.available <= limit;
    list.ariaBusy = "false";
    const delay = facets.hasChildNodes() ? 0 : facetDelay;
    if (results && (results.total > 0 || query.includes(":")))
      setTimeout(() => isCurrent() && void showFacets(results, query, isCurrent), delay);
    else fill(facets, []);
    return results;
  };
  const record = (replace: boolean): void => {
    const url = new URL(location.href);
    url.search = new URLSearchParams({
      ...(input.value && { q: input.value }),
      ...(project && { in: project }),
      ...(limit > firstPage && { n: String(limit) }),
    }).toString();
    history[replace ? "replaceState" : "pushState"](null, "", url);
  };
  const choose = (query: string): void => {
    input.value = query;
    limit = firstPage;
    typing = false;
    record(false);
    void run();
  };
  const restore = (): void => {
    const asked = new URLSearchParams(location.search);
    input.value = asked.get("q") ?? "";
    limit = Math.min(Math.max(Number(asked.get("n")) || 0, firstPage), mostResults);
    project = asked.get("in") ?? undefined;
    typing = true;
    void run();
  };

  input.addEventListener("input", () => {
    limit = firstPage;
    record(typing);
    typing = true;
    void run();
  });
  input.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    typing = false;
    void run().then((results) => {
      const first = results?.direct ? results.hits[0] : undefined;
      if (first) location.href = href(first.place.url);
    });
  });
  more.addEventListener("click", () => {
    const next = limit;
    limit += nextPage;
    record(true);
    void run().then(() => list.querySelectorAll<HTMLElement>("a.text")[next]?.focus());
  });
  need("main", HTMLElement).addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll<HTMLElement>("a.text")];
    const at = stops.findIndex((stop) => stop === event.target);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Escape: 0 }[event.key];
    if (at < 0 || next === undefined || next === at || event.isComposing) return;
    event.preventDefault();
    stops[next]?.focus();
  });
  addEventListener("popstate", restore);
  status.before(readinessControl());
  restore();
  if (input.value === "") input.focus();
  // The page has preloaded the manifest. If that failed, a query will say so.
  withStore(() => Promise.resolve()).catch(() => undefined);
  if (matchMedia("(max-width: 60rem)").matches) need("details.facets", HTMLDetailsElement).open = false;
}
