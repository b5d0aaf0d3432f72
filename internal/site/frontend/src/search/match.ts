// Scores documents against the words of a query. Every word must match.
import type { Chunk, Ref } from "./query";
import { type Store, eachPosting } from "./store";
import { humps, isUnspaced, oneEditFrom, stem } from "./tokens";

/** One word of a query. */
export interface Slot {
  typed: string;
  /** The word in lower case, or the words that it may be a typo of. */
  words: string[];
  chunk: Chunk;
  prefix: boolean;
}

type Variant = [postings: string, factor: number];

// What a match is worth beside the word as it was typed.
const inflected = 0.8;
const completed = 0.6;
const runTogether = 0.7;
// Added for each word of a name that was typed as one and stands as one. It outweighs any sum of ordinary scores.
const asTyped = 100;
const longestWindow = 12;
const asFlag = asTyped * longestWindow;

export function slotsOf(chunks: Chunk[], open: boolean): Slot[] {
  const slots = chunks
    .flatMap((chunk) => chunk.words.map((typed) => ({ typed, words: [typed.toLowerCase()], chunk, prefix: false })))
    .slice(0, 40);
  const last = slots.at(-1);
  if (last) last.prefix = open && (last.typed.length > 1 || last.chunk.words.length > 1);
  return slots;
}

/**
 * The postings of a word and its inflections. For words run together, `keep` is
 * the start that no inflection may change, and Go symbols' full names count too.
 */
async function variantsOf(store: Store, word: string, prefix: boolean, exact: boolean, keep = ""): Promise<Variant[]> {
  const root = stem(word);
  if (!prefix && (exact || root.length < 2 || !/^[a-z]{3,}$/.test(word))) {
    return [...(await store.get(word)), ...(keep ? await store.get(`${word}.`) : [])].map(([, postings]) => [
      postings,
      1,
    ]);
  }
  const start = root.length > 3 ? root.replace(/y$/, "") : root.replace(/(?<=..)y$/, "");
  const near = await store.scan(start, 4);
  // A short start can span more shards than are worth loading; the word itself must not be missed.
  const entries = start.length < 4 ? [...new Map([...near, ...(await store.scan(word, 2))])] : near;
  const variants: Variant[] = [];
  for (const [entry, postings] of entries) {
    const term = entry.endsWith(".") ? entry.slice(0, -1) : entry;
    if (term !== entry && !keep) continue;
    if (term === word) variants.push([postings, 1]);
    else if (
      term.length <= root.length + 5 &&
      term.startsWith(keep) &&
      (term.length <= root.length + 1 || /[sdgn]$/.test(term)) &&
      stem(term) === root
    )
      variants.push([postings, inflected]);
    else if (prefix && term.startsWith(word)) variants.push([postings, completed]);
  }
  return variants;
}

async function slotVariants(store: Store, slot: Slot): Promise<Variant[]> {
  const variants = await Promise.all(
    slot.words.map((word) => variantsOf(store, word, slot.prefix && word.length > 1, slot.chunk.exact)),
  );
  const refs = /^\d{3,}$/.test(slot.typed) && !slot.chunk.exact ? await store.scan(`#${slot.typed}:`) : [];
  return [...variants.flat(), ...refs.map(([, postings]): Variant => [postings, 1])];
}

interface Window {
  from: number;
  to: number;
  variants: Variant[];
  bonus: number;
}

/** Looks up each run of neighbouring words as one: "run as group" is also runAsGroup. */
async function windowsOf(store: Store, slots: Slot[]): Promise<Window[]> {
  const lookups: Promise<Window>[] = [];
  for (const [from, first] of slots.entries()) {
    let joined = "";
    for (const [offset, last] of slots.slice(from, from + longestWindow).entries()) {
      if (last.chunk.exact || isUnspaced.test(last.typed)) break;
      const start = joined + (last.words[0] ?? "").slice(0, 1);
      joined += last.words[0] ?? "";
      const together = first.chunk === last.chunk;
      const add = (variants: Promise<Variant[]>, bonus: number): number =>
        lookups.push(variants.then((found) => ({ from, to: from + offset, variants: found, bonus })));
      if (offset > 0) add(variantsOf(store, joined, last.prefix, false, start), together ? asTyped * offset : 0);
      if (!together || offset + 1 < first.chunk.words.length) continue;
      if (first.chunk.flag) add(flagVariants(store, `--${joined}`, last.prefix), asFlag);
      else if (first.chunk.hyphenated) add(flagVariants(store, `--${joined}`, false), asTyped / 2);
    }
  }
  return (await Promise.all(lookups)).filter((window) => window.variants.length > 0);
}

async function flagVariants(store: Store, flag: string, prefix: boolean): Promise<Variant[]> {
  const entries = await (prefix ? store.scan(flag, 2) : store.get(flag));
  return entries.map(([term, postings]) => [postings, term === flag ? 1 : completed / 2]);
}

/** Raises each document's value to its weight in the variants, and returns those documents. */
function raise(values: Float32Array, variants: Variant[]): number[] {
  const docs: number[] = [];
  for (const [postings, factor] of variants) {
    eachPosting(postings, (doc, weight) => {
      const known = values[doc] ?? 0;
      if (known === 0) docs.push(doc);
      if (weight * factor > known) values[doc] = weight * factor;
    });
  }
  return docs;
}

