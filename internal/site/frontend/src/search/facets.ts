// The filters that a reader can choose next. Each count is the total that the query has after that click.
import { lineOf } from "../versions";
import { type Masks, entriesOf, namedReleases, passes } from "./filters";
import type { Matches } from "./match";
import { type Entry, docsOf } from "./postings";
import { type Filter, type Query, hasFilter } from "./query";
import { obeying, select } from "./select";
import type { Store } from "./store";

export interface FacetValue {
  /** As it is typed in a filter. */
  value: string;
  /** The name that the sources give a project or a group. */
  name?: string | undefined;
  count: number;
  chosen: boolean;
}

export interface Facet {
  /** The filter's name as it is typed. */
  name: string;
  values: FacetValue[];
}

/** A query as far as it has been answered. */
export interface Answered {
  store: Store;
  query: Query;
  matches: Matches;
  masks: Masks;
  /** Whether the results have whole hits. Then a value that has only partial ones is not offered. */
  hasWhole: boolean;
}

async function valuesUnder(store: Store, prefix: string): Promise<Map<string, Entry[]>> {
  return new Map((await store.scan(prefix)).map((entry) => [entry[0].slice(prefix.length), [entry]]));
}

/** The release lines of some projects. A line's entries are what its filter lets through, in any project. */
async function releaseLines(store: Store, projectIds: string[]): Promise<Map<string, Entry[]>> {
  const releases = projectIds.flatMap((id) =>
    [...(store.projects.get(id)?.releases.values() ?? [])].sort((a, b) => b.order - a.order),
  );
  const lines = [...new Set(releases.map(({ version }) => lineOf(version).toLowerCase()))];
  const entries = await Promise.all(
    lines.map((value) => entriesOf(store, { name: "version", typed: "version", value, negated: false })),
  );
  return new Map(lines.map((line, i) => [line, entries[i] ?? []]));
}

export async function facetsOf({ store, query, matches, masks, hasWhole }: Answered): Promise<Facet[]> {
  // A click replaces one filter at most, so a document that fails two can never be counted.
  const isInReach = (doc: number): boolean => [...masks.values()].filter((mask) => !mask[doc]).length <= 1;
  const candidates = await obeying(store, query, masks.size > 1 ? matches.docs.filter(isInReach) : matches.docs);

  const count = (name: string, typed: string, entries: Map<string, Entry[]>): FacetValue[] => {
    const otherMasks = [...masks].filter(([key]) => key !== name).map(([, mask]) => mask);
    const otherFilters = query.filters.filter((filter) => filter.negated || filter.name !== name);
    const inReach = new Set(candidates.filter((doc) => passes(otherMasks, doc)));
    return [...entries].flatMap(([value, own]) => {
      const filter: Filter = { name, typed, value, negated: false };
      const releases = namedReleases(store, { text: query.text, filters: [...otherFilters, filter] }).length;
      const { whole, total } = select(
        matches,
        [...docsOf(own)].filter((doc) => inReach.has(doc)),
        releases > 0,
      );
      const chosen = hasFilter(query, typed, value);
      const isOffered = releases + (hasWhole ? whole.length : total) > 0;
      return chosen || isOffered ? [{ value, count: releases + total, chosen }] : [];
    });
  };
  const facet = async (name: string, typed: string, prefix: string): Promise<Facet> => {
    const values = count(name, typed, await valuesUnder(store, prefix));
    return { name: typed, values: values.sort((a, b) => b.count - a.count) };
  };

  const [projects, marks, kinds, groupNames] = await Promise.all([
    facet("project", "project", ":project:"),
    facet("is", "is", ":is:"),
    facet("kind", "kind", ":kind:"),
    store.groupNames(),
  ]);
  for (const value of projects.values) value.name = store.projects.get(value.value)?.name;
  const shown = projects.values.filter(({ chosen }) => chosen || !masks.has("project")).map(({ value }) => value);
  const nouns = new Set(shown.flatMap((id) => store.projects.get(id)?.noun ?? []));
  const groups = await Promise.all([...nouns].map((noun) => facet("group", noun, `:group:${noun}:`)));
  for (const { name: noun, values } of groups) {
    for (const value of values) value.name = groupNames.get(`${noun}:${value.value}`);
  }
  const facets = [projects, marks, kinds, ...groups];
  if (shown.length === 1 || masks.has("project") || masks.has("version"))
    facets.push({ name: "version", values: count("version", "version", await releaseLines(store, shown)) });
  return facets.filter(({ values }) => values.length > 0);
}
