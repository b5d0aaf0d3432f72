// Copying a note's link, and getting a reader to the note that a URL names.
import { search, withStore } from "../search/engine";
import { copy, decode, el, href, need, onDisk, reachable, segments } from "../site";
import { stopSkipping } from "./skipping";

export function attachLinks(): void {
  if (onDisk) {
    for (const link of document.querySelectorAll<HTMLAnchorElement>("a[href*='/']:not(svg a)"))
      link.href = reachable(link.href);
    for (const link of document.querySelectorAll("svg a"))
      link.setAttribute("href", reachable(new URL(link.getAttribute("href") ?? "", location.href).href));
    for (const form of document.forms) if (form.hasAttribute("action")) form.action = reachable(form.action);
  }
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a.copy") : null;
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    void copy(link.href, link);
    if (link.pathname === location.pathname) {
      history.replaceState(null, "", link.hash);
      mark(link.closest(".note"));
    }
  });
}

function mark(element: Element | null): void {
  document.querySelector(".linked")?.classList.remove("linked");
  document.documentElement.classList.add("marked");
  element?.classList.add("linked");
}

/** Unfolds and highlights what the URL's anchor names. Reports false if the page has no such thing. */
export function reveal(): boolean {
  const id = decode(location.hash.slice(1));
  const target = document.getElementById(id) ?? document.getElementById(id.toLowerCase());
  if (!target) return id === "" || id === "top";
  if (target instanceof HTMLAnchorElement && target.matches(".moved a")) {
    location.replace(reachable(target.href));
    return true;
  }
  const hidden = target.closest("[hidden]") !== null;
  const moved = stopSkipping();
  if (hidden) document.dispatchEvent(new Event("relnotes:unfilter"));
  const fold = target.closest("details");
  if (fold) fold.open = true;
  mark(target.closest(".note"));
  if (hidden || moved || fold !== null || !target.matches(":target")) target.scrollIntoView();
  return true;
}

/** The URL that an anchor stands for: a release's anchor in the source file, or a ref, in this release if possible. */
async function locate(anchor: string): Promise<string | undefined> {
  const [id = "", segment] = segments();
  const here = `/${id}/${segment ?? ""}/`;
  const ref = anchor.replace(/^((?!cve)[a-z]+-\d+)-\d+$/i, "$1");
  const [, prefix = "pr", number] = /^(?:([a-z]+)-)?(\d[\d-]*)$/.exec(ref.toLowerCase()) ?? [];
  return withStore(async (store) => {
    const releases = [...(store.projects.get(id)?.releases.values() ?? [])];
    const release = releases.find(({ version }) =>
      [version, version.replaceAll(".", "")].includes(anchor.replace(/^v|---?\d{4}-\d\d-\d\d$/g, "")),
    );
    if (release && !segment) return release.url;
    const docs = number
      ? await store.docsWith(`#${number}:${prefix}`)
      : (await search(`project:${id} ${ref} `, 10)).hits.filter(({ refs }) => refs.includes(ref));
    const places = docs.filter(({ project }) => project.id === id).flatMap((doc) => doc.places);
    places.sort((a, b) => (a.release?.order ?? 0) - (b.release?.order ?? 0));
    const inScope = places.filter(({ url }) => !segment || url.startsWith(here));
    return (inScope.find((place) => place.anchor.toLowerCase() === ref.toLowerCase()) ?? inScope[0])?.url;
  });
}

/** Follows an anchor now and whenever it changes. Project and release pages look up the ones that they lack. */
export function followAnchors(forward: boolean): void {
  const follow = async (): Promise<void> => {
    document.querySelector("[data-lost]")?.remove();
    if (reveal() || !forward) return;
    const anchor = decode(location.hash.slice(1));
    const url = await locate(anchor).catch(() => undefined);
    if (url && href(url) !== location.href) {
      location.replace(href(url));
      return;
    }
    const link = el("a", { href: href(`/search/?q=${encodeURIComponent(anchor)}`) }, "Search for it");
    need("main", HTMLElement).prepend(
      el("p", { class: "notice", role: "status", "data-lost": "" }, `“${anchor}” was not found here. `, link, "."),
    );
  };
  addEventListener("hashchange", () => void follow());
  void follow();
}
