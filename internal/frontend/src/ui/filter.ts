// Narrows the notes on a page by kind and group. The choice is kept in the URL.
import { count, need } from "../site";

export function attachFilters(form: HTMLElement): void {
  const buttons = [...form.querySelectorAll<HTMLButtonElement>("button[data-kind]")];
  const select = form.querySelector("select");
  const status = need("[role=status]", HTMLElement, form);
  const sections = [...document.querySelectorAll<HTMLElement>("[data-section]")];
  const isLong = document.querySelectorAll(".note").length > 150;
  const asked = new URLSearchParams(location.search);
  const kinds = new Set(asked.getAll("kind"));
  if (select) select.value = asked.get("group") ?? "";

  const apply = (): void => {
    const group = select?.value ?? "";
    const filtering = kinds.size > 0 || group !== "";
    if (filtering && isLong) document.body.classList.add("filtered");
    let total = 0;
    let visibleBelow = 0; // the level of the nearest visible section further down
    for (const section of [...sections].reverse()) {
      let visible = 0;
      for (const item of section.querySelectorAll<HTMLElement>(".note, .prose")) {
        const { kind, groups = "" } = item.dataset;
        const wanted = !filtering || (kind !== undefined && (kinds.size === 0 || kinds.has(kind)) && (group === "" || groups.split(" ").includes(group)));
        if (item.hidden === wanted) item.hidden = !wanted;
        visible += Number(wanted);
      }
      for (const list of section.querySelectorAll<HTMLElement>(".notes")) list.hidden = !list.querySelector(".note:not([hidden])");
      const level = Number(section.dataset.section) || Infinity;
      section.hidden = filtering && visible === 0 && level >= visibleBelow;
      if (!section.hidden) visibleBelow = level === Infinity ? 0 : level;
      total += visible;
    }
    for (const button of buttons) button.setAttribute("aria-pressed", String(kinds.has(button.dataset.kind ?? "")));
    status.textContent = filtering ? `${count(total, "note")} shown` : "";
    const url = new URL(location.href);
    url.search = new URLSearchParams([...[...kinds].map((kind) => ["kind", kind]), ...(group ? [["group", group]] : [])]).toString();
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
}
