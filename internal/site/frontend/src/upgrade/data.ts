// The files that internal/site/upgrade writes.
import { load, remembering } from "../load";

export interface Release {
  version: string;
  url: string;
  line: string;
  /** An index into the catalog's releases, or -1. */
  parent: number;
  /** The indexes of further releases that it builds on. */
  merged?: number[];
  date?: string;
  prerelease?: boolean;
  /** Whether it is not out yet. */
  waiting?: boolean;
  /** The major version that it starts, if it does. */
  opens?: string;
  /** Whether it is dated after a higher release, and nothing else shows it to be a backport. */
  late?: boolean;
  /** The versions that the sources lack just below this one. */
  missing?: string[];
  /** Whether an upgrade that passes it by would hide a note of it on our guess alone. */
  aside?: boolean;
  file?: string;
}

export interface Catalog {
  id: string;
  name: string;
  groups: Record<string, string | undefined>;
  latest: string;
  /** Oldest first. */
  releases: Release[];
  hasRecords?: boolean;
  /** The advisories whose records give no versions. */
  unranged?: string[];
  programs?: string[];
  hasGates?: boolean;
  tables?: string;
  earlier?: string;
  timeline?: string;
}

export type Mention = [key: string, forms: number, stance?: number, due?: string, programs?: string[]];

export type Witness = [version: string, label: string, reason: string];

/** A note or a passage as its release's file has it. */
export interface StoredNote {
  id: string;
  page?: number;
  /** The lowest among the notes of a change stands for it. */
  rank: number;
  /** These two are left out where they are the id. */
  change?: string;
  refs?: string[];
  groups?: string[];
  labels?: string[];
  mentions?: Mention[];
  witnesses?: Witness[];
  replacedBy?: [version: string, change: string];
  /** The other names under which it may have been stored as done. */
  former?: string[];
  // These two are for a note on a branch.
  alsoIn?: string[];
  advisory?: boolean;
  // The rest is a passage's: a stretch of a release's prose.
  html?: string;
  kind?: string;
  title?: string;
  listed?: boolean;
  digest?: string;
}

export interface Note extends StoredNote {
  change: string;
  refs: string[];
  /** Its heading, as an analysis.Topic. The lower it is, the more pressing. */
  topic: number;
  blank: boolean;
  pageURL: string;
  url: string;
}

export const actionTopic = 0;
export const breakingTopic = 1;

export function asksForAction({ topic }: Note): boolean {
  return topic <= breakingTopic;
}

/** Adds what follows from the rest. A rank is made up as analysis.Rank has it. */
export function noteOf(stored: StoredNote, release: Release): Note {
  const ranksOfATopic = 4;
  const { id, rank, page = 0, change = id, refs = [id] } = stored;
  const pageURL = page === 0 ? release.url : `${release.url}page-${String(page + 1)}/`;
  const topic = Math.floor(rank / ranksOfATopic);
  return { ...stored, change, refs, topic, blank: rank % 2 === 1, pageURL, url: `${pageURL}#${id}` };
}

export type Move = [module: string, from: string, to: string];

export interface Guide {
  title: string;
  url: string;
  version: string;
}

export interface Content<T> {
  notes: T[];
  prose: T[];
  dependencies: Move[];
  guides?: Guide[];
}

/** A version's place among the catalog's releases: the first with its numbers, and the first that is not below it. */
export interface Moment {
  version: string;
  reached: number;
  passed: number;
}

export interface TableRow extends Moment {
  name: string;
  kind?: string;
  gate?: boolean;
  event: string;
  replacement?: string;
  default?: boolean;
  file: string;
  line: number;
  mentions: Mention[];
}

export interface Tables {
  hasAPIs: boolean;
  hasGates: boolean;
  /** Oldest first. */
  events: TableRow[];
  files: Record<string, string | undefined>;
  ends: { file: string; version: string; beyond: number }[];
}

export interface Announcement {
  change: string;
  release: number;
  refs?: string[];
  text: string;
  url: string;
  mentions: Mention[];
}

export interface Earlier {
  /** Newest first. */
  announcements: Announcement[];
  dues: Record<string, Moment | undefined>;
}

/** Gets one of a project's files by its hash. */
export type Loader = <T>(catalog: Catalog, file: string) => Promise<T>;

export const loadCatalog = remembering((project) => load<Catalog>(`${project}/releases.js`));

const loadAsset = remembering((path) => load<unknown>(`assets/upgrade/${path}.js`));

export const loadFile: Loader = <T>(catalog: Catalog, file: string) => loadAsset(`${catalog.id}/${file}`) as Promise<T>;

export async function loadTables(catalog: Catalog, loader: Loader): Promise<Tables> {
  const none = { hasAPIs: false, hasGates: false, events: [], files: {}, ends: [] };
  return catalog.tables ? loader<Tables>(catalog, catalog.tables) : none;
}

export async function loadEarlier(catalog: Catalog, loader: Loader): Promise<Earlier> {
  return catalog.earlier ? loader<Earlier>(catalog, catalog.earlier) : { announcements: [], dues: {} };
}
