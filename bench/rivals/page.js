// Gives a rival's page the same window.relnotes.search that ours has.

/** A ref as words that a general tokeniser keeps whole. */
export function refToken(ref) {
  return /^[a-z]+-\d+$/.test(ref) ? ref.replace(/^pr-|-/, "") : ref.replace(/[./]/g, " ");
}

function normalised(query) {
  return query
    .replace(/^.*\/pull\/|^#/, "")
    .replace(/^kt-?(?=\d)/i, "kt")
    .replace(/(?<=\w)[./](?=[A-Za-z])/g, " ");
}

const stem = (word) => word.toLowerCase().replace(/(?<=...)(?:ing|ed|es|s|e)$/, "");

export const miniOptions = {
  fields: ["text", "names"],
  storeFields: ["project", "refs", "url", "text"],
  tokenize: (text) => text.split(/[^\p{L}\p{N}]+/u).filter(Boolean),
  processTerm: (term) => [...new Set([term, ...term.split(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/)].map(stem))],
  searchOptions: {
    boost: { names: 3 },
    processTerm: stem,
    prefix: (term, i, terms) => i === terms.length - 1,
  },
};

const engines = {
  async minisearch(combineWith) {
    const { default: MiniSearch } = await import("./minisearch.js");
    const index = MiniSearch.loadJSON(await (await fetch("index.json")).text(), miniOptions);
    return (query, limit) => {
      const exact = index.search(query, { combineWith });
      return (exact.length > 0 ? exact : index.search(query, { combineWith, fuzzy: 1 }))
        .slice(0, limit)
        .map(({ project, refs }) => ({ project, refs }));
    };
  },
  async pagefind() {
    const pagefind = await import("./pagefind/pagefind.js");
    return async (query, limit) => {
      const { results } = await pagefind.search(query);
      const found = await Promise.all(results.slice(0, limit).map((result) => result.data()));
      return found.map(({ meta }) => ({ project: meta.project, refs: (meta.refs ?? "").split(" ") }));
    };
  },
};

export async function start(engine, combineWith) {
  const find = await engines[engine](combineWith);
  window.relnotes = { search: async (query, { limit }) => ({ hits: await find(normalised(query), limit) }) };
  const query = new URLSearchParams(location.search).get("q");
  if (query) await relnotes.search(query, { limit: 10 });
  document.querySelector("[data-results]").ariaBusy = "false";
}
