// The words of a query, one by one.
import { lightWords, stem, stopWords } from "./english";
import { formsOf } from "./forms";
import type { Chunk, Query } from "./query";
import { wordsNear } from "./spelling";
import type { Store } from "./store";
import { humps } from "./tokens";

export interface Word {
  typed: string;
  lower: string;
  chunk: Chunk;
  /** Whether it may be unfinished. */
  open: boolean;
}

/** The rest of a longer query is not read. */
const mostWords = 80;
/** A query of up to this many words may be a name. A longer one is taken for a sentence. */
export const longestName = 4;

export function wordsOf(query: Query): Word[] {
  const all = query.chunks.flatMap((chunk) =>
    chunk.words.map((typed): Word => ({ typed, lower: typed.toLowerCase(), chunk, open: false })),
  );
  const last = all.filter(({ chunk }) => !chunk.symbolic).at(-1);
  if (last) last.open = query.open && (last.typed.length > 1 || last.chunk.words.length > 1);
  return all.slice(0, mostWords);
}

/** Equal for two words that ask for the same. */
export function keyOf({ lower, chunk }: Word): string {
  return chunk.exact ? `"${lower}` : stem(lower);
}

export function isStopWord({ lower, chunk }: Word): boolean {
  return stopWords.has(lower) && !chunk.exact && !chunk.dashes;
}

/** Whether a word is too slight to cost a result. */
export function isFiller({ lower, chunk }: Word): boolean {
  if (chunk.unquoted) return true;
  if (chunk.exact || chunk.dashes) return false;
  return chunk.symbolic ? lower.length === 1 : stopWords.has(lower) || lightWords.has(lower);
}

/** Splits the camelCase words that no note has whole, unless they are a typo of one that some note has. */
export async function splitUnknownNames(store: Store, words: Word[]): Promise<Word[]> {
  const split = async (word: Word): Promise<Word[]> => {
    const parts = word.chunk.exact || word.chunk.dashes ? [] : humps(word.typed);
    if (parts.length === 0) return [word];
    const { own } = await formsOf(store, word.lower, { open: word.open });
    if (own.length > 0) return [word];
    const near = words.length <= longestName ? await wordsNear(store, word.lower) : [];
    if (near.length > 0) return [word];
    const last = parts.length - 1;
    return parts.map((typed, i) => ({ ...word, typed, lower: typed.toLowerCase(), open: word.open && i === last }));
  };
  return (await Promise.all(words.map(split))).flat();
}
