// Reads the addresses of relnotes.k8s.io, so that links to it still work where this site takes its place.
import { written } from "./rewrite";
import type { Store } from "./store";

const parameters = ["areas", "kinds", "sigs", "documentation", "releaseVersions", "markdown"];

export function isKubernetesLink(address: URLSearchParams): boolean {
  return parameters.some((name) => address.get(name));
}

/**
 * The query for the same notes. That site shows those that have any of the chosen labels or the text,
 * in the chosen releases, and leaves out the pre-releases that are not chosen.
 */
export async function queryOfLink(store: Store, address: URLSearchParams): Promise<string> {
  const filters = (parameter: string, typed: string, prefix = ""): string[] =>
    address
      .getAll(parameter)
      .filter(Boolean)
      .map((value) => written({ typed, value: prefix + value.toLowerCase(), negated: false }));
  // Only the release tool's JSON has labels. Its Markdown has the kinds too.
  const hasLabels = (await store.scan(":label:kind/")).length > 0;
  const text = (address.get("markdown") ?? "").replaceAll('"', " ").trim();
  const alternatives = [
    ...filters("areas", "area"),
    ...(hasLabels ? filters("kinds", "label", "kind/") : filters("kinds", "kind")),
    ...filters("sigs", "sig"),
    ...filters("documentation", "has"),
    ...(text === "" ? [] : [/^-|[\s:]/.test(text) ? `"${text}"` : text]),
  ];
  const versions = filters("releaseVersions", "version");
  const projects = [...store.projects.values()];
  const own = projects.length > 1 ? projects.filter(({ noun }) => noun === "sig") : [];
  return [
    ...own.map(({ id }) => `project:${id}`),
    ...(versions.length > 0 ? versions : ["-is:prerelease"]),
    alternatives.join(" OR "),
  ]
    .join(" ")
    .trim();
}
