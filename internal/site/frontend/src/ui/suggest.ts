// Search as you type, under the search box of any page.
import { formatVersion, t } from "../labels";
import { failure } from "../load";
import { searchOpened } from "../offline/client";
import { readiness } from "../offline/readiness";
import { type Hit, type Results, search, versionsOf } from "../search/engine";
import { type Child, el, fill, href, need, turns } from "../site";
import { highlighted } from "./highlight";
import { fact, lacking, refLabel, rememberOnClick } from "./hit";
import { firstPartial, summary } from "./summary";

const hitsShown = 8;
const refsShown = 3;
const longestText = 160;
const mostLines = 3;

function option(id: string, url: string, ...children: Child[]): HTMLElement {
  return el("a", { id, role: "option", href: href(url), tabindex: "-1", "aria-selected": "false" }, ...children);
}

function hitOption(hit: Hit, i: number, results: Results): HTMLElement {
  const others = versionsOf(hit).length - 1;
  const where = `${hit.project.name} ${formatVersion(hit.place.release?.version ?? "")}`;
  const link = option(
    `ui-option-${i}`,
    hit.place.url,
    el("span", { class: "text" }, ...highlighted(hit.place.lines, results.words, longestText, mostLines)),
    el(
      "span",
      { class: "meta" },
      ...fact(others > 0 ? t("search_and_more", { Name: where, Count: others }) : where),
      ...fact(hit.refs.slice(0, refsShown).map(refLabel).join(", ")),
      ...lacking(hit),
    ),
  );
  return rememberOnClick(link, hit);
}

function options(results: Results): HTMLElement[] {
  const links = results.hits.map((hit, i) => hitOption(hit, i, results));
  // A list box may hold only options. Each partial hit says in words what it lacks.
  const line = el("p", { class: "partial-line", "aria-hidden": "true" }, t("search_partial_below"));
  links[firstPartial(results)]?.prepend(line);
  return links;
}

/** The search page for a query. It keeps putting the hits of this page's project first. */
function searchUrl(query: string, project: string | undefined, results: Results | undefined): string {
  const isOneOfSeveral = project && results?.answered.store.projects.size !== 1;
  return `/search/?q=${encodeURIComponent(query)}${isOneOfSeveral ? `&in=${project}` : ""}`;
}

export function attachSuggestions(form: HTMLFormElement): void {
  const input = need("input", HTMLInputElement, form);
  const list = el("div", { id: "ui-options", role: "listbox", "aria-label": t("search_results") });
  const status = el("p", { role: "status" });
  const panel = el("div", { class: "suggestions", hidden: "" }, status, list, readiness());
  const { project } = document.body.dataset;
  form.append(panel);
  const roles = { role: "combobox", "aria-autocomplete": "list", "aria-controls": list.id, "aria-expanded": "false" };
  for (const [name, value] of Object.entries(roles)) input.setAttribute(name, value);
  const begin = turns();
  let active = -1;
  let pending: Promise<Results | undefined> = Promise.resolve(undefined);

  const select = (index: number): void => {
    active = index;
    for (const [i, child] of [...list.children].entries()) child.setAttribute("aria-selected", String(i === index));
    const chosen = list.children[index];
    if (chosen) input.setAttribute("aria-activedescendant", chosen.id);
    else input.removeAttribute("aria-activedescendant");
    chosen?.scrollIntoView({ block: "nearest" });
  };
  const show = (open: boolean): void => {
    panel.hidden = !open;
    input.setAttribute("aria-expanded", String(open));
    select(-1);
  };
  const close = (): void => {
    begin();
    show(false);
  };
  const update = async (): Promise<Results | undefined> => {
    const isCurrent = begin();
    const query = input.value;
    select(-1);
    const searching = query.trim() === "" ? undefined : search(query, hitsShown, project).catch(() => undefined);
    searchOpened(searching);
    if (!searching) {
      show(false);
      return undefined;
    }
    const results = await searching;
    if (!isCurrent()) return undefined;
    fill(status, [results ? summary(results) : failure(t("search_index"), refresh)]);
    fill(list, results ? options(results) : []);
    if (results?.total) list.append(option("ui-option-all", searchUrl(query, project, results), t("search_all")));
    show(true);
    return results;
  };
  const refresh = (): void => {
    pending = update();
  };

  input.addEventListener("input", refresh);
  input.addEventListener("focus", refresh);
  panel.addEventListener("mousedown", (event) => {
    event.preventDefault(); // the box keeps the focus
  });
  list.addEventListener("click", close);
  form.addEventListener("focusout", (event) => {
    if (!(event.relatedTarget instanceof Node && form.contains(event.relatedTarget))) close();
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing || (!step && event.key !== "Escape")) return;
    event.preventDefault();
    const stops = list.children.length + 1; // the box itself is one
    if (step && panel.hidden) refresh();
    else if (step) select(((active + 1 + step + stops) % stops) - 1);
    else if (panel.hidden) input.blur();
    else close();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const chosen = list.children[active];
    if (chosen instanceof HTMLElement) {
      chosen.click();
      return;
    }
    void pending.then((results) => {
      const direct = results?.direct ? results.hits[0]?.place.url : undefined;
      close();
      location.href = href(direct ?? searchUrl(input.value, project, results));
    });
  });
}

/** Gives the search box the focus on / and Ctrl-K. */
export function attachShortcuts(): void {
  document.addEventListener("keydown", (event) => {
    const typing =
      event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea, select");
    const modified = event.ctrlKey || event.metaKey;
    if (modified ? event.key.toLowerCase() !== "k" : event.key !== "/" || typing) return;
    event.preventDefault();
    const input = need("input[name=q]", HTMLInputElement);
    // The header stays in view as the page scrolls, but a browser would scroll to it all the same.
    input.focus({ preventScroll: input.closest("header") !== null });
    input.select();
  });
}
