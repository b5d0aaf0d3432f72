// From what was typed to the documents that match it, before any filter.
import { type Reading, corrected, read } from "./concepts";
import { entriesOf } from "./filters";
import { docsOfRef } from "./forms";
import { Matches, countOf } from "./match";
import { docsOf } from "./postings";
import { type Query, parseQuery } from "./query";
import type { Ref } from "./ref";
import { obeying } from "./select";
import { wordsNear } from "./spelling";
import type { Store } from "./store";
import { chunks } from "./tokens";
import { isFiller, longestName, wordsOf } from "./words";

/** A ref's own note scores at least this, which no sum of words reaches. */
export const refScore = 1e6;
const shardsForLongerRefs = 3;
/** A word that more documents have than this is not taken for a typo. */
const mostWithTypo = 5;
const shortestSuspect = 4;

/** Parses a query, asking the index which of its dashed words are flags. */
export async function parse(store: Store, input: string): Promise<Query> {
  const flags = new Set<string>();
  const lookUp = async (typed: string): Promise<void> => {
    const words = chunks(typed)[0] ?? [];
    const name = words.join("").toLowerCase();
    const terms = words.length > 1 ? [`-${name}`, `--${name}`] : [`-${name}`];
    const entries = await Promise.all(terms.map((term) => store.get(term)));
    if (entries.flat().length > 0) flags.add(typed);
  };
  await Promise.all(parseQuery(input).excluded.map(({ typed }) => lookUp(typed)));
  return parseQuery(input, (typed) => flags.has(typed));
}

/** Puts a ref's own note above everything, and the ids that it merely begins below. */
async function addRef(store: Store, ref: Ref, open: boolean, matches: Matches): Promise<void> {
  const mayGoOn = open && !ref.pasted && !ref.repository;
  const [named, longer] = await Promise.all([
    docsOfRef(store, ref),
    mayGoOn ? store.scan(`#${ref.number}`, shardsForLongerRefs) : [],
  ]);
  for (const entry of longer) {
    const [term] = entry;
    const [, prefix] = /^#[\d-]+:(.*)/.exec(term) ?? [];
    if (prefix === undefined || (ref.prefixes.length > 0 && !ref.prefixes.includes(prefix))) continue;
    for (const doc of docsOf([entry])) matches.admit(doc, 0.1 / term.length);
  }
  for (const [doc, sureness] of named) matches.admit(doc, refScore * sureness);
}

/** A typo may happen to be a word, or the start of one. If so, a short query has whole hits once that is corrected. */
async function withRareWordCorrected(store: Store, { concepts, compounds }: Reading): Promise<Matches | undefined> {
  const wanted = concepts.filter(({ need }) => need === "wanted");
  if (wanted.length > longestName) return undefined;
  const suspects = wanted.filter(
    ({ label, meant, forms }) =>
      label.length >= shortestSuspect && meant.length === 0 && countOf(forms) <= mostWithTypo,
  );
  for (const suspect of suspects) {
    const replacement = await corrected(store, suspect, await wordsNear(store, suspect.label.toLowerCase()));
    const replaced = concepts.map((concept) => (concept === suspect ? replacement : concept));
    const matches = new Matches(store.size, { concepts: replaced, compounds });
    if (matches.hasWhole()) return matches;
  }
  return undefined;
}

async function match(store: Store, query: Query): Promise<Matches> {
  const { ref, text, filters, excluded } = query;
  // An address is nothing but its ref: its words would find the same number in any repository.
  const isOnlyRef = ref !== undefined && (ref.pasted === true || ref.repository !== undefined);
  const reading = isOnlyRef ? { concepts: [], compounds: [] } : await read(store, query);
  const matches = new Matches(store.size, reading);
  if (text === "" && filters.length + excluded.length > 0) {
    for (let doc = 0; doc < store.size; doc++) matches.admit(doc, 1);
  }
  if (ref) await addRef(store, ref, query.open, matches);
  if (ref !== undefined || matches.hasWhole()) return matches;
  return (await withRareWordCorrected(store, reading)) ?? matches;
}

export interface Interpretation {
  query: Query;
  matches: Matches;
  /** The quoted texts that the hits lack, because no note has them with the other words. */
  unquoted: string[];
}

export async function interpret(store: Store, query: Query): Promise<Interpretation> {
  const matches = await match(store, query);
  const asTyped = { query, matches, unquoted: [] };
  if (query.instead.length > 0) {
    matches.spare(docsOf((await Promise.all(query.instead.map((filter) => entriesOf(store, filter)))).flat()));
    return asTyped;
  }
  const hasOtherWords = wordsOf(query).some((word) => !word.chunk.exact && !isFiller(word));
  if (!hasOtherWords || !query.chunks.some(({ exact }) => exact)) return asTyped;
  const found = await obeying(store, query, matches, matches.docs);
  if (found.some((doc) => matches.isWhole(doc))) return asTyped;
  // A pasted message quotes the reader's own names, and its other words are what a note would have.
  const loosened = query.chunks.map(({ exact, dashes, ...chunk }) =>
    exact ? { ...chunk, unquoted: true } : { ...chunk, ...(dashes && { dashes }) },
  );
  const loose = { ...query, phrases: [], chunks: loosened };
  const others = await match(store, loose);
  const isBetter = others.hasWhole() || !found.some((doc) => matches.hasMostWords(doc));
  return isBetter ? { query: loose, matches: others, unquoted: query.quoted } : asTyped;
}
