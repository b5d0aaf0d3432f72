// Counting notes under a filter. This knows nothing of the page, so that it can count those of other pages too.

/** How many notes of one page and section a filter cannot tell apart. Kinds and groups are separated by spaces. */
export interface Facet {
  page: number;
  section: string;
  kinds: string;
  groups: string;
  count: number;
}

/** A note passes if it has any of the kinds, and the group. An empty part lets all pass. */
export interface Choice {
  kinds: string[];
  group: string;
}

export interface Counts {
  total: number;
  /** Each kind's count follows the chosen group, and each group's the chosen kinds: it is what a click would show. */
  kinds: Map<string, number>;
  groups: Map<string, number>;
  sections: Map<string, number>;
  pages: Map<number, number>;
}

type Labelled = Pick<Facet, "kinds" | "groups">;

function words(text: string): string[] {
  return text.split(" ").filter(Boolean);
}

function hasKind({ kinds }: Labelled, choice: Choice): boolean {
  return choice.kinds.length === 0 || words(kinds).some((kind) => choice.kinds.includes(kind));
}

function hasGroup({ groups }: Labelled, choice: Choice): boolean {
  return choice.group === "" || words(groups).includes(choice.group);
}

export function passes(note: Labelled, choice: Choice): boolean {
  return hasKind(note, choice) && hasGroup(note, choice);
}

export function narrows(choice: Choice): boolean {
  return choice.kinds.length > 0 || choice.group !== "";
}

function add<K>(counts: Map<K, number>, key: K, count: number): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

export function countsOf(facets: Facet[], choice: Choice): Counts {
  const counts: Counts = { total: 0, kinds: new Map(), groups: new Map(), sections: new Map(), pages: new Map() };
  for (const facet of facets) {
    if (hasGroup(facet, choice)) for (const kind of words(facet.kinds)) add(counts.kinds, kind, facet.count);
    if (hasKind(facet, choice)) for (const group of words(facet.groups)) add(counts.groups, group, facet.count);
    if (!passes(facet, choice)) continue;
    counts.total += facet.count;
    add(counts.sections, facet.section, facet.count);
    add(counts.pages, facet.page, facet.count);
  }
  return counts;
}

/** Reads a choice from a query, as far as it is among the offered ones. Reports whether anything was left out. */
export function readChoice(query: string, kinds: string[], groups: string[]): { choice: Choice; lacking: boolean } {
  const asked = new URLSearchParams(query);
  const askedKinds = [...new Set(asked.getAll("kind"))].filter(Boolean);
  const group = asked.get("group") ?? "";
  const choice = {
    kinds: askedKinds.filter((kind) => kinds.includes(kind)),
    group: groups.includes(group) ? group : "",
  };
  return { choice, lacking: choice.kinds.length < askedKinds.length || choice.group !== group };
}

export function queryOf({ kinds, group }: Choice): string {
  const query = new URLSearchParams(kinds.map((kind) => ["kind", kind]));
  if (group) query.set("group", group);
  return query.toString();
}
