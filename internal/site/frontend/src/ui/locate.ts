// Finds the note that a link names, after the changelog has changed. No record of earlier builds is needed: a link
// names a ref or the hash of a text, a copied one also quotes the text, and the index has every note's refs and text.
import { notesOf, placesOfRef, releasesOf } from "../search/lookup";
import type { Place, Release } from "../search/store";
import { decode, href, segments } from "../site";

/** The query parameter in which a link quotes its note. */
export const quoteParameter = "note";

const maxQuoteLength = 80;
/** The share of its pairs of letters that a note must have in common with a quote to be offered for it. */
const leastLikeness = 0.6;
/** A link whose release is unknown is looked for among this many of the newest notes. */
const maxNotesCompared = 5000;

export interface Found {
  /** Where to go. If the match is not sure, it keeps the link's own anchor, so that the page there can say so. */
  address: string;
  /** The anchor of the closest note, if the match is not sure. */
  closest?: string;
}

/** The start of a text, as words joined by hyphens. */
export function quote(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return Array.from(words.join("-")).slice(0, maxQuoteLength).join("");
}

/** An anchor less the count that tells the notes of one ref apart: "pr-12" for "pr-12-2". */
export function refOf(anchor: string): string {
  return anchor.replace(/^((?!cve)[a-z][a-z\d]*-\d+|cve-\d+-\d+|note-[\da-f]+)-\d+$/i, "$1");
}

/** The number of the PR or issue that an anchor names. */
export function numberOf(anchor: string): string | undefined {
  return /^(?:pr|issue)-(\d+)/.exec(anchor)?.[1];
}

export function isNamedByText(anchor: string): boolean {
  return anchor.startsWith("note-");
}

function pairsOf(text: string): Set<string> {
  return new Set(Array.from(text, (_, i) => text.slice(i, i + 2)));
}

/** Dice's coefficient, from 0 to 1. */
function likeness(a: string, b: string): number {
  const [ofA, ofB] = [pairsOf(a), pairsOf(b)];
  return (2 * [...ofA].filter((pair) => ofB.has(pair)).length) / (ofA.size + ofB.size);
}

/** The anchor that internal/core/route/anchor.go gives a note with this text and no ref. */
async function textAnchor(text: string): Promise<string> {
  const sum = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)));
  return `note-${Array.from(sum.slice(0, 5), (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** Whether a note has the text that an anchor was made from, but for a full stop. */
async function hasTextOf(place: Place, anchor: string): Promise<boolean> {
  if (place.anchor === anchor) return true;
  // Browsers only hash on secure pages. Elsewhere the link's quote is all there is.
  if (!isNamedByText(anchor) || !isSecureContext) return false;
  const words = place.text.replace(/\s+/g, " ").replace(/[.。]$/, "");
  const anchors = await Promise.all([words, `${words}.`, `${words}。`].map(textAnchor));
  return anchors.includes(anchor);
}

function sure({ url }: { url: string }): Found {
  return { address: href(url) };
}

/** Looks for a note by its text in some releases, in their order. */
async function byText(releases: Release[], anchor: string, quoted: string): Promise<Found | undefined> {
  const number = numberOf(anchor);
  let best: Place | undefined;
  let bestScore = leastLikeness;
  let compared = 0;
  for (const release of releases) {
    if (compared > maxNotesCompared) break;
    for (const { place } of await notesOf(release)) {
      compared++;
      if (await hasTextOf(place, anchor)) return sure(place);
      // A note that was named after the number in its sentence gives that name up when it gains an attribution.
      const citesIt = !quoted && number !== undefined && place.text.match(/#\d+/g)?.includes(`#${number}`);
      const score = citesIt ? 1 : likeness(quoted, quote(place.text));
      if (score > bestScore) [best, bestScore] = [place, score];
    }
  }
  if (!best) return undefined;
  return { address: href(best.url.replace(/#.*/, "")) + location.search + location.hash, closest: best.anchor };
}

/** Looks for a ref in some releases, in their order. A bare #15 is read as a PR until a link shows it is an issue. */
async function byRef(project: string, releases: Release[], ref: string): Promise<Found | undefined> {
  const number = numberOf(ref);
  for (const name of new Set(number ? [ref, `pr-${number}`, `issue-${number}`] : [ref])) {
    const places = await placesOfRef(project, name);
    const inOrder = releases.flatMap(({ url }) => places.filter(({ release }) => release?.url === url));
    const place = inOrder.find(({ anchor }) => anchor.toLowerCase() === name.toLowerCase()) ?? inOrder[0];
    if (place) return sure(place);
  }
  return undefined;
}

export function isUnreleasedPage(): boolean {
  return segments()[1]?.toLowerCase() === "unreleased";
}

/** Finds what the page's address names: in its release, if it is a release's page, and else anywhere in the project. */
export async function locate(project: string): Promise<Found | undefined> {
  const anchor = refOf(decode(location.hash.slice(1)));
  const quoted = new URLSearchParams(location.search).get(quoteParameter) ?? "";
  const [, segment] = segments();
  const oldestFirst = await releasesOf(project);
  const typed = anchor.replace(/^v|---?\d{4}-\d\d-\d\d$/g, "");
  const named = oldestFirst.find(({ version }) => [version, version.replaceAll(".", "")].includes(typed));
  if (named && !segment) return sure(named);

  // What was unreleased is in one of the newest releases. Otherwise a ref leads to the first release that has it.
  const own = oldestFirst.filter(({ url }) => url === `/${project}/${segment ?? ""}/` && !isUnreleasedPage());
  const releases = own.length > 0 ? own : oldestFirst;
  const newestFirst = [...releases].reverse();
  if (isNamedByText(anchor)) return byText(newestFirst, anchor, quoted);
  const found = await byRef(project, isUnreleasedPage() ? newestFirst : releases, anchor);
  const wasInRelease = own.length > 0 || isUnreleasedPage();
  return found ?? (wasInRelease && numberOf(anchor) ? byText(newestFirst, anchor, quoted) : undefined);
}

/** Leaves a page that only stands in for another. One that was Unreleased leads to wherever its note went. */
export async function forward(project: string, target: string): Promise<void> {
  // If the index cannot be loaded, the target page tries again and says so.
  const found = location.hash && isUnreleasedPage() ? await locate(project).catch(() => undefined) : undefined;
  location.replace(found?.address ?? target + location.search + location.hash);
}
