// The twin of analysis.Diff. Ancestry, ranks and witnesses were worked out by the build; this only picks from them.
import { compareNumbers, lineOf, seriesOf } from "../versions";
import {
  type Catalog,
  type Content,
  type Guide,
  type Loader,
  type Moment,
  type Move,
  type Note,
  type Release,
  type StoredNote,
  type Witness,
  asksForAction,
  noteOf,
} from "./data";
import { type Location, locate } from "./locate";

export interface Entry {
  note: Note;
  release: Release;
  /** The change's other notes in the same release. */
  more: Note[];
  /** The notes of pre-releases that this one tells again. */
  replaced: Entry[];
  /** Whether a final release of the upgrade lists the change. */
  inFinal: boolean;
}

/** An end of an upgrade. For a version that the changelog skips it is an empty release, with the order of the one below. */
export type End = Release & { order: number; skipped: boolean };

export interface Upgrade {
  catalog: Catalog;
  from: End;
  to: End;
  /** The versions that each end of the upgrade contains. */
  has: Set<string>;
  gets: Set<string>;
  /** Oldest first. */
  releases: Release[];
  entries: Entry[];
  /** All the prose that may be shown, oldest first. */
  passages: Entry[];
  had: (Entry & { witness: Witness })[];
  lacks: (Entry & { arrives: string | undefined })[];
  moves: Move[];
  guides: Guide[];
}

export type Timing = "past" | "in-range" | "later";

type Loaded = Content<Note> & { release: Release };

export function locateEnd({ releases, latest }: Catalog, typed: string): Location {
  return locate(releases, typed.trim().toLowerCase() === "latest" ? latest : typed);
}

/** The twin of analysis.standIn, where the catalog lacks the version. */
export function endAt({ releases }: Catalog, { version, index, found }: Location): End {
  const [below, above] = [releases[index], releases[index + 1]];
  if (below && found) return { ...below, order: index, skipped: false };
  const line = lineOf(version);
  const parent = below && above && below.line !== line ? above.parent : index;
  const opens = seriesOf(releases[parent]?.version ?? "") === seriesOf(version) ? "" : seriesOf(version);
  return { version, url: "", line, parent, opens, order: index, skipped: true };
}

export function isReversed(from: End, to: End): boolean {
  if (from.order !== to.order) return from.order > to.order;
  return from.skipped && (!to.skipped || compareNumbers(from.version, to.version) > 0);
}

/** An end that the changelog skips has no order of its own, so its numbers tell whether it has reached a version. */
export function timingOf({ from, to }: Upgrade, { version, reached, passed }: Moment): Timing {
  const hasReached = (end: End, order: number): boolean =>
    end.order >= order || (end.skipped && end.order + 1 === order && compareNumbers(end.version, version) >= 0);
  if (hasReached(from, passed)) return "past";
  return !hasReached(to, reached) || from.version === to.version ? "later" : "in-range";
}

function ancestry({ releases }: Catalog, end: Release): Set<string> {
  const reached = new Set([end]);
  for (const { parent, merged = [] } of reached) {
    for (const next of [parent, ...merged].flatMap((index) => releases[index] ?? [])) reached.add(next);
  }
  return new Set([...reached].map(({ version }) => version));
}

function entryOf(note: Note, release: Release): Entry {
  return { note, release, more: [], replaced: [], inFinal: !release.prerelease };
}

/** One note for each change: by topic, then oldest first. */
function representatives(contents: Loaded[]): Entry[] {
  const best = new Map<string, Entry>();
  for (const { release, notes } of contents) {
    for (const note of notes) {
      const known = best.get(note.change);
      const beside = known?.release === release ? known : undefined;
      const inFinal = !release.prerelease || known?.inFinal === true;
      if (known && note.rank >= known.note.rank) {
        beside?.more.push(note);
        known.inFinal = inFinal;
        continue;
      }
      best.set(note.change, { ...entryOf(note, release), more: beside ? [beside.note, ...beside.more] : [], inFinal });
    }
  }
  return [...best.values()].sort((a, b) => a.note.topic - b.note.topic);
}

