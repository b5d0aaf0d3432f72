// Filters and facets. Both are terms of the index that start with a colon.
import { bare, compareTo, lineOf, numbersOf, versionKey } from "../versions";
import type { Scores } from "./match";
import type { Filter } from "./query";
import { type Entry, type Release, type Store, eachPosting } from "./store";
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

async function entriesOf(store: Store, { name, typed, value }: Filter): Promise<Entry[]> {
  const projects = [...store.projects.values()];
  if (name === "version") {
    const releases = projects
      .flatMap((project) => [...project.releases.values()])
      .filter((release) => inVersions(release, value));
    return (
      await Promise.all(
        releases.map((release) => store.get(`:version:${release.project.id}/${release.version.toLowerCase()}`)),
      )
    ).flat();
  }
  if (name === "group") {
    const slug = fold(value)
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .replace(/^-|-$/g, "");
    const nouns = projects.some(({ noun }) => noun === typed) ? [typed] : ["sig", "component", "package"];
    const spellings = [...new Set([value, slug, slug.replace(/^sig-/, "")])];
    return (
      await Promise.all(nouns.flatMap((noun) => spellings.map((spelling) => store.get(`:group:${noun}:${spelling}`))))
    ).flat();
  }
  if (name === "project")
    return store.get(`:project:${projects.find((project) => project.name.toLowerCase() === value)?.id ?? value}`);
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

export interface Facet {
  /** The filter's name as it is typed. */
  name: string;
  values: [value: string, count: number][];
}

/** Counts the matches for each value of each filter, under all the other filters. */
export async function facetsOf(store: Store, scores: Scores, masks: Masks): Promise<Facet[]> {
  const matching = new Uint8Array(store.size); // far quicker to ask than the map, once for every posting
  for (const doc of scores.keys()) matching[doc] = 1;
  const counted = async (
    name: string,
    filter: string,
    prefix: string,
    label = (value: string) => value,
  ): Promise<Facet> => {
    const others = [...masks].filter(([key]) => key !== filter).map(([, mask]) => mask);
    const docs = new Map<string, Set<number>>();
    for (const [term, postings] of await store.scan(prefix)) {
      const value = label(term.slice(prefix.length));
      eachPosting(postings, (doc) => {
        if (matching[doc] && passes(others, doc)) docs.set(value, (docs.get(value) ?? new Set<number>()).add(doc));
      });
    }
    return {
      name,
      values: [...docs].map(([value, set]): [string, number] => [value, set.size]).sort((a, b) => b[1] - a[1]),
    };
  };
  const facets = await Promise.all(["project", "is", "kind"].map((name) => counted(name, name, `:${name}:`)));
  const projects = facets[0]?.values.flatMap(([id]) => store.projects.get(id) ?? []) ?? [];
  facets.push(
    ...(await Promise.all(
      [...new Set(projects.map(({ noun }) => noun))].map((noun) => counted(noun, "group", `:group:${noun}:`)),
    )),
  );
  if (projects.length === 1 || masks.has("project") || masks.has("version")) {
    const lines = await counted("version", "version", ":version:", (value) =>
      lineOf(value.slice(value.indexOf("/") + 1)),
    );
    lines.values.sort((a, b) => compareTo(b[0], a[0]));
    facets.push(lines);
  }
  return facets.filter(({ values }) => values.length > 0);
}
