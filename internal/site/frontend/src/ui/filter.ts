// Narrows the notes of a release or a group by kind, group and label. The choice is in the URL, and Back undoes it.
import { formatNumber, t } from "../labels";
import { el, need, onDisk, reachable, turns } from "../site";
import { type Choice, type Counts, countsOf, type Facet, type Filter, nameOf, queryOf, readChoice } from "./counts";
import { gather } from "./gather";
import { facetsOf, narrow, readSections, type Section } from "./sections";
import { skipWhileFiltered } from "./skipping";

/** More notes than this stay on their own pages, as one page with them all would be slow on a phone. */
const maxGatheredNotes = 3000;

function narrows(choice: Choice): boolean {
  return choice.length > 0;
}

function filterOf(button: HTMLElement): Filter {
  return button.dataset.filter ?? `kind=${button.dataset.kind ?? ""}`;
}

function menuName(menu: HTMLSelectElement): string {
  return menu.name || "group";
}

/** A menu's options with their filters, but for the one that lets all pass. */
function optionsOf(menu: HTMLSelectElement): [Filter, HTMLOptionElement][] {
  return [...menu.options].filter(({ value }) => value).map((option) => [`${menuName(menu)}=${option.value}`, option]);
}

function links(selector: string): HTMLAnchorElement[] {
  return [...document.querySelectorAll<HTMLAnchorElement>(selector)];
}

function showOutline(choice: Choice, counts: Counts): void {
  for (const link of links(".outline a")) {
    const id = decodeURIComponent(link.hash.slice(1));
    const sections = [id, ...(link.dataset.covers?.split(" ") ?? [])];
    const count = sections.reduce((sum, section) => sum + (counts.sections.get(section) ?? 0), 0);
    link.querySelector("small")?.replaceChildren(formatNumber(count));
    link.closest("li")?.toggleAttribute("hidden", narrows(choice) && count === 0);
    if (!link.getAttribute("href")?.startsWith("#")) link.search = queryOf(choice);
  }
}

function showPagers(choice: Choice, counts: Counts, gathered: boolean): void {
  for (const pager of document.querySelectorAll<HTMLElement>(".pager")) {
    pager.hidden = gathered;
    pager.querySelectorAll("a").forEach((link, index) => {
      link.search = queryOf(choice);
      link.querySelector("small")?.remove();
      if (narrows(choice)) link.append(el("small", {}, ` (${formatNumber(counts.pages.get(index + 1) ?? 0)})`));
    });
  }
}

class Filters {
  private readonly buttons: HTMLButtonElement[];
  private readonly menus: HTMLSelectElement[];
  private readonly status: HTMLElement;
  private readonly pages = links(".pager a").slice(0, document.querySelector(".pager")?.children.length);
  private readonly here = Math.max(1, this.pages.findIndex((link) => link.hasAttribute("aria-current")) + 1);
  private readonly nextTurn = turns();
  private choice: Choice = [];
  private content?: { sections: Section[]; facets: Facet[] };
  private gathered: HTMLElement[] = [];
  /** Resolves once the notes of the other pages are in, or have failed to load. */
  settled = Promise.resolve();

  constructor(private readonly form: HTMLElement) {
    this.buttons = [...form.querySelectorAll<HTMLButtonElement>("button")];
    this.menus = [...form.querySelectorAll("select")];
    this.status = need("[role=status]", HTMLElement, form);
  }

  attach(): void {
    for (const button of this.buttons) {
      button.disabled = false;
      button.addEventListener("click", () => {
        this.toggle(filterOf(button));
      });
    }
    for (const menu of this.menus) {
      menu.addEventListener("change", () => {
        const others = this.choice.filter((filter) => nameOf(filter) !== menuName(menu));
        this.choose(menu.value ? [...others, `${menuName(menu)}=${menu.value}`] : others);
      });
    }
    document.addEventListener("relnotes:unfilter", () => {
      history.replaceState(null, "", location.pathname + location.hash);
      this.followAddress();
    });
    addEventListener("popstate", () => {
      this.followAddress();
    });
    this.followAddress();
    // Safari has no idle callbacks; there the first filter reads the page.
    // eslint-disable-next-line baseline-js/use-baseline -- it is tested for first
    if ("requestIdleCallback" in window) requestIdleCallback(() => this.read());
  }

