// Scores every document against the concepts of a query. Filters play no part here, so that no filter changes what
// the words mean.
import type { Compound, Concept, Need, Reading } from "./concepts";
import type { Variant } from "./forms";
import { eachPosting } from "./postings";

/** Above 1, a rare word counts for more against several common ones than it does in BM25. */
const rarityPower = 1.2;
/** A ref counts like a word that stands in a short note. */
const ownRefWeight = 1.25;
const sparedScore = 0.01;
const correctionFactor = 0.7;
/** What it adds to be in the project that the query names: about as much as a fairly common word. */
const memberScore = 4;
// A compound adds a share of what its words are worth, and a bonus for each joint that was typed too.
const compoundFactor = 0.15;
const jointBonus = 0.5;
// If the compound is the whole query, the bonus outweighs any sum of words.
const wholeNameFactor = 0.7;
const wholeNameBonus = 100;

/** The weight of each document in the best of some variants. */
class Weights {
  readonly docs: number[] = [];
  private readonly values: Float32Array;

  constructor(size: number) {
    this.values = new Float32Array(size);
  }

  raise(doc: number, weight: number): void {
    const known = this.of(doc);
    if (known === 0) this.docs.push(doc);
    if (weight > known) this.values[doc] = weight;
  }

  raiseAll(variants: Variant[], scale = 1): void {
    for (const { postings, factor } of variants) {
      eachPosting(postings, (doc, weight) => {
        this.raise(doc, weight * factor * scale);
      });
    }
  }

  of(doc: number): number {
    return this.values[doc] ?? 0;
  }

  clear(): void {
    for (const doc of this.docs) this.values[doc] = 0;
    this.docs.length = 0;
  }
}

export class Matches {
  /** The documents that have a concept or a hint of one, and all the strict ones. */
  docs: number[] = [];
  readonly scores: Float32Array;
  /** The documents that a filter has let in instead of the words. */
  readonly spared = new Set<number>();
  /** How rare each concept is. */
  private readonly rarities = new Map<Concept, number>();
  /** For each document, a bit for each concept that it has. */
  private readonly bits: Int32Array;
  private readonly needed: number;

  constructor(
    private readonly size: number,
    readonly reading: Reading,
  ) {
    this.scores = new Float32Array(size);
    this.bits = new Int32Array(size);
    this.needed = this.bitsOf("strict") | this.bitsOf("wanted");
    const weights = new Weights(size);
    for (const [index, concept] of reading.concepts.entries()) this.addConcept(concept, 1 << index, weights);
    for (const compound of reading.compounds) this.addCompound(compound, weights);
    const strict = this.bitsOf("strict");
    this.docs = this.docs.filter((doc) => ((this.bits[doc] ?? 0) & strict) === strict);
    for (const doc of this.docs) if (!this.isWhole(doc)) this.scores[doc] = this.scoreOf(doc) * this.coverage(doc);
  }

  scoreOf(doc: number): number {
    return this.scores[doc] ?? 0;
  }

  /** Whether a document has all the words. */
  isWhole(doc: number): boolean {
    return ((this.bits[doc] ?? 0) & this.needed) === this.needed;
  }

  hasWhole(): boolean {
    return this.docs.some((doc) => this.isWhole(doc));
  }

  /** Whether a document has any word but filler. */
  hasAny(doc: number): boolean {
    return ((this.bits[doc] ?? 0) & this.needed) !== 0;
  }

  /** Whether a document has at least half of the words outside quotes. */
  hasMostWords(doc: number): boolean {
    const wanted = this.bitsOf("wanted");
    return 2 * countBits((this.bits[doc] ?? 0) & wanted) >= countBits(wanted);
  }

  has(doc: number, concept: Concept): boolean {
    return ((this.bits[doc] ?? 0) & (1 << this.reading.concepts.indexOf(concept))) !== 0;
  }

