// Says what a query found, and how it was understood.
import { t } from "../labels";
import type { Results } from "../search/engine";
import type { Filter } from "../search/query";
import { written } from "../search/rewrite";

function quoted(words: string[]): string {
  return words.map((word) => t("search_quoted", { Text: word })).join(", ");
}

function found({ total, hasWhole, corrected }: Results): string {
  if (total === 0) return t("search_none");
  const results = t(hasWhole ? "search_count" : "search_count_partial", { Count: total });
  return corrected ? t("search_corrected", { Query: quoted([corrected.trim()]), Results: results }) : results;
}

/** Says that a filter names nothing, and for some filters how to write one that does. */
function fault(filter: Filter): string {
  const examples: Record<string, string | undefined> = {
    version: "version:1.25, version:1.25..1.27, version:>=1.25",
    kind: "kind:bug, kind:feature, kind:removal",
    is: "is:breaking, is:security",
    has: "has:kep, has:docs",
  };
  const values = { Filter: quoted([written({ ...filter, negated: false })]), Examples: examples[filter.name] ?? "" };
  return t(values.Examples ? "search_unknown_like" : "search_unknown", values);
}

export function summary(results: Results): string {
  const { alsoFor, excluded, unquoted, unknown } = results;
  const remarks = [
    alsoFor.length > 0 && t("search_also", { Words: quoted(alsoFor) }),
    excluded.length > 0 && t("search_excluded", { Words: quoted(excluded) }),
    unquoted.length > 0 && t("search_unquoted", { Words: quoted(unquoted) }),
    ...unknown.map(fault),
  ];
  return [found(results), ...remarks].filter(Boolean).join(" · ");
}

/** The index of the first hit that lacks some words, or -1. A line above it says so. */
export function firstPartial({ hits }: Results): number {
  return hits.findIndex(({ lacks }) => lacks.length > 0);
}