/** Moves each note of a pre-release under the final release's note that replaces it, if that is listed. */
function withReplacedFolded(entries: Entry[], gets: Set<string>): Entry[] {
  const byChange = new Map(entries.map((entry) => [entry.note.change, entry]));
  const kept: Entry[] = [];
  for (const entry of entries) {
    const [version = "", change = ""] = entry.note.replacedBy ?? [];
    const later = gets.has(version) ? byChange.get(change) : undefined;
    (later?.replaced ?? kept).push(entry);
  }
  return kept;
}

/** What the starting release did on its own branch, or as a pre-release, moves the starting point. */
function netMoves(gained: Loaded[], own: Loaded[]): Move[] {
  const moves = new Map<string, Move>();
  for (const [module, from, to] of gained.flatMap(({ dependencies }) => dependencies))
    moves.set(module, [module, moves.get(module)?.[1] ?? from, to]);
  for (const { release, dependencies } of own) {
    for (const [module, from, to] of dependencies) {
      const known = moves.get(module);
      if (known ?? !release.prerelease) moves.set(module, [module, to, known?.[2] ?? from]);
    }
  }
  return [...moves.values()].filter(([, from, to]) => from !== to).sort(([a], [b]) => (a < b ? -1 : 1));
}

function lacksOf(catalog: Catalog, to: End, gets: Set<string>, lost: Loaded[]): Upgrade["lacks"] {
  const later = new Set(catalog.releases.slice(to.order + 1).map(({ version }) => version));
  const telling = lost.map((content) => ({ ...content, notes: content.notes.filter(({ blank }) => !blank) }));
  return representatives(telling).flatMap((entry) => {
    const { alsoIn = [], advisory } = entry.note;
    const arrives = alsoIn.find((version) => later.has(version));
    // A line that began after a fix never repeats its advisory.
    const isMoot = arrives === undefined && advisory === true;
    return isMoot || alsoIn.some((version) => gets.has(version)) ? [] : [{ ...entry, arrives }];
  });
}

function guidesOf(gained: Loaded[]): Guide[] {
  const all = gained.flatMap(({ guides = [] }) => guides);
  return all.filter((guide) => all.find(({ url }) => url === guide.url) === guide);
}

/** The major versions that an upgrade enters with no word of what they break. It is the twin of majors.go. */
export function silentMajors({ from, to, releases }: Upgrade, listed: Entry[]): string[] {
  const told = listed.filter(({ note }) => asksForAction(note)).map(({ release }) => release.opens);
  const entered = new Set([...releases, to].map(({ opens = "" }) => opens));
  return [...entered].filter((major) => major !== "" && major !== seriesOf(from.version) && !told.includes(major));
}

export async function selectUpgrade(catalog: Catalog, from: End, to: End, loader: Loader): Promise<Upgrade> {
  const has = ancestry(catalog, from);
  const gets = ancestry(catalog, to);
  const releases = catalog.releases.filter(({ version }) => gets.has(version) && !has.has(version));
  const left = catalog.releases.filter(({ version }) => has.has(version) && !gets.has(version));
  const early: Release[] = [];
  for (let at: Release | undefined = from; at?.prerelease && releases.length > 0; at = catalog.releases[at.parent])
    early.unshift(at);

  const contentOf = async (release: Release): Promise<Loaded> => {
    const nothing = { notes: [], prose: [], dependencies: [] };
    const content = release.file ? await loader<Content<StoredNote>>(catalog, release.file) : nothing;
    const complete = (stored: StoredNote): Note => noteOf(stored, release);
    return { ...content, release, notes: content.notes.map(complete), prose: content.prose.map(complete) };
  };
  const loadAll = (some: Release[]): Promise<Loaded[]> => Promise.all(some.map(contentOf));
  const [gained, lost, tried] = await Promise.all([loadAll(releases), loadAll(left), loadAll(early)]);

  const entries: Entry[] = [];
  const had: Upgrade["had"] = [];
  for (const entry of representatives(gained)) {
    const witness = entry.note.witnesses?.find(([version]) => has.has(version));
    if (witness) had.push({ ...entry, witness });
    else entries.push(entry);
  }
  return {
    catalog,
    from,
    to,
    has,
    gets,
    releases,
    entries: withReplacedFolded(entries, gets),
    passages: gained.flatMap(({ release, prose }) => prose.map((note) => entryOf(note, release))),
    had,
    lacks: lacksOf(catalog, to, gets, lost),
    moves: netMoves(gained, [...tried, ...lost]),
    guides: guidesOf(gained),
  };
}
