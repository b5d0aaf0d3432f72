// The header's menus and theme button, and the version lists of the upgrade forms.
import { failure } from "../load";
import { el, fill, href, need } from "../site";
import { loadCatalog } from "../upgrade/data";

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
    menu.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      menu.open = false;
      need("summary", HTMLElement, menu).focus();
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
  try {
    const { releases } = await loadCatalog(project);
    const current = need("summary", HTMLElement, menu).textContent.trim();
    const links = releases
      .map(({ version, url }) =>
        el("a", { href: href(url), "aria-current": version === current ? "page" : undefined }, version),
      )
      .reverse();
    const input = el("input", { type: "text", "aria-label": "Find a version", placeholder: "Find a version" });
    input.addEventListener("input", () => {
      for (const link of links) link.hidden = !link.textContent.includes(input.value.trim().replace(/^v/, ""));
    });
    input.addEventListener("keydown", ({ key }) => {
      if (key === "Enter")
        (links.find((link) => link.textContent === input.value) ?? links.find((link) => !link.hidden))?.click();
    });
    fill(list, [input, ...links]);
    input.focus();
  } catch {
    fill(list, [failure("The list of versions", () => void listVersions(menu, project))]);
  }
}
