// Search as you type, under the search box of any page.
import { failure } from "../load";
import { searchOpened } from "../offline/client";
import { type Hit, type Results, search, versionsOf } from "../search/engine";
import { count, el, fill, href, need, turns } from "../site";
import { fact, highlighted, refLabel } from "./hit";

const shown = 8;

function option(id: string, url: string, ...children: (Node | string)[]): HTMLElement {
  return el("a", { id, role: "option", href: href(url), tabindex: "-1", "aria-selected": "false" }, ...children);
}

function hitOption(hit: Hit, i: number, words: string[]): HTMLElement {
  const others = versionsOf(hit).length - 1;
  return option(
    `ui-option-${String(i)}`,
    hit.place.url,
    el("span", { class: "text" }, ...highlighted(hit.place.text, words, 160)),
    el(
      "span",
      { class: "meta" },
      ...fact(`${hit.project.name} ${hit.place.release?.version ?? ""}`, others > 0 && ` and ${String(others)} more`),
      ...fact(hit.refs.slice(0, 3).map(refLabel).join(", ")),
    ),
  );
}

export function summary({ total, corrected }: Results): string {
  return corrected
    ? `Showing results for “${corrected.trim()}”: ${count(total, "result")}`
    : total === 0
      ? "No results"
      : count(total, "result");
}

export function attachSuggestions(form: HTMLFormElement): void {
  const input = need("input", HTMLInputElement, form);
  const list = el("div", { id: "ui-options", role: "listbox", "aria-label": "Search results" });
  const status = el("p", { role: "status" });
  const panel = el("div", { class: "suggestions", hidden: "" }, status, list);
  form.append(panel);
  for (const [name, value] of Object.entries({
    role: "combobox",
    "aria-autocomplete": "list",
    "aria-controls": list.id,
    "aria-expanded": "false",
  }))
    input.setAttribute(name, value);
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
    searchOpened();
    if (query.trim() === "") {
      show(false);
      return undefined;
    }
    const results = await search(query, shown).catch(() => undefined);
    if (!isCurrent()) return undefined;
    fill(status, [results ? summary(results) : failure("The search index", refresh)]);
    fill(list, results?.hits.map((hit, i) => hitOption(hit, i, results.words)) ?? []);
    if (results?.total)
      list.append(option("ui-option-all", `/search/?q=${encodeURIComponent(query)}`, "All results and filters"));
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
    void pending.then((results) => {
      const direct = results?.direct ? results.hits[0]?.place.url : undefined;
      close();
      location.href =
        chosen instanceof HTMLAnchorElement
          ? chosen.href
          : href(direct ?? `/search/?q=${encodeURIComponent(input.value)}`);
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
    input.focus();
    input.select();
  });
}
