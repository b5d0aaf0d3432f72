// Finds what a typo may have meant.
import type { Store } from "./store";
import { isUnspaced } from "./tokens";

const mostCorrections = 6;

/** Whether one insertion, deletion, substitution or swap of neighbours turns a into b. */
export function oneEditApart(a: string, b: string): boolean {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  if (a.length > b.length) return a.slice(i + 1) === b.slice(i);
  if (a.length < b.length) return a.slice(i) === b.slice(i + 1);
  const swapped = a[i] === b[i + 1] && a[i + 1] === b[i] && a.slice(i + 2) === b.slice(i + 2);
  return i < a.length && (swapped || a.slice(i + 1) === b.slice(i + 1));
}

/** The words of the notes that are one edit from a word. */
export async function wordsNear(store: Store, word: string): Promise<string[]> {
  if (!/^\p{L}{3,}$/u.test(word) || isUnspaced.test(word)) return [];
  const lists = await Promise.all([0, 1, -1].map((difference) => store.words(word.length + difference)));
  const near = lists.flat().filter((other) => oneEditApart(word, other));
  // Few typos are in the first letter.
  const startsAlike = (other: string): number => Number(other.startsWith(word.charAt(0)));
  return near.sort((a, b) => startsAlike(b) - startsAlike(a)).slice(0, mostCorrections);
}

/** The flags of the notes that are one edit from a flag. Both are terms, such as "--certdir". */
export async function flagsNear(store: Store, flag: string): Promise<string[]> {
  if (flag.length < "--abcd".length) return [];
  for (const start of [flag.slice(0, "--a".length), "--"]) {
    const near = (await store.scan(start)).filter(([term]) => oneEditApart(flag, term));
    if (near.length > 0) return near.slice(0, mostCorrections).map(([term]) => term);
  }
  return [];
}
