// What other pages look up in the index. Each function rejects with a LoadError if a file cannot be loaded.
import { type Hit, search, withStore } from "./engine";
import { releaseTerm } from "./filters";
import type { Doc, Place, Release } from "./store";

/** A project's releases, oldest first. */
export function releasesOf(projectId: string): Promise<Release[]> {
  return withStore((store) => Promise.resolve([...(store.projects.get(projectId)?.releases.values() ?? [])]));
}

/** The best hits that have all of a query's words, with no typo corrected. */
export async function wholeHits(query: string, limit: number): Promise<Hit[]> {
  const { hits, corrected } = await search(query, limit);
  return corrected ? [] : hits.filter(({ lacks }) => lacks.length === 0);
}

/** Where a project has a ref such as "pr-12", "12", "cve-2023-1" or "slices.Sort", oldest release first. */
export async function placesOfRef(projectId: string, ref: string): Promise<Place[]> {
  const [, prefix = "pr", number] = /^(?:([a-z]+)-)?(\d[\d-]*|(?<=ghsa-)[\w-]+)$/.exec(ref.toLowerCase()) ?? [];
  const docs = number
    ? await withStore(
        (store) => store.docsWith(`#${number}:${prefix}`),
        (found) => found.length > 0,
      )
    : (await wholeHits(`project:${projectId} ${ref} `, 10)).filter(({ refs }) => refs.includes(ref));
  const places = docs.flatMap((doc) => doc.places).filter(({ project }) => project.id === projectId);
  return places.sort((a, b) => (a.release?.order ?? 0) - (b.release?.order ?? 0));
}

/** Everything that the index has of a release, page by page. */
export async function notesOf(release: Release): Promise<{ doc: Doc; place: Place }[]> {
  const docs = await withStore((store) => store.docsWith(releaseTerm(release)));
  const notes = docs.reverse().flatMap((doc) => doc.places.map((place) => ({ doc, place })));
  return notes.filter(({ place }) => place.release?.url === release.url).sort((a, b) => a.place.page - b.place.page);
}
