// Finds a typed version in a list that the build has put in order.
import { bare, compareNumbers, numbersOf, suffixOf, upstream, versionKey } from "../versions";

interface Known {
  version: string;
  prerelease?: boolean;
}

export interface Location {
  version: string;
  /** The index of the version or, if the list lacks it, of the one just below. That is -1 below them all. */
  index: number;
  found: boolean;
  /** Whether it has a sure place. One above the whole list has none, as it is more likely a slip. */
  placed: boolean;
}

/** Matches 2.3-1, whose suffix is no distribution's in a project that numbers its releases so. */
const revision = /^[^-]*-\d/;

function indexOf(known: Known[], typed: string): number {
  const asWritten = known.findIndex(({ version }) => bare(version) === bare(typed));
  const key = versionKey(typed);
  return asWritten >= 0 ? asWritten : known.findIndex(({ version }) => versionKey(version) === key);
}

/** Equal for suffixes that differ only in how far they have counted: rc.1 and rc.2, or a and c. */
function countOf(version: string): string {
  return suffixOf(version)
    .replace(/\d+/g, "0")
    .replace(/^z?[a-z]$/, "a");
}

/** The index just below a version that shares its numbers with others, if their suffixes tell. */
function belowAmong(known: Known[], peers: Known[], typed: string): number | undefined {
  const isPlain = suffixOf(typed) === "";
  const kin = isPlain ? peers : peers.filter(({ version }) => countOf(version) === countOf(typed));
  const isLower = ({ version, prerelease }: Known): boolean =>
    isPlain ? prerelease === true : suffixOf(version).localeCompare(suffixOf(typed), "en", { numeric: true }) < 0;
  const lower = kin.filter(isLower).at(-1);
  if (lower) return known.indexOf(lower);
  return kin[0] && known.indexOf(kin[0]) - 1;
}

/** The index just below a version. A project may have counted anew, so the neighbour in its major version decides. */
function belowByNumbers(known: Known[], numbered: Known[], typed: string): number {
  const rising = [...numbered].sort((a, b) => compareNumbers(a.version, b.version));
  const lower = rising.filter(({ version }) => compareNumbers(version, typed) < 0).at(-1);
  const higher = rising.find(({ version }) => compareNumbers(version, typed) > 0);
  const distance = ({ version }: Known): number => Math.abs((numbersOf(version)[0] ?? 0) - (numbersOf(typed)[0] ?? 0));
  if (higher && (!lower || distance(higher) < distance(lower))) return known.indexOf(higher) - 1;
  return lower ? known.indexOf(lower) : -1;
}

/** The twin of analysis.lookUp, but that it knows no order of suffixes beyond the list's own. */
export function locate(known: Known[], text: string): Location {
  const typed = text.trim();
  const isOwnSuffix = revision.test(typed) && known.some(({ version }) => revision.test(version));
  const wanted = isOwnSuffix ? typed : upstream(typed);
  for (const spelling of [typed, wanted]) {
    const index = indexOf(known, spelling);
    const own = known[index];
    if (own) return { version: own.version, index, found: true, placed: true };
  }
  const version = bare(wanted);
  const isVersion = /^\d[\w.!:+~-]*$/.test(version) && !/\.(?:x|\.|$)/.test(version);
  if (!isVersion) return { version: typed, index: known.length - 1, found: false, placed: false };
  const numbered = known.filter((other) => numbersOf(other.version).length > 0);
  const peers = numbered.filter((other) => compareNumbers(other.version, version) === 0);
  const sure = peers.length > 0 ? belowAmong(known, peers, version) : belowByNumbers(known, numbered, version);
  const index = sure ?? belowByNumbers(known, numbered, version);
  const hasHigher = known.slice(index + 1).some((other) => numbered.includes(other));
  return { version, index, found: false, placed: sure !== undefined && hasHigher };
}

/** The versions on either side of one that a list lacks. */
export function neighbours<T>(known: T[], { index }: Location): T[] {
  return known.slice(Math.max(0, index), index + 2);
}
