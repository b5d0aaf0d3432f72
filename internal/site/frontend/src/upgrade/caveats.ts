// What an upgrade cannot vouch for, whatever the reader pastes. It is the twin of a part of caveats.go in analysis.
import type { Release } from "./data";
import type { Upgrade } from "./select";

export interface Caveat {
  reason: string;
  names: string[];
}

export function rangeCaveats({ catalog, from, to, gets, releases }: Upgrade): Caveat[] {
  const between = catalog.releases.slice(from.order + 1, Math.max(0, to.order));
  const isLate = ({ late, line, version, date = "" }: Release): boolean =>
    late === true && line !== to.line && gets.has(version) && to.date !== undefined && date > to.date;
  const versionsOf = (some: Release[]): string[] => some.map(({ version }) => version);
  const lists = {
    missing: releases.flatMap(({ missing = [] }) => missing),
    aside: versionsOf(between.filter(({ aside, version }) => aside && !gets.has(version))),
    late: versionsOf(catalog.releases.slice(Math.max(0, from.order)).filter(isLate)),
    unranged: catalog.unranged ?? [],
  };
  const caveats = Object.entries(lists).flatMap(([reason, names]) => (names.length > 0 ? { reason, names } : []));
  return catalog.hasRecords ? caveats : [...caveats, { reason: "no_records", names: [] }];
}
