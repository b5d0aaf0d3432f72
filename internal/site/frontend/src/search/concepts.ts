// Turns the words of a query into concepts: the things that a hit either has or lacks.
import { runsOf } from "./compounds";
import { stem, stopWords, synonymsOf } from "./english";
import { isCalled } from "./filters";
import { type Variant, docsOfRef, flagForms, formsOf, variants } from "./forms";
import { withoutParticle } from "./korean";
import type { Entry } from "./postings";
import type { Chunk, Query } from "./query";
import { flagsNear, wordsNear } from "./spelling";
import type { Store } from "./store";
import { humps } from "./tokens";
import { type Word, isFiller, isStopWord, keyOf, longestName, splitUnknownNames, wordsOf } from "./words";

/** No hit may lack a strict concept, and a whole hit lacks no wanted one. An optional one only adds to the score. */
export type Need = "strict" | "wanted" | "optional";

export interface Concept {
  /** As it was typed. */
  label: string;
  need: Need;
  /** The lower-case words to highlight. */
  words: string[];
  /** A document with one of these has the concept. */
  forms: Variant[];
  /** So does one with these, which are other words: those that a typo may have meant. */
  corrections: Variant[];
  /** The terms of the corrections. */
  meant: string[];
  /** These add to the score of a document that lacks the concept. The words of each list are about as rare. */
  hints: Variant[][];
  /** If it is a ref, how surely each document is what it names. */
  named?: Map<number, number>;
  /** If it is a project's name, that project's documents. They have it, though their texts seldom say so. */
  members?: Entry[] | undefined;
  /** What it is worth beside another word that is as rare. */
  share: number;
}

/** Neighbouring concepts that some notes write as one word. */
export interface Compound {
  concepts: Concept[];
  forms: Variant[];
  /** How many of its words were typed as one, beyond the first. */
  joints: number;
}

export interface Reading {
  concepts: Concept[];
  compounds: Compound[];
}

/** A document's concepts are the bits of one 32-bit number. */
const mostConcepts = 31;

/** A shorter word that no note has is mostly just that, and one edit from some other word by chance. */
const shortestTypoInSentence = 5;

/** What each sort of concept is worth beside a plain word. */
const shares = { flag: 2, ref: 1.5, filler: 0.5, partOfName: 0.3 };
/** What other spellings are worth beside the one that was typed. */
const factors = { synonym: 0.4, flagWithOtherDashes: 0.7, flagWithoutDashes: 0.3 };

function blank(label: string, need: Need, words: string[]): Concept {
  return { label, need, words, forms: [], corrections: [], meant: [], hints: [], share: 1 };
}

async function ownForms(store: Store, words: string[]): Promise<Variant[]> {
  const forms = await Promise.all(words.map((word) => formsOf(store, word)));
  return forms.flatMap(({ own }) => own);
}

/** Returns a concept that some other words satisfy too. */
export async function corrected(store: Store, concept: Concept, meant: string[]): Promise<Concept> {
  return { ...concept, meant, corrections: await ownForms(store, meant) };
}

async function projectMembers(store: Store, word: string): Promise<Entry[] | undefined> {
  const named = [...store.projects.values()].find((project) => isCalled(project, word));
  return named && store.get(`:project:${named.id}`);
}

async function wordConcept(store: Store, word: Word, need: Need, isAlone: boolean): Promise<Concept> {
  const { typed, lower, chunk, open } = word;
  const concept = blank(typed, need, [...new Set([lower, withoutParticle(lower)])]);
  if (chunk.symbolic) {
    const forms = variants(await store.get(`!${lower}`));
    const isPunctuation = forms.length === 0 && !isAlone && !chunk.exact;
    return { ...concept, forms, need: isPunctuation ? "optional" : need };
  }
  if (chunk.exact) return { ...concept, forms: (await formsOf(store, lower, { exact: true })).own };
  const ref = chunk.ref ?? (/^\d{3,}$/.test(lower) ? { number: lower, prefixes: [] } : undefined);
  if (ref) {
    const forms = ref.repository ? [] : (await formsOf(store, lower, { open })).own;
    return { ...concept, forms, named: await docsOfRef(store, ref), share: chunk.ref ? shares.ref : 1 };
  }
  const [{ own, related, meant }, synonyms, members] = await Promise.all([
    formsOf(store, lower, { open: open && lower.length > 1 }),
    isAlone || need === "optional" ? [] : ownForms(store, synonymsOf(lower)),
    isAlone ? undefined : projectMembers(store, lower),
  ]);
  const hints = [related, synonyms.map(({ postings, factor }) => ({ postings, factor: factor * factors.synonym }))];
  const share = need === "optional" ? shares.filler : 1;
  return corrected(store, { ...concept, forms: own, hints, members, share }, meant);
}

