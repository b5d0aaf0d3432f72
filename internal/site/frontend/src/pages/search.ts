// The search page. Its whole state is in the URL: q, and n once more results were asked for.
import { failure } from "../load";
import { searchOpened } from "../offline/client";
import { type Results, search, withStore } from "../search/engine";
import type { Facet } from "../search/filters";
import { parseQuery, tokenPattern } from "../search/query";
import { button, el, fill, grouped, href, need, turns } from "../site";
import { resultItem } from "../ui/hit";
import { summary } from "../ui/suggest";

const firstPage = 10;
const nextPage = 30;
const facetValues = 8;
const facetTitles: Record<string, string> = {
  project: "Project",
  is: "Marked",
  kind: "Kind",
  sig: "SIG",
  component: "Component",
  package: "Package",
  version: "Release line",
};

/** Adds a filter to a query, or takes it out if it is there. */
function toggled(query: string, name: string, value: string): string {
  const rest = query.replace(tokenPattern, (token) => {
    const { filters } = parseQuery(token);
    const others = filters.filter((filter) => filter.negated || filter.typed !== name || filter.value !== value);
    if (others.length === filters.length) return token;
    return others.length > 0 ? `${name}:${others.map((filter) => filter.value).join(",")}` : "";
  });
  return (rest === query ? `${query} ${name}:${value}` : rest).replace(/ +/g, " ").trim();
}

function facetGroup({ name, values }: Facet, query: string, choose: (query: string) => void): HTMLElement {
  const { filters } = parseQuery(query);
  const controls = values.map(([value, matches]) => {
    const control = button(value, () => {
      choose(toggled(query, name, value));
    });
    control.append(" ", el("small", {}, grouped(matches)));
    control.dataset.facet = `${name}:${value}`;
    control.setAttribute(
      "aria-pressed",
      String(filters.some((filter) => filter.typed === name && filter.value === value && !filter.negated)),
    );
    return control;
  });
  const rest = controls.slice(facetValues);
  const open = rest.some((control) => control.ariaPressed === "true") ? "" : undefined;
  const more = rest.length > 0 && el("details", { open }, el("summary", {}, `${String(rest.length)} more`), ...rest);
  return el("fieldset", {}, el("legend", {}, facetTitles[name]), ...controls.slice(0, facetValues), more);
}

/** A link to the timeline, when the query is one flag, gate or metric. */
function timelineLink(query: string, { hits, corrected }: Results): HTMLElement | undefined {
  const name = parseQuery(query).text;
  const hit = hits.find(({ texts, refs }) => texts.some((text) => text.includes(name)) && !refs[0]?.includes("."));
  if (!hit || corrected || !/^(?:--[\w-]+|[a-z]+_\w+|[A-Z]\w*[A-Z]\w*[a-z]\w*)$/.test(name)) return undefined;
  return el("a", { href: href(`/${hit.project.id}/timeline/?name=${name}`) }, `Timeline of ${name}`);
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
  let typing = false; // whether the newest history entry is the one being typed into

  const showFacets = async (results: Results, query: string, isCurrent: () => boolean): Promise<void> => {
    const groups = await results.facets().catch(() => undefined);
    if (!isCurrent()) return;
    const focused = document.activeElement instanceof HTMLElement ? document.activeElement.dataset.facet : undefined;
    fill(
      facets,
      groups?.map((facet) => facetGroup(facet, query, choose)) ?? [failure("The filters", () => void run())],
    );
    [...facets.querySelectorAll("button")].find((control) => focused && control.dataset.facet === focused)?.focus();
  };
  const run = async (): Promise<void> => {
    const isCurrent = begin();
    const query = input.value;
    const asked = query.trim() !== "";
    searchOpened();
    list.ariaBusy = "true";
    help.hidden = asked;
    const results = asked ? await search(query, limit).catch(() => undefined) : undefined;
    if (!isCurrent()) return;
    document.title = document.title.replace(/^(?:“.*” · )?/, () => (asked ? `“${query.trim()}” · ` : ""));
    fill(list, results?.hits.map((hit) => resultItem(hit, results.words)) ?? []);
    fill(
      status,
      results
        ? [el("span", {}, summary(results)), " ", timelineLink(query, results)]
        : [asked && failure("The search index", () => void run())],
    );
    more.hidden = !results || results.total <= limit;
    list.ariaBusy = "false";
    // The facets need shards of their own, and must not hold up the first results.
    if (results && (results.total > 0 || query.includes(":")))
      setTimeout(() => isCurrent() && void showFacets(results, query, isCurrent), facets.hasChildNodes() ? 0 : 150);
    else fill(facets, []);
  };
  const record = (replace: boolean): void => {
    const url = new URL(location.href);
    url.search = new URLSearchParams({
      ...(input.value && { q: input.value }),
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
    limit = Math.min(Math.max(Number(asked.get("n")) || 0, firstPage), 2000);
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
    void run();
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
  restore();
  if (input.value === "") input.focus();
  withStore(() => Promise.resolve()).catch(() => undefined); // the page has preloaded the index; a query reports a failure
  if (matchMedia("(max-width: 60rem)").matches) need("details.facets", HTMLDetailsElement).open = false;
}
