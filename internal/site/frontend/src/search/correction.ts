// Says what became of a query's typos.
import type { Concept } from "./concepts";
import { stem } from "./english";
import { chunks, fold } from "./tokens";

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

/** Goes by the wordings of the best hit. */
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
