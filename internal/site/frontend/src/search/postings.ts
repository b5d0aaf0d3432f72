// Reads the two columns of a term shard. internal/site/search/postings.go and shards.go write them.

/** A term, and its documents as they are written. */
export type Entry = [term: string, postings: string];

const weights = [0.08, 0.12, 0.2, 0.35, 0.6, 0.9, 1.25, 1.7];
const base = 32;
const digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
const digitValues = new Uint8Array(128);
for (let i = 0; i < digits.length; i++) digitValues[digits.charCodeAt(i)] = i;

export function eachPosting(postings: string, visit: (doc: number, weight: number) => void): void {
  let doc = -1;
  let number = 0;
  let scale = 1;
  for (let i = 0; i < postings.length; i++) {
    const value = digitValues[postings.charCodeAt(i)] ?? 0;
    number += (value % base) * scale;
    scale *= base;
    const isLastDigit = value < base;
    if (isLastDigit) {
      doc += Math.floor(number / weights.length) + 1;
      visit(doc, weights[number % weights.length] ?? 0);
      number = 0;
      scale = 1;
    }
  }
}

/** The documents that have any of some terms, each once. */
export function docsOf(entries: Entry[]): Set<number> {
  const docs = new Set<number>();
  for (const [, postings] of entries) eachPosting(postings, (doc) => docs.add(doc));
  return docs;
}

/** Spells out a sorted list in which a capital tells how many letters an item shares with the one before. */
export function expand(list: string): string[] {
  let item = "";
  return (list.match(/[A-Z][^A-Z]*/g) ?? []).map((piece) => {
    const shared = piece.charCodeAt(0) - "A".charCodeAt(0);
    item = item.slice(0, shared) + piece.slice(1);
    return item;
  });
}
