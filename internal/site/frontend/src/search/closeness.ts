// Ranks the best hits again by what the index cannot see: the order of the words, their case, and the kind of hit.
import { stem, stopWords } from "./english";
import { type Query, isMessage } from "./query";
import type { Doc } from "./store";
import { chunks, humps } from "./tokens";

/** Two words are near if they are this many apart at most, and then have this merit beside neighbours. */
const nearWithin = 3;
const nearMerit = 0.4;
const nearnessFactor = 0.4;
/** A note's first words say what it is about, so it gains by how many of them the query has. */
const openingWords = 12;
const shortestOpening = 4;
const openingFactor = 0.3;
const proseFactor = 0.8;
/** How many characters of a wording are looked at. */
const longestRead = 2000;

/** Whether a text has some letters, and not only as part of a longer word. */
function hasWhole(text: string, wanted: string): boolean {
  for (let at = text.indexOf(wanted); at >= 0; at = text.indexOf(wanted, at + 1)) {
    if (!/[\w-]/.test(text.charAt(at - 1) + text.charAt(at + wanted.length))) return true;
  }
  return false;
}

/** Rewards the query to the letter, most of all as the name of a Go symbol. */
function likeness(text: string, { refs, texts }: Doc): number {
  const isName = text.includes(".") || humps(text).length > 0;
  const hasCapital = /[A-Z]/.test(text);
  const endsName = (name: string): boolean => name.endsWith(`/${text}`) || (hasCapital && name.endsWith(`.${text}`));
  if (isName && refs.includes(text)) return 8;
  if (isName && refs.some(endsName)) return 4;
  const isOnePlainWord = !/[ A-Z_.-]/.test(text);
  if (isOnePlainWord || !texts.some((wording) => hasWhole(wording.toLowerCase(), text.toLowerCase()))) return 1;
  return hasCapital && texts.some((wording) => hasWhole(wording, text)) ? 1.6 : 1.4;
}

/** A text's words, stemmed, with names taken apart and stop words left out. */
function stemsOf(text: string): string[] {
  const parts = chunks(text)
    .flat()
    .flatMap((word) => (humps(word).length > 0 ? humps(word) : word));
  return parts
    .map((part) => part.toLowerCase())
    .filter((word) => !stopWords.has(word))
    .map(stem);
}

/** The share of a query's pairs of neighbouring words that stand near each other in a text. */
function nearness(wanted: string[], words: string[]): number {
  const pairs = wanted.slice(1).map((second, i) => [wanted[i], second]);
  const merits = pairs.map(([first, second]) => {
    let merit = 0;
    for (const [at, word] of words.entries()) {
      if (word !== first) continue;
      if (words[at + 1] === second) return 1;
      if (words.slice(Math.max(0, at - nearWithin), at + nearWithin + 1).includes(second ?? "")) merit = nearMerit;
    }
    return merit;
  });
  return merits.reduce((sum, merit) => sum + merit, 0) / Math.max(1, pairs.length);
}

/** How many of some words stand one after the other in a text, at most. */
function longestRun(wanted: string[], text: string): number {
  const words = ` ${chunks(text).flat().join(" ").toLowerCase()} `;
  let longest = 0;
  for (const start of wanted.keys()) {
    const goesOn = (): boolean => words.includes(` ${wanted.slice(start, start + longest + 1).join(" ")} `);
    while (start + longest < wanted.length && goesOn()) longest++;
  }
  return longest;
}

/** Returns what a hit's score is multiplied by. */
export function closenessTo(query: Query): (doc: Doc) => number {
  const { text } = query;
  // A note that is about a pasted message has it word for word, but for the names that it quotes.
  const message = isMessage(query) ? chunks(text.toLowerCase()).flat() : [];
  const verbatim = (wording: string): number => (message.length > 0 ? longestRun(message, wording) ** 2 : 0);
  const wanted = stemsOf(text);
  const inQuery = new Set(wanted);
  const fit = (wording: string): number => {
    const words = stemsOf(wording.slice(0, longestRead));
    const opening = words.slice(0, openingWords);
    const asked = opening.filter((word) => inQuery.has(word)).length / Math.max(shortestOpening, opening.length);
    return 1 + nearnessFactor * nearness(wanted, words) + openingFactor * asked + verbatim(wording);
  };
  return (doc) => {
    const isProse = doc.kinds.length === 0;
    return likeness(text, doc) * Math.max(...doc.texts.map(fit)) * (isProse ? proseFactor : 1);
  };
}
