// The twin of analysis.Diff. Ancestry, ranks and witnesses were worked out by the build; this only picks from them.
import type { BranchNote, Catalog, Content, Loader, Move, Note, Ranked, Release, Witness } from "./data";

export interface Entry<T = Note> {
  note: T;
  release: Release;
  /** The change's other notes in the same release. */
  more: T[];
  /** The notes of pre-releases that this one tells again. */
  replaced: Entry<T>[];
}

export interface Upgrade {
  catalog: Catalog;
  from: Release;
  to: Release;
  /** The versions that each end of the upgrade contains. */
  has: Set<string>;
  gets: Set<string>;
  /** Oldest first. */
  releases: Release[];
  entries: Entry[];
  /** All the prose that may be shown, oldest first. */
  passages: Entry[];
  had: (Entry & { witness: Witness })[];
  lacks: (Entry<BranchNote> & { arrives: string | undefined })[];
  moves: Move[];
}

type Loaded<T> = Content<T> & { release: Release };

const nothing = { notes: [], dependencies: [] };

function ancestry({ releases }: Catalog, release: Release): Set<string> {
  const versions = new Set<string>();
  for (let at: Release | undefined = release; at; at = releases[at.parent]) versions.add(at.version);
  return versions;
}

/** One note for each change: by topic, then oldest first. */
function representatives<T extends Ranked>(contents: Loaded<T>[]): Entry<T>[] {
  const best = new Map<string, Entry<T>>();
  for (const { release, notes } of contents) {
    for (const note of notes) {
      const known = best.get(note.change);
      const beside = known?.release === release ? known : undefined;
      if (known && note.rank >= known.note.rank) {
        beside?.more.push(note);
        continue;
      }
      best.set(note.change, { note, release, more: beside ? [beside.note, ...beside.more] : [], replaced: [] });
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
function netMoves(gained: Loaded<unknown>[], own: Loaded<unknown>[]): Move[] {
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

function lacksOf(catalog: Catalog, to: Release, gets: Set<string>, lost: Loaded<BranchNote>[]): Upgrade["lacks"] {
  const later = new Set(catalog.releases.slice(catalog.releases.indexOf(to) + 1).map(({ version }) => version));
  return representatives(lost).flatMap((entry) => {
    const { versions, advisory } = entry.note;
    const arrives = versions.find((version) => later.has(version));
    // A line that began after a fix never repeats its advisory.
    const isMoot = arrives === undefined && advisory === true;
    return isMoot || versions.some((version) => gets.has(version)) ? [] : [{ ...entry, arrives }];
  });
}

export async function selectUpgrade(catalog: Catalog, from: Release, to: Release, loader: Loader): Promise<Upgrade> {
  const has = ancestry(catalog, from);
  const gets = ancestry(catalog, to);
  const releases = catalog.releases.filter(({ version }) => gets.has(version) && !has.has(version));
  const left = catalog.releases.filter(({ version }) => has.has(version) && !gets.has(version));
  const early: Release[] = [];
  for (let at: Release | undefined = from; at?.prerelease && releases.length > 0; at = catalog.releases[at.parent])
    early.unshift(at);

  const inFull = async (release: Release): Promise<Loaded<Note>> => {
    const content = release.file ? await loader<Content<Note>>(catalog, release.file) : nothing;
    return { release, ...content };
  };
  const onBranch = async (release: Release): Promise<Loaded<BranchNote>> => {
    const file = catalog.branches[release.line];
    const line = file ? await loader<Partial<Record<string, Content<BranchNote>>>>(catalog, file) : {};
    return { release, ...(line[release.version] ?? nothing) };
  };
  const [gained, lost, tried] = await Promise.all([
    Promise.all(releases.map(inFull)),
    Promise.all(left.map(onBranch)),
    Promise.all(early.map(onBranch)),
  ]);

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
    passages: gained.flatMap(({ release, prose = [] }) =>
      prose.map((note) => ({ note, release, more: [], replaced: [] })),
    ),
    had,
    lacks: lacksOf(catalog, to, gets, lost),
    moves: netMoves(gained, [...tried, ...lost]),
  };
}
