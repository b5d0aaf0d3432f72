// The page that the service worker gives for one that was never kept. It shows a release from the search index.
import { formatNumber, parts, t } from "../labels";
import { failure } from "../load";
import { notesOf, releasesOf } from "../search/lookup";
import type { Doc, Place, Release } from "../search/store";
import { el, fill, href, need, segments, separated, stored } from "../site";
import { reveal } from "../ui/anchors";
import { details, fact, tags, versionLinks } from "../ui/hit";

interface Row {
  doc: Doc;
  place: Place;
}

function item({ doc, place }: Row): HTMLElement {
  const versions = el("span", {}, ...versionLinks(doc, place.project));
  return el(
    "li",
    { class: "note", "data-kind": doc.kinds[0] },
    el("div", { class: "text" }, place.text),
    el("p", { class: "meta" }, ...tags(doc), ...details(doc), ...fact(...parts("offline_in", { Versions: versions }))),
  );
}

/** An anchor that several rows share marks the one whose hit the reader chose. Failing that it marks none. */
function items(rows: Row[]): HTMLElement[] {
  const [chosenUrl, chosenText] = stored.get("hit");
  const byAnchor = new Map<string, Row[]>();
  for (const row of rows) byAnchor.set(row.place.anchor, [...(byAnchor.get(row.place.anchor) ?? []), row]);
  return [...byAnchor].flatMap(([id, sharing]) => {
    const own = sharing.map(item);
    const chosen = sharing.findIndex(({ place }) => place.url === chosenUrl && place.text === chosenText);
    const target = own[sharing.length === 1 ? 0 : chosen];
    if (target && id) target.id = id;
    return target ? own : [el("li", { id, class: "anchor", "aria-hidden": "true" }), ...own];
  });
}

function pager(release: Release, pages: number, current: number): HTMLElement {
  const links = Array.from({ length: pages }, (_, page) => {
    const url = page === 0 ? release.url : `${release.url}page-${page + 1}/`;
    return el("a", { href: href(url), "aria-current": page === current ? "page" : undefined }, formatNumber(page + 1));
  });
  return el("nav", { class: "offline-pager", "aria-label": t("offline_pages") }, ...separated(links, " "));
}

export async function offlinePage(): Promise<void> {
  const [id = "", segment = "", part = "page-1"] = segments();
  const page = Number(part.replace("page-", "")) - 1;
  const status = need("[data-status]", HTMLElement);
  const title = need("h1", HTMLElement);
  // The worker sets this when the network is there but the host does not answer.
  const reason = t("silent" in document.documentElement.dataset ? "offline_silent" : "offline_no_network");
  if ("silent" in document.documentElement.dataset) document.title = title.textContent = reason;
  try {
    const release = (await releasesOf(id)).find(({ url }) => url === `/${id}/${segment}/`);
    if (!release || Number.isNaN(page)) return;
    const rows = await notesOf(release);
    const pages = (rows.at(-1)?.place.page ?? 0) + 1;
    const shown = rows.filter(({ place }) => place.page === page);
    document.title = title.textContent = `${release.project.name} ${release.version}`;
    const range =
      pages > 1 && t("offline_page_of", { Page: page + 1, Pages: pages, Shown: shown.length, All: rows.length });
    fill(status, separated([reason, t("offline_from_index"), range], " "));
    const list = need(".notes", HTMLElement);
    fill(list, items(shown));
    if (pages > 1) {
      list.before(pager(release, pages, page));
      list.after(pager(release, pages, page));
      list.nextElementSibling?.setAttribute("aria-label", t("offline_pages_again"));
    }
    reveal();
  } catch {
    status.after(
      el(
        "p",
        { "data-failure": "" },
        failure(t("search_index"), () => {
          location.reload();
        }),
      ),
    );
  }
}
