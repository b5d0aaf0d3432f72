// Shows a search hit.
import type { Hit } from "../search/engine";
import type { Doc } from "../search/store";
import { fold, humps, isUnspaced, stem } from "../search/tokens";
import { type Child, el, href, separated } from "../site";

/** The text with the query's words marked, cut down to the stretch around the first of them. */
export function highlighted(text: string, words: string[], longest: number): Child[] {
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
  const spans: [number, number][] = [];
  for (const found of text.matchAll(/\d+(?:\.\d+)+|[A-Za-z\d\u00c0-\u052f]+(?!\.\d)|\p{L}/gu)) {
    // A word of the query may also be one hump of a longer word.
    const parts = matches(found[0]) ? [found[0]] : humps(found[0]);
    let start = found.index;
    for (const part of parts) {
      if (matches(part)) spans.push([start, start + part.length]);
      start += part.length;
    }
  }
  const first = spans[0]?.[0] ?? 0;
  let done =
    first > longest * 0.7 && text.length > longest
      ? Math.max(text.lastIndexOf(" ", first - longest / 4) + 1, first - longest / 2)
      : 0;
  const end = Math.min(text.length, done + longest);
  const children: Child[] = [done > 0 && "… "];
  for (const [from, to] of spans.filter(([, stop]) => stop <= end)) {
    children.push(text.slice(done, from), el("mark", {}, text.slice(from, to)));
    done = to;
  }
  return [...children, text.slice(done, end), end < text.length && "…"];
}

export function refLabel(ref: string): string {
  return /^[a-z]+-[\d-]+$/.test(ref) ? ref.replace(/^(?:pr|issue)-/, "#").toUpperCase() : ref;
}

export function tags(doc: Doc): Child[] {
  return doc.marks.flatMap((mark) => [
    el("b", { class: `tag ${mark === "security" ? mark : "action"}` }, mark.replace("-", " ")),
    " ",
  ]);
}

export function fact(...children: Child[]): Child[] {
  return children.some(Boolean) ? [el("span", {}, ...children), " "] : [];
}

/** Links to every release that has a change, newest first. */
export function versionLinks(doc: Doc): Child[] {
  const firsts = doc.places.filter(({ release }, i) => release && release !== doc.places[i - 1]?.release).reverse();
  return separated(firsts.map(({ release, url }) => el("a", { href: href(url) }, release?.version)));
}

export function details(doc: Doc): Child[] {
  return [
    ...fact(doc.refs.map(refLabel).join(", ")),
    ...fact(doc.authors.map((author) => `@${author}`).join(", ")),
    ...fact(doc.groups.slice(0, 4).join(", "), doc.groups.length > 4 && ` +${String(doc.groups.length - 4)}`),
  ];
}

export function resultItem(hit: Hit, words: string[]): HTMLElement {
  const [kind = "text"] = hit.kinds;
  return el(
    "li",
    { class: "note", "data-result": "", "data-refs": hit.refs.join(" "), "data-kind": kind },
    el(
      "a",
      { class: "text", href: href(hit.place.url) },
      ...highlighted(hit.place.text || hit.refs.join(" "), words, 320),
    ),
    el(
      "p",
      { class: "meta" },
      ...tags(hit),
      kind !== "other" && el("span", { class: "kind" }, kind),
      " ",
      ...fact(`${hit.project.name} `, ...versionLinks(hit)),
      ...details(hit),
    ),
  );
}
