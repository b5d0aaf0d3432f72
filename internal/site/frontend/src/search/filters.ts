// Filters. They are terms of the index that start with a colon.
import { bare, versionKey } from "../versions";
import { type Entry, eachPosting } from "./postings";
import type { Filter, Query } from "./query";
import { releasesIn } from "./range";
import type { Project, Release, Store } from "./store";
import { fold } from "./tokens";

function table(rows: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(rows).flatMap(([value, names]) => names.split(" ").map((name) => [name, value])));
}

/** What else readers call a kind or a mark. Each may also be plural. */
const kindNames = table({
  bug: "fix fixe fixed bugfix bugfixe bug-fix bug-fixe",
  feature: "feat added new-feature enhancement",
  documentation: "doc",
  "api-change": "api",
  deprecation: "deprecated",
  removal: "removed",
  dependency: "dep dependencie",
  performance: "perf",
  security: "security-fix security-fixe",
});
const markNames = table({ "action-required": "action", prerelease: "pre-release" });

function slugOf(value: string): string {
  return fold(value)
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
}

function spellingsOf(value: string, names: Map<string, string>): string[] {
  return [slugOf(value), slugOf(value).replace(/s$/, "")].map((spelling) => names.get(spelling) ?? spelling);
}

export function isCalled(project: Project, name: string): boolean {
  return name === project.id || name === project.name.toLowerCase();
}

/** The term that every document of a release has. */
export function releaseTerm({ project, version }: Release): string {
  return `:version:${project.id}/${version.toLowerCase()}`;
}

async function getAll(store: Store, terms: string[]): Promise<Entry[]> {
  return (await Promise.all(terms.map((term) => store.get(term)))).flat();
}

/** The entries of the first of some terms that the index has. */
async function getFirst(store: Store, terms: string[]): Promise<Entry[]> {
  for (const term of new Set(terms)) {
    const entries = await store.get(term);
    if (entries.length > 0) return entries;
  }
  return [];
}

export function releasesOf(store: Store, value: string): Release[] {
  return [...store.projects.values()].flatMap((project) => releasesIn(project, value));
}

/** A group is found by its slug, or else by its letters: "API Machinery" and "sig-apimachinery" are one SIG. */
async function groupEntries(store: Store, { typed, value }: Filter): Promise<Entry[]> {
  const isNoun = [...store.projects.values()].some(({ noun }) => noun === typed);
  const prefixes = (isNoun ? [typed] : ["sig", "component", "package"]).map((noun) => `:group:${noun}:`);
  const asTyped = await getAll(
    store,
    prefixes.map((prefix) => prefix + value),
  );
  if (asTyped.length > 0) return asTyped;
  const letters = (name: string): string => slugOf(name).replace(/^sig-|-/g, "");
  const alike = async (prefix: string): Promise<Entry[]> =>
    (await store.scan(prefix)).filter(([term]) => letters(term.slice(prefix.length)) === letters(value));
  return (await Promise.all(prefixes.map(alike))).flat();
}

export async function entriesOf(store: Store, filter: Filter): Promise<Entry[]> {
  const { name, value } = filter;
  switch (name) {
    case "version":
      return getAll(store, releasesOf(store, value).map(releaseTerm));
    case "group":
      return groupEntries(store, filter);
    case "project": {
      const named = store.projects.get(value) ?? [...store.projects.values()].find((own) => isCalled(own, value));
      return named ? store.get(`:project:${named.id}`) : [];
    }
    case "kind": {
      const kinds = spellingsOf(value, kindNames);
      return getFirst(store, [...kinds.map((kind) => `:kind:${kind}`), ...kinds.map((kind) => `:label:kind/${kind}`)]);
    }
    case "is":
      if (value === "breaking") return getAll(store, [":is:action-required", ":is:may-break"]);
      return getFirst(
        store,
        spellingsOf(value, markNames).map((mark) => `:is:${mark}`),
      );
    case "label":
      return getFirst(store, [`:label:${value}`, `:label:area/${value}`, `:label:kind/${value}`]);
    case "area":
      return getFirst(store, [`:label:area/${value}`, `:label:${value}`]);
    case "has":
      if (/^doc(?:s|umentation)?$/.test(value)) return store.scan(":label:documentation/");
      return store.get(`:label:documentation/${value}`);
    default:
      return store.get(`:${name}:${value.replace(/^@/, "")}`);
  }
}

/** The filters that name nothing in the index. A release may exist and have no note. */
export async function unknownAmong(store: Store, filters: Filter[]): Promise<Filter[]> {
  const isKnown = async (filter: Filter): Promise<boolean> =>
    (filter.name === "version" ? releasesOf(store, filter.value) : await entriesOf(store, filter)).length > 0;
  const known = await Promise.all(filters.map(isKnown));
  return filters.filter((filter, i) => !known[i] && !leavesOutPrereleases(filter));
}

export function leavesOutPrereleases({ name, value, negated }: Filter): boolean {
  return negated && name === "is" && spellingsOf(value, markNames).includes("prerelease");
}

/** For each filter in a query, which documents it lets through. */
export type Masks = Map<string, Uint8Array>;

export async function masksOf(store: Store, filters: Filter[]): Promise<Masks> {
  const masks: Masks = new Map();
  const found = await Promise.all(filters.map((filter) => entriesOf(store, filter)));
  for (const [i, { name, negated, choice }] of filters.entries()) {
    const key = negated ? "-" : String(choice ?? name);
    const mask = masks.get(key) ?? new Uint8Array(store.size).fill(Number(negated));
    masks.set(key, mask);
    for (const [, postings] of found[i] ?? []) eachPosting(postings, (doc) => (mask[doc] = Number(!negated)));
  }
  return masks;
}

export function passes(masks: Uint8Array[], doc: number): boolean {
  for (const mask of masks) if (!mask[doc]) return false;
  return true;
}

/** The releases that a query such as "1.27.3" or "go 1.23" names. */
export function namedReleases(store: Store, { text, filters }: Pick<Query, "text" | "filters">): Release[] {
  const [, name = "", version] = /^(?:(.*?)[ @]?)??(v?\d+\.\d\S*)$/i.exec(text) ?? [];
  if (!version || filters.some((filter) => filter.name !== "project" || filter.negated)) return [];
  const projects = [...store.projects.values()]
    .filter((project) => name === "" || isCalled(project, name.toLowerCase()))
    .filter((project) => filters.length === 0 || filters.some(({ value }) => isCalled(project, value)));
  const key = versionKey(version);
  const releases = projects.flatMap((project) =>
    [...project.releases.values()].filter((release) => versionKey(release.version) === key),
  );
  const isAsTyped = (release: Release): number => Number(release.version.toLowerCase() === bare(version));
  return releases.sort((a, b) => isAsTyped(b) - isAsTyped(a));
}
