// window.relnotes, which themes and scripts call. docs/promises.md fixes its shape.
import { search, versionsOf } from "./engine";

async function searchForScripts(query: string, { limit = 10 }: { limit?: number } = {}) {
  const { total, hits, corrected } = await search(query, Math.max(0, limit));
  return {
    total,
    corrected: corrected ?? null,
    hits: hits.map((hit) => ({
      project: hit.project.id,
      refs: hit.refs,
      versions: versionsOf(hit),
      url: hit.place.url,
      text: hit.place.text,
    })),
  };
}

export function exposeApi(): void {
  Object.assign(window, { relnotes: { search: searchForScripts } });
}
