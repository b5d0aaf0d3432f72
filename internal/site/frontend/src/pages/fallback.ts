// The two pages that are served at other pages' URLs: the one for a missing page, and the one for no network.
import { failure } from "../load";
import { withStore } from "../search/engine";
import type { Doc, Place } from "../search/store";
import { el, fill, href, need, segments, separated } from "../site";
import { reveal } from "../ui/anchors";
import { details, fact, tags, versionLinks } from "../ui/hit";
import { findRelease, loadCatalog, neighbours } from "../upgrade/data";

/** Does for /v1.2.3/ what _redirects does on the hosts that read it, or else suggests the nearest releases. */
export async function missingPage(): Promise<void> {
  const [project = "", version = ""] = segments();
  need("input[name=q]", HTMLInputElement).value = segments().at(-1) ?? "";
  const known = [...document.querySelectorAll<HTMLElement>("[data-project-link]")].some(
    ({ dataset }) => dataset.projectLink === project,
  );
  const catalog = known && /\d/.test(version) ? await loadCatalog(project).catch(() => undefined) : undefined;
  if (!catalog) return;
  const release = findRelease(catalog, version);
  if (release && new URL(href(release.url)).pathname !== location.pathname) {
    location.replace(href(release.url) + location.hash);
    return;
  }
  const links = neighbours(catalog, version).map((near) => el("a", { href: href(near.url) }, near.version));
  fill(need("[data-status]", HTMLElement), [
    `${catalog.name} has no release ${version} here. Nearest: `,
    ...separated(links, " and "),
    ".",
  ]);
}

/** Shows a release that was never visited, from the search index. */
export async function offlinePage(): Promise<void> {
  const [id = "", segment = "", part = "page-1"] = segments();
  const page = Number(part.replace("page-", "")) - 1;
  const status = need("[data-status]", HTMLElement);
  try {
    await withStore(async (store) => {
      const release = [...(store.projects.get(id)?.releases.values() ?? [])].find(
        ({ url }) => url === `/${id}/${segment}/`,
      );
      if (!release) return;
      const docs = (await store.docsWith(`:version:${id}/${release.version.toLowerCase()}`)).reverse();
      const taken = new Set<string>();
      const notes = docs.flatMap((doc) =>
        doc.places
          .filter((place) => place.release === release && place.page === page)
          .map((place) => note(doc, place, taken)),
      );
      document.title = need("h1", HTMLElement).textContent = `${release.project.name} ${release.version}`;
      status.textContent =
        "You are offline. These notes come from the search index, as plain text; the full page needs the network.";
      fill(need(".notes", HTMLElement), notes);
      reveal();
    });
  } catch {
    fill(status, [failure("The offline copy", () => void offlinePage())]);
  }
}

function note(doc: Doc, place: Place, taken: Set<string>): HTMLElement {
  const id = taken.has(place.anchor) ? undefined : place.anchor;
  taken.add(place.anchor);
  return el(
    "li",
    { class: "note", id, "data-kind": doc.kinds[0] },
    el("div", { class: "text" }, place.text),
    el(
      "p",
      { class: "meta" },
      ...tags(doc),
      ...details(doc),
      ...fact("in ", ...versionLinks(doc)),
      el("a", { class: "copy", href: href(place.url) }, "copy link"),
    ),
  );
}
