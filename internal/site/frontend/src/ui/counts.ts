// Counting notes under filters. This knows nothing of the page, so that it can count those of other pages too.

/** A filter is written as in an address: "kind=bug", "group=node", "label=area/kubelet", "has=kep". */
export type Filter = string;

/** The chosen filters. A note passes if, for each of their names, it passes one that has that name. */
export type Choice = Filter[];

/** How many notes of one page and section no filter can tell apart. */
export interface Facet {
  page: number;
  section: string;
  /** Those that they pass, separated by spaces. */
  filters: string;
  count: number;
}

export interface Counts {
  total: number;
  /** Each filter's count follows the chosen ones of other names: it is what a click would show. */
  filters: Map<Filter, number>;
  sections: Map<string, number>;
  pages: Map<number, number>;
}

/** The names that are filters in an address. */
const names = ["kind", "group", "label", "has", "prereleases"];

export function nameOf(filter: Filter): string {
  return filter.slice(0, filter.indexOf("="));
}

/** The names of the chosen filters that a note fails. */
function failed(filters: Filter[], choice: Choice): string[] {
  const met = choice.filter((filter) => filters.includes(filter)).map(nameOf);
  return choice.map(nameOf).filter((name) => !met.includes(name));
}

export function passes(filters: Filter[], choice: Choice): boolean {
  return failed(filters, choice).length === 0;
}

function add<K>(counts: Map<K, number>, key: K, count: number): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

export function countsOf(facets: Facet[], choice: Choice): Counts {
  const counts: Counts = { total: 0, filters: new Map(), sections: new Map(), pages: new Map() };
  for (const facet of facets) {
    const filters = facet.filters.split(" ");
    const failures = failed(filters, choice);
    for (const filter of filters)
      if (failures.every((name) => name === nameOf(filter))) add(counts.filters, filter, facet.count);
    if (failures.length > 0) continue;
    counts.total += facet.count;
    add(counts.sections, facet.section, facet.count);
    add(counts.pages, facet.page, facet.count);
  }
  return counts;
}

/** Reads a choice from a query, as far as it is among the offered filters. The others are lacking. */
export function readChoice(query: string, offered: Filter[]): { choice: Choice; lacking: Filter[] } {
  const pairs = [...new URLSearchParams(query)].filter(([name, value]) => names.includes(name) && value !== "");
  const asked = [...new Set(pairs.map((pair) => pair.join("=")))];
  return {
    choice: asked.filter((filter) => offered.includes(filter)),
    lacking: asked.filter((filter) => !offered.includes(filter)),
  };
}

export function queryOf(choice: Choice): string {
  const ordered = names.flatMap((name) => choice.filter((filter) => nameOf(filter) === name));
  const pairs = ordered.map((filter) => [nameOf(filter), filter.slice(filter.indexOf("=") + 1)]);
  return new URLSearchParams(pairs).toString();
}
