// Narrows the notes on a page by kind and group. The choice is kept in the URL.
import { count, need } from "../site";
import { skipWhileFiltered } from "./skipping";

interface Note {
  element: HTMLElement;
  kind: string;
  groups: string[];
}

interface Section {
  element: HTMLElement;
  level: number;
  prose: HTMLElement[];
  lists: { element: HTMLElement; notes: Note[] }[];
}

/** What filtering needs of the page, last section first. It is read once, as asking the DOM is most of a filter's cost. */
function readSections(): Section[] {
  const within = (parent: ParentNode, selector: string): HTMLElement[] =>
    Array.from(parent.querySelectorAll<HTMLElement>(selector));
  const noteOf = (element: HTMLElement): Note => ({
    element,
    kind: element.getAttribute("data-kind") ?? "",
    groups: element.getAttribute("data-groups")?.split(" ") ?? [],
  });
  return within(document, "[data-section]")
    .reverse()
    .map((element) => ({
      element,
      level: Number(element.dataset.section) || Infinity,
      prose: within(element, ".prose"),
      lists: within(element, ".notes").map((list) => ({ element: list, notes: within(list, ".note").map(noteOf) })),
    }));
}

function show(element: HTMLElement, shown: boolean): boolean {
  if (element.hidden === shown) element.hidden = !shown;
  return shown;
}

/** Shows the notes that are wanted and the headings above them, or with no test everything. Returns the number of notes. */
function narrow(sections: Section[], wanted?: (note: Note) => boolean): number {
  let total = 0;
  let visibleBelow = 0; // the level of the nearest visible section further down
  for (const { element, level, prose, lists } of sections) {
    const before = total;
    for (const text of prose) show(text, !wanted);
    for (const list of lists) {
      const visible = list.notes.filter((note) => show(note.element, wanted?.(note) ?? true)).length;
      show(list.element, visible > 0);
      total += visible;
    }
    if (show(element, !wanted || total > before || level < visibleBelow)) visibleBelow = level === Infinity ? 0 : level;
  }
  return total;
}

export function attachFilters(form: HTMLElement): void {
  const buttons = [...form.querySelectorAll<HTMLButtonElement>("button[data-kind]")];
  const select = form.querySelector("select");
  const status = need("[role=status]", HTMLElement, form);
  let sections: Section[] | undefined;
  const asked = new URLSearchParams(location.search);
  const kinds = new Set(asked.getAll("kind"));
  if (select) select.value = asked.get("group") ?? "";

  const apply = (): void => {
    const group = select?.value ?? "";
    const filtering = kinds.size > 0 || group !== "";
    if (filtering) skipWhileFiltered();
    const wanted = ({ kind, groups }: Note): boolean =>
      (kinds.size === 0 || kinds.has(kind)) && (group === "" || groups.includes(group));
    const total = narrow((sections ??= readSections()), filtering ? wanted : undefined);
    for (const button of buttons) button.setAttribute("aria-pressed", String(kinds.has(button.dataset.kind ?? "")));
    status.textContent = filtering ? `${count(total, "note")} shown` : "";
    const url = new URL(location.href);
    url.search = new URLSearchParams([
      ...[...kinds].map((kind) => ["kind", kind]),
      ...(group ? [["group", group]] : []),
    ]).toString();
    history.replaceState(null, "", url);
  };

  for (const button of buttons) {
    button.disabled = false;
    button.addEventListener("click", () => {
      const kind = button.dataset.kind ?? "";
      if (!kinds.delete(kind)) kinds.add(kind);
      apply();
    });
  }
  select?.addEventListener("change", apply);
  document.addEventListener("relnotes:unfilter", () => {
    kinds.clear();
    if (select) select.value = "";
    apply();
  });
  if (kinds.size > 0 || select?.value) apply();
  // Safari has no idle callbacks; there the first filter reads the page.
  if ("requestIdleCallback" in window) requestIdleCallback(() => (sections ??= readSections()));
}
