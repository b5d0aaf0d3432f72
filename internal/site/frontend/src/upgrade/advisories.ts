// What a project's OSV records say of an upgrade's two ends. It is the twin of advisories.go in analysis.
import type { Release } from "./data";
import { type Exposures, type OSVRecord, type Verdict, verdictAt } from "./exposure";
import { locate } from "./locate";
import type { End, Upgrade } from "./select";

export interface Advisory {
  record: OSVRecord;
  status: "fixed" | "introduced" | "remains";
  fix: string | undefined;
}

function statusOf(from: Verdict, to: Verdict): Advisory["status"] | undefined {
  if (to.exposure === "affected") return from.exposure === "affected" ? "remains" : "introduced";
  return from.exposure === "affected" ? "fixed" : undefined;
}

export function advisoriesOf({ catalog, from, to }: Upgrade, { points, cves }: Exposures): Advisory[] {
  const pointOf = (end: End): number => {
    // What is not out yet fixes no advisory.
    let at: Release = end;
    while (at.waiting) at = catalog.releases[at.parent] ?? { ...at, waiting: false };
    return locate(points, at.version).index;
  };
  const [start, end] = [pointOf(from), pointOf(to)];
  return cves.flatMap(({ record, stretches }) => {
    const after = verdictAt(stretches, end);
    const status = statusOf(verdictAt(stretches, start), after);
    return record && status ? { record, status, fix: after.fix } : [];
  });
}
