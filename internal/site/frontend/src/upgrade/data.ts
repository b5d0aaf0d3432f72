// The files that internal/site/upgrade writes.
import { load, remembering } from "../load";
import { compareVersions, numbersOf, upstream, versionKey } from "../versions";

export interface Release {
  version: string;
  url: string;
  line: string;
  /** An index into the catalog's releases, or -1. */
  parent: number;
  prerelease?: boolean;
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
  branches: Record<string, string | undefined>;
  programs?: string[];
  hasGates?: boolean;
  tables?: string;
  earlier?: string;
  timeline?: string;
}

export type Mention = [key: string, forms: number, stance?: number, due?: string, programs?: string[]];

export interface Ranked {
  change: string;
  /** Its heading. The lower it is, the more pressing. */
  topic: number;
  /** The lowest among the notes of a change stands for it. */
  rank: number;
}

export type Witness = [version: string, label: string, reason: string];

export interface Note extends Ranked {
  refs?: string[];
  groups?: string[];
  kind: string;
  html: string;
  mentions?: Mention[];
  witnesses?: Witness[];
  replacedBy?: [version: string, change: string];
  /** The other names under which it may have been stored as done. */
  former?: string[];
  // The rest is a passage's: a stretch of a release's prose.
  title?: string;
  url?: string;
  listed?: boolean;
  digest?: string;
}

/** A note on a branch that the main line does not contain. */
export interface BranchNote extends Ranked {
  label: string;
  text: string;
  url: string;
  versions: string[];
  advisory?: boolean;
}

export type Move = [module: string, from: string, to: string];

export interface Content<T> {
  notes: T[];
  prose?: T[];
  dependencies: Move[];
}

/** A version's place among the catalog's releases: the first with its numbers, and the first that is not below it. */
export interface Moment {
  reached: number;
  passed: number;
}

export interface TableRow extends Moment {
  name: string;
  kind?: string;
  gate?: boolean;
  event: string;
  version: string;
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

/** The twin of analysis.FindRelease. */
export function findRelease(catalog: Catalog, typed: string): Release | undefined {
  const wanted = typed.trim().toLowerCase() === "latest" ? catalog.latest : typed.trim();
  const withKey = (key: string): Release | undefined =>
    catalog.releases.find(({ version }) => versionKey(version) === key);
  return withKey(versionKey(wanted)) ?? withKey(versionKey(upstream(wanted)));
}

/** The releases on either side of a version that does not exist. */
export function neighbours({ releases }: Catalog, typed: string): Release[] {
  const isLater = ({ version }: Release): boolean => compareVersions(version, upstream(typed.trim())) > 0;
  const above = numbersOf(typed).length > 0 ? releases.findIndex(isLater) : -1;
  return above < 0 ? releases.slice(-1) : releases.slice(Math.max(0, above - 1), above + 1);
}
