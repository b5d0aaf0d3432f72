// What a changelog says of one vulnerability and one version.
import { compareTo, compareVersions, lineOf, numbersOf } from "../versions";

/** One line of an advisory's affected versions. Its ends are inclusive, may be whole lines, and are open if empty. */
export interface Span {
  from: string;
  to: string;
  /** Whether "to" itself is not affected. */
  before?: boolean;
}

/**
 * "affected": an advisory lists the version, and no fix outranks that. "later": no advisory lists it, but a fix
 * comes after it. "unknown": the changelog gives neither a fix nor a range. "clear": the version has the fix, or
 * is outside the range of one that has none.
 */
export type Exposure = "affected" | "later" | "unknown" | "clear";

function covers({ from, to, before }: Span, version: string): boolean {
  if (from !== "" && compareTo(version, from) < 0) return false;
  if (to === "") return true;
  return before ? compareVersions(version, to) < 0 : compareTo(version, to) <= 0;
}

export function exposure(version: string, spans: Span[], fixes: string[]): Exposure {
  const isLater = (fix: string): boolean => compareVersions(fix, version) > 0;
  const ownFix = fixes.find((fix) => lineOf(fix) === lineOf(version));
  // "Up to 1.31.4" takes in 1.30.9 too, so a fix in the version's own line outranks any range.
  if (ownFix !== undefined && !isLater(ownFix)) return "clear";
  const listing = spans.filter((span) => covers(span, version));
  if (fixes.some(isLater)) return listing.length > 0 ? "affected" : "later";
  // A line that began after the last fix has it, unless a range with an end of its own says otherwise.
  if (listing.some(({ to }) => to !== "" || fixes.length === 0)) return "affected";
  return fixes.length === 0 && spans.length === 0 ? "unknown" : "clear";
}

/** The fix that a version needs: the one in its own line, or else the first after it. */
export function nextFix(version: string, fixes: string[]): string | undefined {
  return fixes.filter((fix) => compareVersions(fix, version) > 0).sort(compareVersions)[0];
}

export function isVersion(text: string): boolean {
  return numbersOf(text).length > 0;
}