/** A flag that the notes name is not a bag of words: "--cert-dir" has no use for every note with "cert" and "dir". */
async function flagConcept(store: Store, chunk: Chunk, open: boolean): Promise<Concept | undefined> {
  const { dashes, words, exact } = chunk;
  if (!dashes) return undefined;
  const lower = words.map((word) => word.toLowerCase());
  const name = lower.join("");
  const concept = { ...blank(dashes + words.join("-"), exact ? "strict" : "wanted", lower), share: shares.flag };
  // The letter of "-o" says nothing without its dash, and little with it.
  if (name.length === 1) return { ...concept, share: 1, forms: variants(await store.get(dashes + name)) };
  const [asTyped, otherDashes, undashed] = await Promise.all([
    flagForms(store, dashes + name, open),
    store.get((dashes === "-" ? "--" : "-") + name),
    words.length > 1 ? store.get(name) : [],
  ]);
  const forms = [...asTyped, ...variants(otherDashes, factors.flagWithOtherDashes)];
  if (forms.length > 0) return { ...concept, forms: [...forms, ...variants(undashed, factors.flagWithoutDashes)] };
  const meant = exact || undashed.length > 0 ? [] : await flagsNear(store, `--${name}`);
  const corrections = variants((await Promise.all(meant.map((flag) => store.get(flag)))).flat());
  return meant.length > 0 ? { ...concept, meant, corrections } : undefined;
}

/** A note may spell out what the query writes as one name. */
function partConcepts(store: Store, words: Word[]): Promise<Concept[]> {
  const typed = new Set(words.map(keyOf));
  const parts = words.flatMap((word) => (word.chunk.exact ? [] : humps(word.typed))).map((part) => part.toLowerCase());
  const partConcept = async (part: string): Promise<Concept> => ({
    ...blank(part, "optional", []),
    forms: await ownForms(store, [part]),
    share: shares.partOfName,
  });
  const wanted = [...new Set(parts)].filter((part) => !stopWords.has(part) && !typed.has(stem(part)));
  return Promise.all(wanted.slice(0, mostConcepts).map(partConcept));
}

/** The words to look up, each once, with how much a hit needs it. Filler is wanted only if there is nothing else. */
function needsOf(words: Word[], hasFlags: boolean): { word: Word; need: Need }[] {
  const hasSubstance = hasFlags || !words.every(isFiller);
  const hasOnlyStopWords = !hasFlags && words.every(isStopWord);
  const distinct = new Map<string, { word: Word; need: Need }>();
  for (const word of words) {
    const isOptional = isStopWord(word) ? !hasOnlyStopWords : isFiller(word) && hasSubstance;
    const isSkipped = isOptional && isStopWord(word) && !word.open;
    const need = word.chunk.exact ? "strict" : isOptional ? "optional" : "wanted";
    if (!isSkipped && (word.open || !distinct.has(keyOf(word)))) distinct.set(keyOf(word), { word, need });
  }
  // If there are too many words, those of phrases must stay.
  return [...distinct.values()].sort((a, b) => Number(b.need === "strict") - Number(a.need === "strict"));
}

export async function read(store: Store, query: Query): Promise<Reading> {
  const typed = wordsOf(query);
  const isAlone = typed.length === 1;
  const chunks = [...new Set(typed.map(({ chunk }) => chunk))];
  const openChunk = typed.find(({ open }) => open)?.chunk;
  const byChunk = await Promise.all(chunks.map((chunk) => flagConcept(store, chunk, chunk === openChunk)));
  const flags = byChunk.filter((flag) => flag !== undefined).slice(0, mostConcepts);
  const outsideFlags = typed.filter(({ chunk }) => !byChunk[chunks.indexOf(chunk)]);
  const words = await splitUnknownNames(store, outsideFlags);

  const finding = runsOf(store, words);
  const entryOf = async ({ word, need }: { word: Word; need: Need }): Promise<[string, Concept]> => {
    const [concept, runs] = await Promise.all([wordConcept(store, word, need, isAlone), finding]);
    const isInName = runs.some((run) => run.words.includes(word));
    const isUnknown = concept.forms.length === 0 && !concept.members && !concept.named && !isInName;
    const mayBeTypo = words.length <= longestName || word.lower.length >= shortestTypoInSentence;
    const near = isUnknown && mayBeTypo && need === "wanted" ? await wordsNear(store, word.lower) : [];
    return [keyOf(word), near.length > 0 ? await corrected(store, concept, near) : concept];
  };
  const needs = needsOf(words, flags.length > 0).slice(0, mostConcepts - flags.length);
  const [entries, runs, parts] = await Promise.all([
    Promise.all(needs.map(entryOf)),
    finding,
    isAlone ? [] : partConcepts(store, words),
  ]);
  const byKey = new Map(entries);
  const compounds = runs.map(({ words: own, forms, joints }) => ({
    concepts: [...new Set(own.flatMap((word) => byKey.get(keyOf(word)) ?? []))],
    forms,
    joints,
  }));
  return { concepts: [...flags, ...byKey.values(), ...parts].slice(0, mostConcepts), compounds };
}
