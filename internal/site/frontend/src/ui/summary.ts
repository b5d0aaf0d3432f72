// Says what a query found, and how it was understood.
import { t } from "../labels";
import type { Results } from "../search/engine";

function quoted(words: string[]): string {
  return words.map((word) => t("search_quoted", { Text: word })).join(", ");
}

function found({ total, hasWhole, corrected }: Results): string {
  if (total === 0) return t("search_none");
  const results = t(hasWhole ? "search_count" : "search_count_partial", { Count: total });
  return corrected ? t("search_corrected", { Query: quoted([corrected.trim()]), Results: results }) : results;
}

export function summary(results: Results): string {
  const { alsoFor, excluded, unquoted } = results;
  const remarks = [
    alsoFor.length > 0 && t("search_also", { Words: quoted(alsoFor) }),
    excluded.length > 0 && t("search_excluded", { Words: quoted(excluded) }),
    unquoted && t("search_unquoted"),
  ];
  return [found(results), ...remarks].filter(Boolean).join(" · ");
}

/** The index of the first hit that lacks some words, or -1. A line above it says so. */
export function firstPartial({ hits }: Results): number {
  return hits.findIndex(({ lacks }) => lacks.length > 0);
}
