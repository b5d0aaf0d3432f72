// Narrows an upgrade. It is the twin of filter.go in analysis. Its names are those of the address.
import type { Entry } from "./select";

export interface Filter {
  group: string;
  label: string;
  has: string;
  /** It is "no" to leave out what only pre-releases list. */
  prereleases: string;
}

export const documentationLabel = "documentation/";

export function filterOf(query: URLSearchParams): Filter {
  const value = (name: keyof Filter): string => query.get(name) ?? "";
  return { group: value("group"), label: value("label"), has: value("has"), prereleases: value("prereleases") };
}

export function hasDocument(labels: string[], sort: string): boolean {
  return labels.some((label) => label.startsWith(sort === "kep" ? `${documentationLabel}kep` : documentationLabel));
}

/** Prose has no group and no label, and so concerns everyone. */
export function passes({ note, inFinal }: Entry, { group, label, has, prereleases }: Filter): boolean {
  if (prereleases === "no" && !inFinal) return false;
  const { groups = [], labels = [] } = note;
  const fits = [!group || groups.includes(group), !label || labels.includes(label), !has || hasDocument(labels, has)];
  return note.digest !== undefined || fits.every(Boolean);
}
