// Narrows the notes of a release or a group by kind and group. The choice is in the URL, and Back undoes it.
import { formatNumber, t } from "../labels";
import { el, need, onDisk, turns } from "../site";
import { type Choice, type Counts, countsOf, type Facet, narrows, queryOf, readChoice } from "./counts";
import { gather } from "./gather";
import { facetsOf, narrow, readSections, type Section } from "./sections";
import { skipWhileFiltered } from "./skipping";

/** More notes than this stay on their own pages, as one page with them all would be slow on a phone. */
const maxGatheredNotes = 3000;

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
  private readonly select: HTMLSelectElement | null;
  private readonly status: HTMLElement;
  private readonly pages = links(".pager a").slice(0, document.querySelector(".pager")?.children.length);
  private readonly here = Math.max(1, this.pages.findIndex((link) => link.hasAttribute("aria-current")) + 1);
  private readonly nextTurn = turns();
  private choice: Choice = { kinds: [], group: "" };
  private content?: { sections: Section[]; facets: Facet[] };
  private gathered: HTMLElement[] = [];

  constructor(private readonly form: HTMLElement) {
    this.buttons = [...form.querySelectorAll<HTMLButtonElement>("button[data-kind]")];
    this.select = form.querySelector("select");
    this.status = need("[role=status]", HTMLElement, form);
  }

  attach(): void {
    for (const button of this.buttons) {
      button.disabled = false;
      button.addEventListener("click", () => {
        this.toggle(button.dataset.kind ?? "");
      });
    }
    this.select?.addEventListener("change", () => {
      this.choose({ ...this.choice, group: this.select?.value ?? "" });
    });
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

  private toggle(kind: string): void {
    const { kinds, group } = this.choice;
    this.choose({ kinds: kinds.includes(kind) ? kinds.filter((other) => other !== kind) : [...kinds, kind], group });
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
    const kinds = this.buttons.map(({ dataset }) => dataset.kind ?? "");
    const groups = [...(this.select?.options ?? [])].map(({ value }) => value);
    const { choice, lacking } = readChoice(location.search, kinds, groups);
    if (queryOf(choice) !== queryOf(this.choice)) this.apply(choice);
    // A browser may have restored the menu to what it was before a reload.
    if (this.select) this.select.value = choice.group;
    if (lacking && !narrows(choice)) this.status.textContent = t("filter_lacking");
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
    // From disk no page can be fetched. There, and if loading fails, the pager leads to the others.
    if (narrows(choice) && shown < counts.total && counts.total <= maxGatheredNotes && !onDisk)
      this.gatherOthers(counts, isNewest).catch(() => undefined);
  }

  private showControls(counts: Counts): void {
    for (const button of this.buttons) {
      const kind = button.dataset.kind ?? "";
      const count = counts.kinds.get(kind) ?? 0;
      button.setAttribute("aria-pressed", String(this.choice.kinds.includes(kind)));
      button.classList.toggle("empty", count === 0);
      button.querySelector("small")?.replaceChildren(formatNumber(count));
    }
    for (const option of this.select?.options ?? []) {
      const count = formatNumber(counts.groups.get(option.value) ?? 0);
      if (option.value) option.text = option.text.replace(/\([^()]*\)$/, `(${count})`);
    }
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

export function attachFilters(form: HTMLElement): void {
  new Filters(form).attach();
}
