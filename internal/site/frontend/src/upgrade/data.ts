// The files that internal/pages/upgrade.go writes.
import { load, remembering } from "../load";
import { compareTo, numbersOf, versionKey } from "../versions";

export interface Release {
  version: string;
  url: string;
  line: string;
  /** An index into the catalog's releases, or -1. */
  parent: number;
  prerelease?: boolean;
  gap?: string;
  file?: string;
}

export interface Catalog {
  id: string;
  name: string;
  topics: string[];
  groups: Record<string, string | undefined>;
  latest: string;
  /** Oldest first. */
  releases: Release[];
  branches: Record<string, string | undefined>;
}

export interface Ranked {
  change: string;
  /** Four times the index of its topic, and a little more for a worse wording. */
  rank: number;
}

export interface Note extends Ranked {
  refs?: string[];
  groups?: string[];
  kind: string;
  html: string;
  names?: string[];
  witnesses?: [version: string, label: string, evidence: string][];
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
  dependencies: Move[];
}

export const loadCatalog = remembering((project) => load<Catalog>(`${project}/releases.js`));
export const loadRelease = remembering((file) => load<Content<Note>>(`assets/upgrade/${file}.js`));
export const loadBranch = remembering((file) =>
  load<Record<string, Content<BranchNote> | undefined>>(`assets/upgrade/${file}.js`),
);

export function findRelease(catalog: Catalog, typed: string): Release | undefined {
  const key = versionKey(typed.toLowerCase() === "latest" ? catalog.latest : typed);
  return catalog.releases.find(({ version }) => versionKey(version) === key);
}

/** The releases on either side of a version that does not exist. */
export function neighbours({ releases }: Catalog, typed: string): Release[] {
  const bound = [...numbersOf(typed), 0, 0].slice(0, Math.max(3, numbersOf(typed).length)).join(".");
  const prerelease = /\d[-.]?[a-z]/i.test(typed);
  const later = ({ version, prerelease: early }: Release): boolean => {
    const order = compareTo(version, bound);
    return (
      order > 0 ||
      (order === 0 &&
        prerelease &&
        (!early || versionKey(version).localeCompare(versionKey(typed), "en", { numeric: true }) > 0))
    );
  };
  const above = numbersOf(typed).length > 0 ? releases.findIndex(later) : -1;
  return above < 0 ? releases.slice(-1) : releases.slice(Math.max(0, above - 1), above + 1);
}
