// The header's menus and theme button, and the version lists of the upgrade forms.
import { formatVersion, t } from "../labels";
import { failure } from "../load";
import { el, fill, href, need } from "../site";
import { loadCatalog } from "../upgrade/data";
import { bare, versionKey } from "../versions";

export function attachHeader(): void {
  const page = document.documentElement;
  document.querySelector("[data-theme-toggle]")?.addEventListener("click", () => {
    const dark = page.dataset.theme
      ? page.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    page.dataset.theme = dark ? "light" : "dark";
    try {
      localStorage.setItem("relnotes:theme", page.dataset.theme);
    } catch {
      // The theme then lasts as long as the page.
    }
  });

  const menus = [...document.querySelectorAll<HTMLDetailsElement>("details.menu")];
  document.addEventListener("click", ({ target }) => {
    for (const menu of menus) if (!(target instanceof Node && menu.contains(target))) menu.open = false;
  });
  for (const menu of menus) {
    menu.addEventListener("keydown", (event) => {
      if (event.key === "Escape") {
        menu.open = false;
        need("summary", HTMLElement, menu).focus();
      } else if (menu.open && (event.key === "ArrowDown" || event.key === "ArrowUp")) {
        event.preventDefault();
        moveFocus(menu, event.key === "ArrowDown" ? 1 : -1);
      }
    });
    const project = menu.dataset.versions;
    if (project) menu.addEventListener("toggle", () => void listVersions(menu, project), { once: true });
  }

  for (const list of document.querySelectorAll<HTMLElement>("datalist[data-versions]")) {
    const offer = async (): Promise<void> => {
      const { releases } = await loadCatalog(list.dataset.versions ?? "");
      fill(list, releases.map(({ version }) => el("option", { value: version })).reverse());
    };
    list.closest("form")?.addEventListener("focusin", () => void offer().catch(() => undefined), { once: true });
  }
}

/** The list is not in the page: if it were, every page would change with every release. */
async function listVersions(menu: HTMLElement, project: string): Promise<void> {
  const list = need("[data-list]", HTMLElement, menu);
  let releases;
  try {
    ({ releases } = await loadCatalog(project));
  } catch {
    fill(list, [failure(t("version_list"), () => void listVersions(menu, project))]);
    return;
  }
  const current = need("summary", HTMLElement, menu).textContent.trim();
  const links = releases
    .map(({ version, url }) => {
      const name = formatVersion(version);
      return el("a", { href: href(url), "aria-current": name === current ? "page" : undefined }, name);
    })
    .reverse();
  const input = el("input", { type: "text", "aria-label": t("find_version"), placeholder: t("find_version") });
  const found = el("div", {}, ...links);
  input.addEventListener("input", () => {
    fill(found, matching(links, input.value));
  });
  input.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") found.querySelector("a")?.click();
  });
  fill(list, [input, found]);
  input.focus();
}

/** The links whose version holds what was typed. The very version comes first, however it was spelled. */
function matching(links: HTMLAnchorElement[], typed: string): HTMLAnchorElement[] {
  const exact = links.filter((link) => versionKey(link.textContent) === versionKey(typed));
  const part = bare(typed).toLowerCase();
  return [...exact, ...links.filter((link) => !exact.includes(link) && link.textContent.toLowerCase().includes(part))];
}

/** Moves the focus to the next or the previous thing in an open menu, and round its ends. */
function moveFocus(menu: HTMLElement, step: number): void {
  const stops = [...menu.querySelectorAll<HTMLElement>("input, a")];
  const at = stops.findIndex((stop) => stop === document.activeElement);
  stops.at((at + step) % stops.length)?.focus();
}
