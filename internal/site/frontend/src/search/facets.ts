// The filters that a reader can choose next. Each count is the total that the query has after that click.
import { lineOf } from "../versions";
import { type Masks, entriesOf, namedReleases, passes } from "./filters";
import type { Matches } from "./match";
import { type Entry, docsOf } from "./postings";
import { type Filter, type Query, hasFilter } from "./query";
import { isReplacedBy } from "./rewrite";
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

export interface Facets {
  lists: Facet[];
  /** The release lines between which a range can be chosen, newest first. */
  lines: string[];
  /** Whether the words find anything that only pre-releases have. */
  hasPrereleases: boolean;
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

async function valuesOf(store: Store, name: string, values: string[]): Promise<Map<string, Entry[]>> {
  const entries = await Promise.all(
    values.map((value) => entriesOf(store, { name, typed: name, value, negated: false })),
  );
  return new Map(values.map((value, i) => [value, entries[i] ?? []]));
}

/** The release lines of some projects, newest first. A line's filter lets through that line of any project. */
function linesOf(store: Store, projectIds: string[]): string[] {
  const releases = projectIds.flatMap((id) => [...(store.projects.get(id)?.releases.values() ?? [])].reverse());
  return [...new Set(releases.map(({ version }) => lineOf(version).toLowerCase()))];
}

export async function facetsOf({ store, query, matches, masks, hasWhole }: Answered): Promise<Facets> {
  // A click replaces one filter at most, so a document that fails two can never be counted.
  const isInReach = (doc: number): boolean => [...masks.values()].filter((mask) => !mask[doc]).length <= 1;
  const candidates = await obeying(
    store,
    query,
    matches,
    masks.size > 1 ? matches.docs.filter(isInReach) : matches.docs,
  );

  const count = (name: string, typed: string, entries: Map<string, Entry[]>): FacetValue[] => {
    const otherMasks = [...masks].filter(([key]) => key !== name).map(([, mask]) => mask);
    const otherFilters = query.filters.filter((filter) => !isReplacedBy(typed, filter));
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
  const facet = async (name: string, typed: string, prefix: string, without?: RegExp): Promise<Facet> => {
    const offered = [...(await valuesUnder(store, prefix))].filter(([value]) => !without?.test(value));
    const values = count(name, typed, new Map(offered));
    return { name: typed, values: values.sort((a, b) => b.count - a.count) };
  };

  const [projects, marks, kinds, areas, labels, documents, groupNames] = await Promise.all([
    facet("project", "project", ":project:"),
    facet("is", "is", ":is:", /^prerelease$/),
    facet("kind", "kind", ":kind:"),
    facet("area", "area", ":label:area/"),
    facet("label", "label", ":label:", /^(?:area|documentation)\//),
    valuesOf(store, "has", ["kep", "docs"]),
    store.groupNames(),
  ]);
  for (const value of projects.values) value.name = store.projects.get(value.value)?.name;
  const shown = projects.values.filter(({ chosen }) => chosen || !masks.has("project")).map(({ value }) => value);
  const nouns = new Set(shown.flatMap((id) => store.projects.get(id)?.noun ?? []));
  const groups = await Promise.all([...nouns].map((noun) => facet("group", noun, `:group:${noun}:`)));
  for (const { name: noun, values } of groups) {
    for (const value of values) value.name = groupNames.get(`${noun}:${value.value}`);
  }
  const has = { name: "has", values: count("has", "has", documents) };
  const facets = [...(store.projects.size > 1 ? [projects] : []), marks, kinds, ...groups, areas, labels, has];
  const lines = shown.length === 1 || masks.has("project") || masks.has("version") ? linesOf(store, shown) : [];
  facets.push({ name: "version", values: count("version", "version", await valuesOf(store, "version", lines)) });
  const prereleases = docsOf(await store.get(":is:prerelease"));
  return {
    lists: facets.filter(({ values }) => values.length > 0),
    lines: lines.filter((line) => /^\d/.test(line)),
    hasPrereleases: candidates.some((doc) => prereleases.has(doc)),
  };
}
