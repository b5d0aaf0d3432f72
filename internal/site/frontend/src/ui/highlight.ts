// Marks a query's words in a text, and cuts that down to the stretch that has most of them.
import { stem } from "../search/english";
import { fold, humps, isUnspaced } from "../search/tokens";
import { type Child, el } from "../site";

type Span = [from: number, to: number];

function spansOf(text: string, words: string[]): Span[] {
  const stems = new Set(words.map(stem));
  const pairs = words.filter((word) => isUnspaced.test(word));
  const matches = (part: string): boolean => {
    const word = fold(part).toLowerCase();
    return (
      stems.has(stem(word)) ||
      words.some(
        (wanted) => (wanted.length > 2 && word.startsWith(wanted)) || pairs.some((pair) => pair.includes(word)),
      )
    );
  };
  const spans: Span[] = [];
  for (const found of text.matchAll(/\d+(?:\.\d+)+|[A-Za-z\d\u00c0-\u052f]+(?!\.\d)|\p{sc=Hangul}+|\p{L}/gu)) {
    // A word of the query may also be one hump of a longer word.
    const parts = matches(found[0]) ? [found[0]] : humps(found[0]);
    let start = found.index;
    for (const part of parts) {
      if (matches(part)) spans.push([start, start + part.length]);
      start += part.length;
    }
  }
  for (const run of words.filter((word) => !/[\p{L}\p{N}]/u.test(word))) {
    const at = text.indexOf(run);
    const overlaps = spans.some(([from, to]) => from < at + run.length && at < to);
    if (at >= 0 && !overlaps) spans.push([at, at + run.length]);
  }
  return spans.sort(([a], [b]) => a - b);
}

/** Words that stand within so many characters are read together. */
const glance = 60;
const longestTitle = 120;

/** The offset of the first of the marks that have the most different words within a glance. */
function focusOf(text: string, spans: Span[]): number {
  const variety = spans.map(([start], i) => {
    const near = spans.slice(i, i + glance).filter(([from]) => from < start + glance);
    return new Set(near.map((span) => stem(text.slice(...span).toLowerCase()))).size;
  });
  return spans[variety.indexOf(variety.reduce((a, b) => Math.max(a, b), 0))]?.[0] ?? 0;
}

/** The stretch around an offset that has no more than so many characters and lines. */
function stretchAround(text: string, focus: number, longest: number, mostLines: number): Span {
  const breaks = [...text.matchAll(/\n/g)].map(({ index }) => index);
  const above = breaks.filter((at) => at < focus);
  const isFarIn = focus > longest * 0.7 && text.length > longest;
  const byLength = isFarIn ? Math.max(text.lastIndexOf(" ", focus - longest / 4) + 1, focus - longest / 2) : 0;
  const start = Math.max(byLength, above.length >= mostLines ? (above.at(-2) ?? 0) + 1 : 0);
  const lastBreak = breaks.filter((at) => at >= start)[mostLines - 1] ?? Infinity;
  return [start, Math.min(text.length, start + longest, lastBreak)];
}

function marked(text: string, spans: Span[], [start, end]: Span): Child[] {
  const children: Child[] = [];
  let done = start;
  for (const [from, to] of spans.filter(([from, to]) => from >= start && to <= end)) {
    children.push(text.slice(done, from), el("mark", {}, text.slice(from, to)));
    done = to;
  }
  return [...children, text.slice(done, end)];
}

/** A short first line is the text's title, and is kept above a stretch from further in. */
export function highlighted(text: string, words: string[], longest: number, mostLines = 6): Child[] {
  const spans = spansOf(text, words);
  const [start, end] = stretchAround(text, focusOf(text, spans), longest, mostLines);
  const titleEnd = text.indexOf("\n") + 1;
  const title = titleEnd <= Math.min(start, longestTitle) ? marked(text, spans, [0, titleEnd]) : [];
  return [...title, start > 0 && "… ", ...marked(text, spans, [start, end]), end < text.length && "…"];
}