/** The score of each document that matches. */
export type Scores = Map<number, number>;

interface Match {
  scores: Scores;
  /** The words that no document has in any form. */
  unknown: Slot[];
}

/** All zeros between uses. No use of it waits for anything, so queries can share it. */
let weights = new Float32Array();

/** With no words, every document matches. */
export async function match(store: Store, slots: Slot[]): Promise<Match> {
  const [own, windows] = await Promise.all([
    Promise.all(slots.map((slot) => slotVariants(store, slot))),
    windowsOf(store, slots),
  ]);
  if (weights.length !== store.size) weights = new Float32Array(store.size);
  let docs = slots.length > 0 ? [] : Array.from(weights.keys());
  let sums: number[] = [];
  const unknown: Slot[] = [];
  const rarities = slots.map((slot, i) => {
    const covering = windows.filter((window) => window.from <= i && i <= window.to);
    // A flag that the notes name is not a bag of words: "--cert-dir" has no use for every note with "cert" and "dir".
    const whole = slot.chunk.flag && covering.some((window) => window.bonus === asFlag);
    const parts = covering.filter((window) => !whole || window.to - window.from + 1 >= slot.chunk.words.length);
    const found = raise(weights, [...(whole ? [] : (own[i] ?? [])), ...parts.flatMap((window) => window.variants)]);
    if (found.length === 0) unknown.push(slot);
    const rarity = Math.log(1 + (store.size - found.length + 0.5) / (found.length + 0.5));
    const [candidates, before] = [i === 0 ? found : docs, sums];
    [docs, sums] = [[], []];
    candidates.forEach((doc, j) => {
      const weight = weights[doc] ?? 0;
      if (weight === 0) return;
      docs.push(doc);
      sums.push((before[j] ?? 0) + weight * rarity);
    });
    for (const doc of found) weights[doc] = 0;
    return rarity;
  });
  const scores: Scores = new Map();
  docs.forEach((doc, j) => scores.set(doc, sums[j] ?? 1));
  for (const { from, to, variants, bonus } of windows) {
    const rarity = rarities.slice(from, to + 1).reduce((sum, value) => sum + value);
    const best = new Map<number, number>();
    for (const [postings, factor] of variants) {
      eachPosting(postings, (doc, weight) => {
        if (scores.has(doc))
          best.set(doc, Math.max(best.get(doc) ?? 0, factor * (bonus + runTogether * weight * rarity)));
      });
    }
    for (const [doc, extra] of best) scores.set(doc, (scores.get(doc) ?? 0) + extra);
  }
  return { scores, unknown };
}

/** Splits the camelCase words that the index does not have whole. */
export function splitHumps(slots: Slot[], unknown: Slot[]): Slot[] {
  return slots.flatMap((slot) => {
    const parts = unknown.includes(slot) && !slot.chunk.exact ? humps(slot.typed) : [];
    return parts.length === 0
      ? [slot]
      : parts.map((typed, i) => ({
          ...slot,
          typed,
          words: [typed.toLowerCase()],
          prefix: slot.prefix && i === parts.length - 1,
        }));
  });
}

/** Replaces each suspect with the words that are one typo away. Returns nothing if one has none. */
export async function respell(store: Store, slots: Slot[], suspects: Slot[]): Promise<Slot[] | undefined> {
  const respelled = await Promise.all(
    slots.map(async (slot) => {
      const word = slot.typed.toLowerCase();
      if (!suspects.includes(slot)) return slot;
      const eligible = /^\p{L}{3,}$/u.test(word) && !slot.chunk.exact && !isUnspaced.test(word);
      const lists = eligible
        ? await Promise.all([0, 1, -1].map((difference) => store.words(word.length + difference)))
        : [];
      const near = lists.flatMap((list) => oneEditFrom(word, list));
      near.sort((a, b) => Number(b.startsWith(word.charAt(0))) - Number(a.startsWith(word.charAt(0)))); // few typos are in the first letter
      return { ...slot, words: near.slice(0, 12), prefix: false };
    }),
  );
  return respelled.every((slot) => slot.words.length > 0) ? respelled : undefined;
}

export const refScore = 1e5;

/** Puts a ref's own note above everything, and the ids that it merely begins below. */
export async function addRef(store: Store, ref: Ref, open: boolean, scores: Scores): Promise<void> {
  // Longer numbers sort before the ref's own, and may fill more shards than are worth loading.
  const [longer, own] = await Promise.all([
    open && !ref.url ? store.scan(`#${ref.number}`, 3) : [],
    store.scan(`#${ref.number}:`),
  ]);
  const preferred = ref.prefixes.length > 0 ? ref.prefixes : ["pr", "issue"];
  for (const [term, postings] of [...longer, ...own]) {
    const [number, prefix = ""] = term.slice(1).split(":");
    if (ref.prefixes.length > 0 && !ref.prefixes.includes(prefix)) continue;
    const rank = preferred.includes(prefix) ? preferred.length - preferred.indexOf(prefix) : 0;
    eachPosting(postings, (doc) =>
      scores.set(
        doc,
        Math.max(scores.get(doc) ?? 0, number === ref.number ? refScore * (1 + rank) : 1 / term.length / 10),
      ),
    );
  }
}
