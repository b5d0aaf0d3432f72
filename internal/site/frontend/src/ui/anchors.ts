// Copying a note's link, and getting a reader to the note that a URL names.
import { t } from "../labels";
import { failure } from "../load";
import { placesOfRef, releasesOf } from "../search/lookup";
import { type Child, copy, decode, el, href, need, onDisk, reachable, segments } from "../site";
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
  // A link to a note overrules a filter that hides it. One to a heading was only left over in the address.
  if (hidden && !target.closest(".note")) return true;
  const moved = stopSkipping();
  if (hidden) document.dispatchEvent(new Event("relnotes:unfilter"));
  const fold = target.closest("details") ?? target.querySelector<HTMLDetailsElement>(":scope > details.chores");
  if (fold) fold.open = true;
  mark(target.closest(".note"));
  if (hidden || moved || fold !== null || !target.matches(":target")) target.scrollIntoView();
  return true;
}

/** The URL that an anchor stands for: a release's anchor in the source file, or a ref, in this release if it is one. */
async function locate(anchor: string, project: string): Promise<string | undefined> {
  const [, segment] = segments();
  if (!segment) {
    const typed = anchor.replace(/^v|---?\d{4}-\d\d-\d\d$/g, "");
    const releases = await releasesOf(project);
    const release = releases.find(({ version }) => [version, version.replaceAll(".", "")].includes(typed));
    if (release) return release.url;
  }
  const ref = anchor.replace(/^((?!cve)[a-z]+-\d+)-\d+$/i, "$1");
  const places = await placesOfRef(project, ref);
  const inScope = places.filter(({ url }) => !segment || url.startsWith(`/${project}/${segment}/`));
  return (inScope.find((place) => place.anchor.toLowerCase() === ref.toLowerCase()) ?? inScope[0])?.url;
}

function tell(...content: Child[]): void {
  need("main", HTMLElement).prepend(el("p", { class: "notice", role: "status", "data-lost": "" }, ...content));
}

/** Follows an anchor now and whenever it changes. Given a project, it looks up the ones that the page lacks. */
export function followAnchors(project: string): void {
  const follow = async (): Promise<void> => {
    document.querySelector("[data-lost]")?.remove();
    if (reveal() || !project) return;
    const anchor = decode(location.hash.slice(1));
    let url: string | undefined;
    try {
      url = await locate(anchor, project);
    } catch {
      tell(failure(t("anchor_index"), () => void follow()));
      return;
    }
    if (url && href(url) !== location.href) {
      location.replace(href(url));
      return;
    }
    const link = el("a", { href: href(`/search/?q=${encodeURIComponent(anchor)}`) }, t("missing_search"));
    tell(t("missing_anchor", { Anchor: anchor }), " ", link);
  };
  addEventListener("hashchange", () => void follow());
  void follow();
}
