// Decides which of the matching documents are hits. The results and the facets' counts both come from here.
import { formsOf } from "./forms";
import type { Matches } from "./match";
import { eachPosting } from "./postings";
import type { Exclusion, Query } from "./query";
import type { Doc, Store } from "./store";
import { chunks } from "./tokens";

/** With fewer whole hits than this, those that lack some words follow. */
const fewHits = 10;
/** Whole hits may have served the reader, so below them only the first few partial ones may be under this share. */
const leastShareOfBest = 0.7;
const weakBelowWhole = 2;

export interface Selection {
  whole: number[];
  partial: number[];
  /** The number of whole hits, unless there are none. */
  total: number;
}

/** Partial hits are left out if the query has an answer already, such as the release that it names. */
export function select(matches: Matches, docs: number[], isAnswered: boolean): Selection {
  const whole = docs.filter((doc) => matches.isWhole(doc));
  if (isAnswered || whole.length >= fewHits) return { whole, partial: [], total: whole.length };
  const near = docs.filter((doc) => !matches.isWhole(doc) && matches.hasAny(doc));
  if (whole.length === 0) return { whole, partial: near, total: near.length };
  const score = (doc: number): number => matches.scoreOf(doc);
  const best = whole.reduce((most, doc) => Math.max(most, score(doc)), 0);
  near.sort((a, b) => score(b) - score(a) || b - a);
  const partial = near.filter((doc, i) => i < weakBelowWhole || score(doc) >= leastShareOfBest * best);
  return { whole, partial, total: whole.length };
}

function hasPhrase(doc: Doc, phrase: string[]): boolean {
  const wanted = ` ${phrase.join(" ").toLowerCase()} `;
  return doc.texts.some((text) => ` ${chunks(text).flat().join(" ").toLowerCase()} `.includes(wanted));
}

/** Those of some documents that have every word of an exclusion. */
async function withWords(store: Store, { words, quoted }: Exclusion, docs: number[]): Promise<number[]> {
  const forms = await Promise.all(words.map((word) => formsOf(store, word.toLowerCase(), { exact: quoted })));
  return forms.reduce((left, { own }) => {
    const having = new Set<number>();
    for (const { postings } of own) eachPosting(postings, (doc) => having.add(doc));
    return left.filter((doc) => having.has(doc));
  }, docs);
}

/** Drops what has an excluded word or lacks a phrase. The index has no positions, so the text must tell. */
export async function obeying(store: Store, query: Query, matches: Matches, docs: number[]): Promise<number[]> {
  const where = async (ids: number[], test: (doc: Doc) => boolean): Promise<number[]> => {
    const passed = (await store.docs(ids)).map(test);
    return ids.filter((_, i) => passed[i]);
  };
  let left = docs;
  for (const exclusion of query.excluded) {
    const { words, quoted } = exclusion;
    const suspects = await withWords(store, exclusion, left);
    const needsText = quoted || words.length > 1;
    const unwanted = new Set(needsText ? await where(suspects, (doc) => hasPhrase(doc, words)) : suspects);
    left = left.filter((doc) => !unwanted.has(doc));
  }
  if (query.phrases.length === 0) return left;
  const checked = left.filter((doc) => !matches.spared.has(doc));
  const spared = left.filter((doc) => matches.spared.has(doc));
  return [...spared, ...(await where(checked, (doc) => query.phrases.every((phrase) => hasPhrase(doc, phrase))))];
}