  private read(): { sections: Section[]; facets: Facet[] } {
    if (!this.content) {
      const sections = readSections(document);
      const { facets } = this.form.dataset;
      this.content = { sections, facets: facets ? (JSON.parse(facets) as Facet[]) : facetsOf(sections) };
    }
    return this.content;
  }

  private toggle(filter: Filter): void {
    const others = this.choice.filter((other) => other !== filter);
    this.choose(this.choice.includes(filter) ? others : [...others, filter]);
  }

  /** The address loses its anchor, which may now be hidden and would undo the filter for whoever opens it. */
  private choose(choice: Choice): void {
    const url = new URL(location.href);
    url.search = queryOf(choice);
    url.hash = "";
    history.pushState(null, "", url);
    this.apply(choice);
  }

  private followAddress(): void {
    const options = this.menus.flatMap(optionsOf).map(([filter]) => filter);
    const { choice, lacking } = readChoice(location.search, [...this.buttons.map(filterOf), ...options]);
    if (queryOf(choice) !== queryOf(this.choice)) this.apply(choice);
    // A browser may have restored a menu to what it was before a reload.
    for (const menu of this.menus)
      menu.value = optionsOf(menu).find(([filter]) => choice.includes(filter))?.[1].value ?? "";
    if (lacking.length === 0) return;
    const ignored = narrows(choice) ? t("filter_ignored", { Filters: lacking.join(", ") }) : t("filter_lacking");
    this.status.textContent = `${narrows(choice) ? `${this.status.textContent} · ` : ""}${ignored}`;
  }

  private apply(choice: Choice): void {
    const { sections, facets } = this.read();
    const counts = countsOf(facets, choice);
    this.choice = choice;
    if (narrows(choice)) skipWhileFiltered();
    for (const section of this.gathered.splice(0)) section.remove();
    narrow(sections, choice);
    this.showControls(counts);
    showOutline(choice, counts);
    const shown = counts.pages.get(this.here) ?? 0;
    this.showTotal(counts, shown);
    const isNewest = this.nextTurn();
    if (shown === counts.total || !narrows(choice)) return;
    // From disk no page can be fetched. There, and if loading fails, the pager leads to the others.
    if (counts.total <= maxGatheredNotes && !onDisk)
      this.settled = this.gatherOthers(counts, isNewest).catch(() => undefined);
    else if (shown === 0) this.goToFirst(counts);
  }

  private goToFirst(counts: Counts): void {
    const first = this.pages[Math.min(...counts.pages.keys()) - 1];
    if (first) location.replace(reachable(first.href));
  }

  private showControls(counts: Counts): void {
    const countOf = (filter: Filter): number => counts.filters.get(filter) ?? 0;
    for (const button of this.buttons) {
      const filter = filterOf(button);
      button.setAttribute("aria-pressed", String(this.choice.includes(filter)));
      button.classList.toggle("empty", countOf(filter) === 0);
      button.querySelector("small")?.replaceChildren(formatNumber(countOf(filter)));
    }
    for (const [filter, option] of this.menus.flatMap(optionsOf))
      option.text = option.text.replace(/\([^()]*\)$/, `(${formatNumber(countOf(filter))})`);
  }

  private showTotal(counts: Counts, shown: number): void {
    const whole = shown === counts.total;
    const values = { Count: counts.total, Here: shown };
    const text = whole ? t("filter_shown", values) : t("filter_shown_here", values);
    this.status.textContent = narrows(this.choice) ? text : "";
    showPagers(this.choice, counts, narrows(this.choice) && whole);
  }

  private async gatherOthers(counts: Counts, isNewest: () => boolean): Promise<void> {
    const found = await Promise.all(
      this.pages.map(async ({ pathname }, index) => {
        const wanted = index + 1 !== this.here && counts.pages.has(index + 1);
        return wanted ? gather(new URL(pathname, location.href).href, this.choice) : [];
      }),
    );
    if (!isNewest()) return;
    const own = this.read().sections.filter(({ element }) => !element.closest(".folded"));
    own.at(0)?.element.before(...found.slice(0, this.here).flat());
    own.at(-1)?.element.after(...found.slice(this.here).flat());
    this.gathered = found.flat();
    this.showTotal(counts, counts.total);
  }
}

/** Resolves once the page shows what the filters in its address choose. */
export function attachFilters(form: HTMLElement): Promise<void> {
  const filters = new Filters(form);
  filters.attach();
  return filters.settled;
}
