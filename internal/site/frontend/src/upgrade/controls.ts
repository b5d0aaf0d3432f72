// The upgrade page's filters. They are made here, so that a theme's own layout has them too.
import { t } from "../labels";
import { el, fill } from "../site";
import type { Answer } from "./check";
import { type Filter, documentationLabel, hasDocument } from "./filter";

/** Offers some values after the option for all. */
function offer(select: HTMLSelectElement, values: string[], chosen: string, titleOf: (value: string) => string): void {
  fill(select, [select.options[0], ...values.map((value) => el("option", { value }, titleOf(value)))]);
  select.value = values.includes(chosen) ? chosen : "";
  select.hidden = values.length === 0;
}

function menu(name: string, title: string, all: string): HTMLSelectElement {
  return el(
    "select",
    { [`data-${name}`]: "", autocomplete: "off", "aria-label": title },
    el("option", { value: "" }, all),
  );
}

export class Controls {
  private readonly group: HTMLSelectElement;
  private readonly label = menu("label", t("filter_by_label"), t("every_label"));
  private readonly has = menu("has", t("upgrade_filter_by_docs"), t("upgrade_any_docs"));
  private readonly finals = el("input", { type: "checkbox", "data-finals": "", autocomplete: "off" });
  private readonly finalsLabel = el("label", { class: "finals" }, this.finals, t("filter_finals"));

  constructor(group: HTMLSelectElement, onChange: () => void) {
    this.group = group;
    group.after(this.label, this.has, this.finalsLabel);
    for (const control of [group, this.label, this.has, this.finals]) control.addEventListener("change", onChange);
  }

  get filter(): Filter {
    const { group, label, has, finals } = this;
    return { group: group.value, label: label.value, has: has.value, prereleases: finals.checked ? "no" : "" };
  }

  /** Offers what an upgrade's notes have. A choice stays across a range in which no note has it. */
  show({ upgrade: { catalog, entries, had }, prose }: Answer, asked: Filter): void {
    const notes = [...entries, ...had].map(({ note }) => note);
    const sorted = (values: string[]): string[] => [...new Set(values)].filter(Boolean).sort();
    const slugs = sorted([...notes.flatMap(({ groups = [] }) => groups), asked.group]);
    const labels = sorted(notes.flatMap((note) => note.labels ?? []));
    const groups = slugs.filter((slug) => Object.hasOwn(catalog.groups, slug));
    const shownLabels = sorted([...labels.filter((label) => !label.startsWith(documentationLabel)), asked.label]);
    const documents = ["kep", "docs"].filter((sort) => sort === asked.has || hasDocument(labels, sort));

    offer(this.group, groups, asked.group, (slug) => catalog.groups[slug] ?? slug);
    offer(this.label, shownLabels, asked.label, String);
    offer(this.has, documents, asked.has, (sort) => t(`filter_has_${sort}`));
    this.finals.checked = asked.prereleases === "no";
    this.finalsLabel.hidden = !this.finals.checked && [...entries, ...prose].every(({ inFinal }) => inFinal);
  }

  /** What is chosen, in the reader's words. */
  describe(): string[] {
    const menus = [this.group, this.label, this.has].filter(({ value }) => value !== "");
    const titles = menus.map(({ selectedOptions }) => selectedOptions[0]?.textContent ?? "");
    return this.finals.checked ? [...titles, t("filter_finals")] : titles;
  }
}
