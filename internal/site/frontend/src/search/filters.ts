// Filters. They are terms of the index that start with a colon.
import { bare, compareTo, numbersOf, versionKey } from "../versions";
import { type Entry, eachPosting } from "./postings";
import type { Filter, Query } from "./query";
import type { Project, Release, Store } from "./store";
import { fold } from "./tokens";

/** Whether a release is the one, in the line, or in the range that a filter's value gives. */
export function inVersions(release: Release, value: string): boolean {
  if (!value.includes(".."))
    return isLine(value) ? within(release, value) === 0 : versionKey(release.version) === versionKey(value);
  const [from = "", to = ""] = value.split("..");
  return /^\d/.test(release.version) && (!from || within(release, from) >= 0) && (!to || within(release, to) <= 0);
}

function isLine(value: string): boolean {
  return /^\d+(?:\.\d+)?(?:\.[x*]?)?$/.test(bare(value));
}

function within(release: Release, bound: string): number {
  if (numbersOf(bound).length === 0 || numbersOf(release.version).length === 0) return NaN;
  const difference = compareTo(release.version, bound);
  if (difference !== 0 || isLine(bound)) return difference;
  const named = [...release.project.releases.values()].find(({ version }) => versionKey(version) === versionKey(bound));
  return named ? release.order - named.order : 0;
}

const kindAliases = new Map(
  Object.entries({
    bugs: "bug",
    fix: "bug",
    bugfix: "bug",
    features: "feature",
    docs: "documentation",
    api: "api-change",
    deprecated: "deprecation",
    removed: "removal",
  }),
);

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

export async function entriesOf(store: Store, { name, typed, value }: Filter): Promise<Entry[]> {
  const projects = [...store.projects.values()];
  if (name === "version") {
    const releases = projects
      .flatMap((project) => [...project.releases.values()])
      .filter((release) => inVersions(release, value));
    return getAll(store, releases.map(releaseTerm));
  }
  if (name === "group") {
    const slug = fold(value)
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "");
    const nouns = projects.some(({ noun }) => noun === typed) ? [typed] : ["sig", "component", "package"];
    for (const spelling of new Set([value, slug, slug.replace(/^sig-/, "")])) {
      const entries = await getAll(
        store,
        nouns.map((noun) => `:group:${noun}:${spelling}`),
      );
      if (entries.length > 0) return entries;
    }
    return [];
  }
  if (name === "project") {
    const named = store.projects.get(value) ?? projects.find((project) => isCalled(project, value));
    return named ? store.get(`:project:${named.id}`) : [];
  }
  if (name === "kind") return store.get(`:kind:${kindAliases.get(value) ?? value}`);
  return store.get(`:${name}:${value.replace(/^@/, "").replace(/^breaking$/, "action-required")}`);
}

/** For each filter in a query, which documents it lets through. */
export type Masks = Map<string, Uint8Array>;

export async function masksOf(store: Store, filters: Filter[]): Promise<Masks> {
  const masks: Masks = new Map();
  const found = await Promise.all(filters.map((filter) => entriesOf(store, filter)));
  for (const [i, { name, negated }] of filters.entries()) {
    const key = negated ? "-" : name;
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
