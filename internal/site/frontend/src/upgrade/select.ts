// The twin of analysis.Diff. Ancestry, ranks and witnesses were worked out by the build; this only picks from them.
import {
  type BranchNote,
  type Catalog,
  type Content,
  type Move,
  type Note,
  type Ranked,
  type Release,
  loadBranch,
  loadRelease,
} from "./data";

export interface Entry<T = Note> {
  note: T;
  release: Release;
  topic: number;
  /** The change's other notes in the same release. */
  more: T[];
}

export interface Upgrade {
  from: Release;
  to: Release;
  /** Oldest first. */
  releases: Release[];
  entries: Entry[];
  had: (Entry & { witness: [version: string, label: string, evidence: string] })[];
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
      if (!known || note.rank < known.note.rank)
        best.set(note.change, {
          note,
          release,
          topic: note.rank >> 2,
          more: beside ? [beside.note, ...beside.more] : [],
        });
      else beside?.more.push(note);
    }
  }
  return [...best.values()].sort((a, b) => a.topic - b.topic);
}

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

export async function selectUpgrade(catalog: Catalog, from: Release, to: Release): Promise<Upgrade> {
  const has = ancestry(catalog, from);
  const gets = ancestry(catalog, to);
  const releases = catalog.releases.filter(({ version }) => gets.has(version) && !has.has(version));
  const left = catalog.releases.filter(({ version }) => has.has(version) && !gets.has(version));
  const early: Release[] = [];
  for (let at: Release | undefined = from; at?.prerelease && releases.length > 0; at = catalog.releases[at.parent])
    early.unshift(at);
  const onBranch = async (release: Release): Promise<Loaded<BranchNote>> => {
    const file = catalog.branches[release.line];
    return {
      release,
      ...((file ? (await loadBranch(`${catalog.id}/${file}`))[release.version] : undefined) ?? nothing),
    };
  };
  const [gained, lost, tried] = await Promise.all([
    Promise.all(
      releases.map(async (release): Promise<Loaded<Note>> => ({
        release,
        ...(release.file ? await loadRelease(`${catalog.id}/${release.file}`) : nothing),
      })),
    ),
    Promise.all(left.map(onBranch)),
    Promise.all(early.map(onBranch)),
  ]);

  const upgrade: Upgrade = {
    from,
    to,
    releases,
    entries: [],
    had: [],
    lacks: [],
    moves: netMoves(gained, [...tried, ...lost]),
  };
  for (const entry of representatives(gained)) {
    const witness = entry.note.witnesses?.find(([version]) => has.has(version));
    if (witness) upgrade.had.push({ ...entry, witness });
    else upgrade.entries.push(entry);
  }
  const later = new Set(catalog.releases.slice(catalog.releases.indexOf(to) + 1).map(({ version }) => version));
  for (const entry of representatives(lost)) {
    const { versions, advisory } = entry.note;
    const arrives = versions.find((version) => later.has(version));
    if (!versions.some((version) => gets.has(version)) && (arrives ?? !advisory))
      upgrade.lacks.push({ ...entry, arrives });
  }
  return upgrade;
}