  /** Makes a whole hit of a document, whatever words it has. */
  admit(doc: number, score: number): void {
    this.add(doc, Math.max(0, score - this.scoreOf(doc)), -1);
  }

  /** Lets documents in without the words, below those that have them. Then no hit has only some of the words. */
  spare(docs: Set<number>): void {
    this.docs = [...new Set([...this.docs.filter((doc) => this.isWhole(doc)), ...docs])];
    for (const doc of docs) {
      if (!this.isWhole(doc)) this.scores[doc] = sparedScore;
      this.bits[doc] = -1;
      this.spared.add(doc);
    }
  }

  private add(doc: number, score: number, bits: number): void {
    if (this.scoreOf(doc) === 0) this.docs.push(doc);
    this.scores[doc] = this.scoreOf(doc) + score;
    this.bits[doc] = (this.bits[doc] ?? 0) | bits;
  }

  private bitsOf(need: Need): number {
    return this.reading.concepts.reduce((bits, concept, i) => (concept.need === need ? bits | (1 << i) : bits), 0);
  }

  /** BM25's inverse document frequency. */
  private rarity(count: number): number {
    return Math.log(1 + (this.size - count + 0.5) / (count + 0.5)) ** rarityPower;
  }

  private addConcept(concept: Concept, bit: number, weights: Weights): void {
    const { forms, corrections, hints, named, members, share } = concept;
    const compounds = this.reading.compounds.filter(({ concepts }) => concepts.includes(concept));
    weights.raiseAll([...forms, ...compounds.flatMap((compound) => compound.forms)]);
    for (const [doc, sureness] of named ?? []) weights.raise(doc, Math.min(sureness, 1) * ownRefWeight);
    const rarity = this.rarity(weights.docs.length);
    // Another word is never worth more than the one that was typed, however rare it is.
    const raiseOthers = (others: Variant[], factor: number): number => {
      const otherRarity = Math.min(rarity, this.rarity(countOf(others)));
      weights.raiseAll(others, (factor * otherRarity) / rarity);
      return otherRarity;
    };
    const correctedRarity = raiseOthers(corrections, correctionFactor);
    this.rarities.set(concept, corrections.length > 0 ? correctedRarity : rarity);
    for (const [, postings] of members ?? []) {
      eachPosting(postings, (doc) => {
        weights.raise(doc, memberScore / rarity);
      });
    }
    const having = weights.docs.length;
    for (const hint of hints) raiseOthers(hint, 1);
    for (const [i, doc] of weights.docs.entries())
      this.add(doc, weights.of(doc) * rarity * share, i < having ? bit : 0);
    weights.clear();
  }

  private addCompound({ concepts, forms, joints }: Compound, weights: Weights): void {
    const rarity = concepts.reduce((sum, concept) => sum + (this.rarities.get(concept) ?? 0), 0);
    const isAllOfQuery = this.reading.concepts.every(
      (concept) => concepts.includes(concept) || concept.words.length === 0,
    );
    const bonus = joints * (isAllOfQuery ? wholeNameBonus : jointBonus);
    for (const { postings, factor } of forms) {
      eachPosting(postings, (doc, weight) => {
        weights.raise(doc, factor * (bonus + (isAllOfQuery ? wholeNameFactor : compoundFactor) * weight * rarity));
      });
    }
    for (const doc of weights.docs) this.add(doc, weights.of(doc), 0);
    weights.clear();
  }

  /** What is left of a score for the words that a document lacks. */
  private coverage(doc: number): number {
    const bits = (this.bits[doc] ?? 0) & this.needed;
    return Math.sqrt((countBits(bits) + 1) / (countBits(this.needed) + 1));
  }
}

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest >>>= 1) count += rest & 1;
  return count;
}

/** How many postings some variants have. */
export function countOf(variants: Variant[]): number {
  let count = 0;
  for (const { postings } of variants) eachPosting(postings, () => count++);
  return count;
}
