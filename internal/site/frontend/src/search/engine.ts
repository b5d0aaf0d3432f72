// Answers a query: matches, filters, ranks, and loads the text of the best hits.
import { LoadError, load } from "../load";
import { bare, versionKey } from "../versions";
import { type Facet, type Masks, facetsOf, inVersions, masksOf, passes } from "./filters";
import { type Scores, type Slot, addRef, match, refScore, respell, slotsOf, splitHumps } from "./match";
import { type Query, parseQuery } from "./query";
import { type Doc, type Manifest, type Place, type Release, Store } from "./store";
import { chunks, fold, humps } from "./tokens";

export interface Hit extends Doc {
  /** The place that answers the query best. */
  place: Place;
}

export interface Results {
  total: number;
  hits: Hit[];
  /** The query that was answered instead, after a typo. */
  corrected?: string | undefined;
  /** Whether the query is a ref or a version that names exactly one hit, the first. */
  direct: boolean;
  /** The lower-case words to highlight. */
  words: string[];
  facets: () => Promise<Facet[]>;
}

let current: Promise<Store> | undefined;

function openStore(suffix = ""): Promise<Store> {
  return load<Manifest>(`search/index.js${suffix}`).then((manifest) => new Store(manifest));
}

/**
 * Runs a task against one index. Shards are named by their content, so after a
 * deploy a tab's old ones may be gone: then the whole task runs again on the new index.
 */
export async function withStore<T>(task: (store: Store) => Promise<T>): Promise<T> {
  const store = await (current ??= openStore()).catch((error: unknown) => {
    current = undefined;
    throw error;
  });
  try {
    return await task(store);
  } catch (error) {
    const fresh = error instanceof LoadError ? await openStore(`?${String(Date.now())}`) : store;
    if (fresh.identity === store.identity) throw error;
    current = Promise.resolve(fresh);
    return task(fresh);
  }
}

/** How many of the best hits are ranked again by their text. It does not depend on the limit, so neither does their order. */
const reranked = 10;
const stopWords = new Set(
  "a an and are be can did do does for how i in is it my of on or the to was what when where which why with".split(" "),
);

export function search(input: string, limit: number): Promise<Results> {
  const query = parseQuery(input);
  return withStore(async (store) => {
    const masks = await masksOf(store, query.filters);
    const releases = namedReleases(store, query);
    const { scores, slots } = await scoresOf(store, query, masks, releases.length > 0);
    const order = ranking(scores, masks);
    const docs = await Promise.all(
      order.slice(0, Math.max(limit, reranked)).map(async (id) => ({ id, doc: await store.doc(id) })),
    );
    const closeness = closenessTo(query);
    const best = docs
      .slice(0, reranked)
      .map((entry) => ({ ...entry, score: (scores.get(entry.id) ?? 0) * closeness(entry.doc) }));
    best.sort((a, b) => b.score - a.score || b.id - a.id);
    const ranked = [...best, ...docs.slice(reranked)].map(({ doc }) => doc);
    const words = slots.flatMap((slot) => slot.words);
    return {
      total: releases.length + order.length,
      hits: [
        ...releases.map(releaseHit),
        ...ranked.map((doc) => ({ ...doc, place: bestPlace(doc, query, words) })),
      ].slice(0, limit),
      direct: releases.length + best.filter(({ id }) => (scores.get(id) ?? 0) >= refScore).length === 1,
      corrected: correction(input, slots, ranked[0]),
      words,
      facets: () => facetsOf(store, scores, masks),
    };
  });
}

/** Matches the words as typed and, only if that finds nothing, in other ways. */
async function scoresOf(
  store: Store,
  query: Query,
  masks: Masks,
  answered: boolean,
): Promise<{ scores: Scores; slots: Slot[] }> {
  const typed = slotsOf(query.ref?.url ? [] : query.chunks, query.open);
  const blank = typed.length === 0 && (query.text !== "" || masks.size + query.excluded.length === 0);
  const first = blank ? { scores: new Map<number, number>(), unknown: [] } : await match(store, typed);
  if (query.ref) await addRef(store, query.ref, query.open, first.scores);
  let result = { scores: first.scores, slots: typed };
  const all = [...masks.values()];
  const found = (scores: Scores): boolean =>
    all.length === 0 ? scores.size > 0 : [...scores.keys()].some((doc) => passes(all, doc));
  if (!blank && !answered && !query.ref && !found(first.scores)) {
    // Words that are spelled right but filtered out are not typos.
    const attempts = first.scores.size > 0 ? [] : alternatives(store, typed, first.unknown);
    for await (const slots of attempts) {
      const scores = slots && (await match(store, slots)).scores;
      if (slots && scores && found(scores)) {
        result = { scores, slots };
        break;
      }
    }
  }
  await exclude(store, query, result.scores, all);
  return result;
}

async function* alternatives(store: Store, slots: Slot[], unknown: Slot[]): AsyncGenerator<Slot[] | undefined> {
  if (unknown.length > 0) {
    const split = splitHumps(slots, unknown);
    if (split.length > slots.length) yield split;
    yield await respell(store, slots, unknown);
    return;
  }
  const essential = slots.filter((slot) => !stopWords.has(slot.typed.toLowerCase()) || slot.chunk.exact);
  if (essential.length > 0 && essential.length < slots.length) yield essential;
  // A typo may happen to be a word, or the start of one.
  for (const slot of slots.length <= 6 ? slots : [])
    if (slot.typed.length > 3) yield await respell(store, slots, [slot]);
}

function hasPhrase(doc: Doc, phrase: string[]): boolean {
  const wanted = ` ${phrase.join(" ").toLowerCase()} `;
  return doc.texts.some((text) => ` ${chunks(text).flat().join(" ").toLowerCase()} `.includes(wanted));
}

