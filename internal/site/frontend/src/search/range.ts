// Reads the value of a version filter: a release, a line, or a range of either.
import { bare, compareTo, numbersOf, versionKey } from "../versions";
import type { Project, Release } from "./doc";

/** One end of a range. */
export interface Bound {
  sign: string;
  version: string;
}

/** The ways to write a range, each with the signs of the bounds that its groups are. */
const rangeForms: [RegExp, string[]][] = [
  [/^(.*?) ?\.{2,3} ?(.*)$/, [">=", "<="]],
  [/^(v?\d+\.\d.*?) ?(?:[-–—]| to ) ?(v?\d+\.\d.*)$/, [">=", "<="]],
  [/^(v?\d+) ?[-–—] ?(v?\d+)$/, [">=", "<="]],
  [/^(.+)\+$/, [">="]],
];

/** The ends of a range, or none if the value is no range. */
export function boundsOf(value: string): Bound[] {
  const compared = [...value.matchAll(/([<>]=?) ?([^\s<>=]+)/g)];
  if (compared.length > 0) return compared.map(([, sign = "", version = ""]) => ({ sign, version }));
  for (const [pattern, signs] of rangeForms) {
    const ends = pattern.exec(value)?.slice(1);
    if (ends) return ends.flatMap((version, i) => (version ? [{ sign: signs[i] ?? "", version }] : []));
  }
  return [];
}

/** The releases that are a version, or are in a line. */
function named(releases: Release[], value: string): Release[] {
  const isLine = /^\d+(?:\.\d+)?(?:\.[x*]?)?$/.test(bare(value));
  const key = versionKey(value.replace(/^=+/, ""));
  return releases.filter(({ version }) =>
    isLine ? numbersOf(version).length > 0 && compareTo(version, value) === 0 : versionKey(version) === key,
  );
}

/** Says on which side of a bound a release lies, or 0 if in it. The project's own order counts, if it has the bound. */
function sideOf(releases: Release[], { version }: Bound): (release: Release) => number {
  const own = named(releases, version);
  const [first, last] = [own[0], own.at(-1)];
  if (first && last) return ({ order }) => (order < first.order ? -1 : Number(order > last.order));
  return (release) => (numbersOf(version).length > 0 ? compareTo(release.version, version) : NaN);
}

function holds(sign: string, side: number): boolean {
  return side === 0 ? sign.endsWith("=") : sign.startsWith(">") ? side > 0 : side < 0;
}

/** The releases of a project that a filter's value gives. */
export function releasesIn(project: Project, value: string): Release[] {
  const releases = [...project.releases.values()];
  // A release's own name may look like a range, as Debian's 1.0-1.1 does.
  const exact = value.includes("..") || value.endsWith("+") || /[<>]/.test(value) ? [] : named(releases, value);
  const bounds = boundsOf(value);
  if (exact.length > 0 || bounds.length === 0) return exact;
  const sides = bounds.map((bound) => sideOf(releases, bound));
  const within = (signs: string[]): Release[] =>
    releases.filter(
      (release) => /^\d/.test(release.version) && sides.every((side, i) => holds(signs[i] ?? "", side(release))),
    );
  const signs = bounds.map(({ sign }) => sign);
  const inOrder = within(signs);
  // "1.27..1.25" is the same range from its other end.
  return inOrder.length > 0 || /[<>]/.test(value) ? inOrder : within(signs.reverse());
}
