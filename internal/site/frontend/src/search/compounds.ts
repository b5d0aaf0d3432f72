// Finds the runs of a query's words that some notes write as one: "run as group" is also runAsGroup.
import { type Variant, formsOf, variants } from "./forms";
import type { Store } from "./store";
import { isUnspaced } from "./tokens";
import { type Word, isStopWord, longestName } from "./words";

export interface Run {
  words: Word[];
  forms: Variant[];
  /** How many of its words were typed as one, beyond the first. */
  joints: number;
}

const longestRun = 12;
/** What "--cert-dir" in a note is worth to a reader who typed "cert-dir". */
const asFlag = 1.5;

function standsAlone({ chunk, typed }: Word): boolean {
  return chunk.exact === true || chunk.symbolic === true || chunk.ref !== undefined || isUnspaced.test(typed);
}

async function lookUp(store: Store, words: Word[], first: Word, last: Word): Promise<Run> {
  const joined = words.map(({ lower }) => lower).join("");
  const joinedFrom = joined.slice(0, joined.length - last.lower.length + 1);
  const isOneChunk = first.chunk === last.chunk;
  const mayBeFlag = isOneChunk && first.chunk.hyphenated && words.length === first.chunk.words.length;
  const [{ own }, flag] = await Promise.all([
    formsOf(store, joined, { open: last.open, joinedFrom }),
    mayBeFlag ? store.get(`--${joined}`) : [],
  ]);
  return { words, forms: [...own, ...variants(flag, asFlag)], joints: isOneChunk ? words.length - 1 : 0 };
}

export async function runsOf(store: Store, words: Word[]): Promise<Run[]> {
  const lookups: Promise<Run>[] = [];
  for (const [from, first] of words.entries()) {
    // In a sentence, "the cache" is no name, and looking for one would load a shard for nothing.
    if (words.length > longestName && isStopWord(first) && first.chunk.words.length === 1) continue;
    for (const [offset, last] of words.slice(from, from + longestRun).entries()) {
      if (standsAlone(last)) break;
      if (offset > 0) lookups.push(lookUp(store, words.slice(from, from + offset + 1), first, last));
    }
  }
  return (await Promise.all(lookups)).filter(({ forms }) => forms.length > 0);
}