/** Drops what has an excluded word or lacks a phrase. The index holds no positions, so phrases are checked in the text. */
async function exclude(store: Store, query: Query, scores: Scores, masks: Uint8Array[]): Promise<void> {
  const candidates = (also?: Scores): number[] =>
    [...scores.keys()].filter((id) => (also?.has(id) ?? true) && passes(masks, id));
  const drop = (ids: number[], test: (doc: Doc) => boolean): Promise<unknown> =>
    Promise.all(ids.map(async (id) => test(await store.doc(id)) && scores.delete(id)));
  for (const { chunk, phrase } of query.excluded) {
    const unwanted = (await match(store, slotsOf([chunk], false))).scores;
    if (phrase || chunk.words.length > 1) await drop(candidates(unwanted), (doc) => hasPhrase(doc, chunk.words));
    else for (const id of unwanted.keys()) scores.delete(id);
  }
  if (query.phrases.length > 0)
    await drop(candidates(), (doc) => !query.phrases.every((phrase) => hasPhrase(doc, phrase)));
}

/** The matching documents, best first. Newer ones have higher numbers, and so win ties. */
function ranking(scores: Scores, masks: Masks): number[] {
  const room = 2 ** 23;
  const all = [...masks.values()];
  const keys: number[] = [];
  scores.forEach((score, id) => passes(all, id) && keys.push(Math.round(score * 1000) * room + id));
  return Array.from(Float64Array.from(keys).sort().reverse(), (key) => key % room);
}

/** Rewards what the index cannot see: the query to the letter, and the repository in a pasted URL. */
function closenessTo({ text, ref }: Query): (doc: Doc) => number {
  const isName = text.includes(".") || humps(text).length > 0;
  const hasCapital = /[A-Z]/.test(text);
  const has = (wording: string, wanted: string): boolean => {
    for (let at = wording.indexOf(wanted); at >= 0; at = wording.indexOf(wanted, at + 1)) {
      if (!/[\w-]/.test(wording.charAt(at - 1) + wording.charAt(at + wanted.length))) return true;
    }
    return false;
  };
  return ({ project, refs, texts }) => {
    if (ref?.url) return ref.url.includes(`/${project.id}/`) ? refScore : 1;
    if (isName && refs.includes(text)) return 8;
    if (isName && refs.some((name) => name.endsWith(`/${text}`) || (hasCapital && name.endsWith(`.${text}`)))) return 4;
    if (!/[ A-Z_.-]/.test(text) || !texts.some((wording) => has(wording.toLowerCase(), text.toLowerCase()))) return 1;
    return hasCapital && texts.some((wording) => has(wording, text)) ? 1.6 : 1.4;
  };
}

/** The first final release that has a change, unless the query asks for another of its places. */
function bestPlace(doc: Doc, query: Query, words: string[]): Place {
  const versions = query.filters.filter(({ name, negated }) => name === "version" && !negated);
  const merit = ({ release, anchor, text }: Place): number => {
    const lower = doc.texts.length > 1 ? fold(text).toLowerCase() : "";
    return (
      8 * Number(release !== undefined && versions.some(({ value }) => inVersions(release, value))) +
      4 * Number(query.ref !== undefined && anchor.endsWith(`-${query.ref.number}`)) +
      2 * Number(words.every((word) => lower.includes(word.slice(0, Math.max(4, word.length - 3))))) +
      Number(!release?.prerelease)
    );
  };
  return doc.places
    .map((place) => ({ place, merit: merit(place) }))
    .reduce((best, next) => (next.merit > best.merit ? next : best)).place;
}

/** The releases that a query such as "1.27.3" or "go 1.23" names. */
function namedReleases(store: Store, query: Query): Release[] {
  const [, name = "", version] = /^(?:(.*?) ?)??(v?\d+\.\d\S*)$/i.exec(query.text) ?? [];
  if (!version || query.filters.some((filter) => filter.name !== "project" || filter.negated)) return [];
  const wanted = [name.toLowerCase(), ...query.filters.map(({ value }) => value)].filter(Boolean);
  const releases = [...store.projects.values()]
    .filter(
      (project) => wanted.length === 0 || wanted.includes(project.id) || wanted.includes(project.name.toLowerCase()),
    )
    .flatMap((project) =>
      [...project.releases.values()].filter((release) => versionKey(release.version) === versionKey(version)),
    );
  return releases.sort(
    (a, b) => Number(b.version.toLowerCase() === bare(version)) - Number(a.version.toLowerCase() === bare(version)),
  );
}

function releaseHit(release: Release): Hit {
  const place = { release, page: 0, anchor: "", url: release.url, text: `${release.project.name} ${release.version}` };
  return {
    project: release.project,
    kinds: ["release"],
    marks: [],
    refs: [],
    groups: [],
    authors: [],
    texts: [place.text],
    places: [place],
    place,
  };
}

/** The query with each typo replaced by the word that the best hit has. */
function correction(input: string, slots: Slot[], best: Doc | undefined): string | undefined {
  const typos = slots.filter(({ typed, words }) => words[0] !== typed.toLowerCase());
  if (typos.length === 0) return undefined;
  const text = fold(best?.texts.join(" ") ?? "").toLowerCase();
  let corrected = fold(input);
  for (const { typed, words } of typos) {
    const longestFirst = [...words].sort((a, b) => b.length - a.length);
    corrected = corrected.replace(/\p{L}+/gu, (own) =>
      own === typed ? (longestFirst.find((word) => text.includes(word)) ?? words[0] ?? own) : own,
    );
  }
  return corrected;
}

export function versionsOf(doc: Doc): string[] {
  return [...new Set(doc.places.flatMap(({ release }) => release?.version ?? []))];
}
