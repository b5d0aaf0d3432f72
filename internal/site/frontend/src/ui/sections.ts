// The sections and notes of a page, as a filter shows and hides them.
import { formatNumber } from "../labels";
import { type Choice, type Facet, type Filter, passes } from "./counts";

interface Note {
  element: HTMLElement;
  filters: Filter[];
}

export interface Section {
  element: HTMLElement;
  /** A caption's is infinite, as no heading is below it. */
  level: number;
  prose: HTMLElement[];
  lists: { element: HTMLElement; notes: Note[] }[];
}

function within(parent: ParentNode, selector: string): HTMLElement[] {
  return Array.from(parent.querySelectorAll<HTMLElement>(selector));
}

/** The filters that a note passes by its own attributes. A listing has them once, for all its notes. */
function filtersOf(element: HTMLElement): Filter[] {
  const words = (name: string): string[] => element.getAttribute(name)?.split(" ") ?? [];
  const kinds = new Set([...words("data-kind"), ...(element.hasAttribute("data-security") ? ["security"] : [])]);
  return [
    ...[...kinds].map((kind) => `kind=${kind}`),
    ...words("data-groups").map((group) => `group=${group}`),
    ...words("data-passes"),
  ];
}

function notesOf(list: HTMLElement, section: HTMLElement): Note[] {
  const shared = [...filtersOf(list), ...(section.hasAttribute("data-early") ? [] : ["prereleases=no"])];
  return within(list, ".note").map((element) => ({ element, filters: [...shared, ...filtersOf(element)] }));
}

/** Callers keep the result, as asking the DOM is most of a filter's cost. */
export function readSections(page: ParentNode): Section[] {
  return within(page, "[data-section]").map((element) => ({
    element,
    level: Number(element.dataset.section) || Infinity,
    prose: within(element, ".prose"),
    lists: within(element, ".notes").map((list) => ({ element: list, notes: notesOf(list, element) })),
  }));
}

export function facetsOf(sections: Section[]): Facet[] {
  return sections.flatMap(({ element, lists }) =>
    lists.flatMap(({ notes }) =>
      notes.map(({ filters }) => ({ filters: filters.join(" "), page: 1, section: element.id, count: 1 })),
    ),
  );
}

function show(element: HTMLElement, shown: boolean): boolean {
  if (element.hidden === shown) element.hidden = !shown;
  return shown;
}

/** Shows the notes that pass, and the headings above them. */
export function narrow(sections: Section[], choice: Choice): void {
  const everything = choice.length === 0;
  let levelBelow = 0; // that of the nearest section further down that is shown
  for (const { element, level, prose, lists } of [...sections].reverse()) {
    let count = 0;
    for (const text of prose) show(text, everything);
    for (const list of lists) {
      const shown = list.notes.filter((note) => show(note.element, passes(note.filters, choice))).length;
      show(list.element, shown > 0);
      // What a listing's notes share is said in the line above it.
      const above = list.element.previousElementSibling;
      if (above instanceof HTMLElement && above.matches(".shared")) show(above, shown > 0);
      count += shown;
    }
    if (show(element, everything || count > 0 || level < levelBelow)) levelBelow = level === Infinity ? 0 : level;
    const fold = element.querySelector<HTMLDetailsElement>(":scope > details") ?? element.closest("details");
    if (fold && count > 0 && !everything) fold.open = true;
    element.querySelector(":scope > details > summary > small")?.replaceChildren(formatNumber(count));
  }
}
