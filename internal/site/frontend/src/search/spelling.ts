// Finds what a typo may have meant.
import type { Concept } from "./concepts";
import { stem } from "./english";
import type { Store } from "./store";
import { chunks, fold, isUnspaced } from "./tokens";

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

/** How a text writes a term, which may be a flag with its words run together. */
function asWritten(term: string, text: string): string | undefined {
  if (!term.startsWith("--")) return text.includes(stem(term).replace(/y$/, "")) ? term : undefined;
  const flags: string[] = text.match(/--[\p{L}\p{N}]+(?:[-_.][\p{L}\p{N}]+)*/gu) ?? [];
  return flags.find((flag) => `--${chunks(flag).flat().join("")}` === term);
}

export interface Correction {
  /** The query that was answered instead, after a typo. */
  corrected?: string;
  /** The common words that were looked for too, because a word of the query is a typo that some note has as well. */
  alsoFor: string[];
}

/** Says what became of a query's typos, going by the wordings of its best hit. */
export function correctionOf(input: string, concepts: Concept[], texts: string[]): Correction {
  const text = fold(texts.join(" ")).toLowerCase();
  const alsoFor: string[] = [];
  let corrected = fold(input);
  for (const { label, meant, forms } of concepts.filter((concept) => concept.meant.length > 0)) {
    if (forms.length > 0 && text.includes(label.toLowerCase())) {
      alsoFor.push(...meant);
      continue;
    }
    const longestFirst = [...meant].sort((a, b) => b.length - a.length);
    const written = longestFirst.map((term) => asWritten(term, text)).find(Boolean);
    const typos = label.startsWith("-") ? /--?[\p{L}\p{N}][-\p{L}\p{N}]*/gu : /\p{L}+/gu;
    if (written) corrected = corrected.replace(typos, (own) => (own === label ? written : own));
  }
  return { alsoFor, ...(corrected !== fold(input) && { corrected }) };
}
