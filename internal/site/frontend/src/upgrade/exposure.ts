// How a version stands to each vulnerability. The build has judged every version, and this looks its verdicts up.
import { load, remembering } from "../load";

/** analysis.Exposure says what each means. */
export type Exposure = "affected" | "later" | "unknown" | "fixed" | "presumed" | "clear";

export interface Verdict {
  exposure: Exposure;
  /** The fix that the version has or needs. */
  fix?: string;
  /** A later release that names the vulnerability, although the version has a fix. */
  again?: string;
}

/** A verdict that holds from an index into the points up to the start of the next stretch. */
export type Stretch = Verdict & { start: number };

export interface OSVRecord {
  id: string;
  summary: string;
  severity: string;
  url: string;
  sources: string[];
}

export interface Exposures {
  project: string;
  /** Oldest first. A version between two has the verdicts of the lower one. */
  points: { version: string; prerelease?: boolean; skipped?: boolean }[];
  cves: { anchor: string; stretches: Stretch[]; record?: OSVRecord }[];
  /** The security fixes that name no advisory. */
  fixes: { urls: string[]; stretches: Stretch[] }[];
}

export const loadExposures = remembering((project) => load<Exposures>(`${project}/security/exposure.js`));

export function verdictAt(stretches: Stretch[], point: number): Verdict {
  return stretches.filter(({ start }) => start <= point).at(-1) ?? { exposure: "unknown" };
}
