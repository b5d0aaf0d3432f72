// window.relnotes, which themes and scripts call. docs/promises.md fixes its shape.
import { search, versionsOf } from "./engine";

interface Options {
  limit?: number;
  /** The project whose hits come first. Unless given, it is the page's. */
  project?: string | undefined;
}

async function searchForScripts(query: string, { limit = 10, project = document.body.dataset.project }: Options = {}) {
  const { total, hits, corrected, hasWhole } = await search(query, Math.max(0, limit), project);
  return {
    total,
    partial: hits.some(({ lacks }) => lacks.length > 0) || (total > 0 && !hasWhole),
    corrected: corrected ?? null,
    hits: hits.map((hit) => ({
      project: hit.project.id,
      refs: hit.refs,
      versions: versionsOf(hit),
      url: hit.place.url,
      text: hit.place.text,
      lacks: hit.lacks,
    })),
  };
}

export function exposeApi(): void {
  Object.assign(window, { relnotes: { search: searchForScripts } });
}
