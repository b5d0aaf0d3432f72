// Shows a search hit.
import { formatVersion, t } from "../labels";
import type { Hit } from "../search/engine";
import type { Doc } from "../search/store";
import { type Child, el, href, separated, stored } from "../site";
import { highlighted } from "./highlight";

export function refLabel(ref: string): string {
  if (ref.startsWith("ghsa-")) return ref.replace("ghsa", "GHSA");
  return /^[a-z]+-[\d-]+$/.test(ref) ? ref.replace(/^(?:pr|issue)-/, "#").toUpperCase() : ref;
}

export function tags(doc: Doc): Child[] {
  const isRequired = doc.marks.includes("action-required");
  return [
    isRequired && el("b", { class: "tag action" }, t("action_required")),
    !isRequired && doc.marks.includes("may-break") && el("b", { class: "tag guess" }, t("may_break")),
    doc.marks.includes("security") && el("b", { class: "tag security" }, t("note_kind_security")),
  ].flatMap((tag) => (tag ? [tag, " "] : []));
}

export function fact(...children: Child[]): Child[] {
  return children.some(Boolean) ? [el("span", {}, ...children), " "] : [];
}

/** Links to every release of a project that has a change, newest first. */
export function versionLinks(doc: Doc, project = doc.project): Child[] {
  const own = doc.places.filter((place) => place.project === project);
  const firsts = own.filter(({ release }, i) => release && release !== own[i - 1]?.release).reverse();
  return separated(
    firsts.map(({ release, url }) => el("a", { href: href(url) }, formatVersion(release?.version ?? ""))),
  );
}

/** A list's first items, and how many more there are. */
function firstOf(items: string[], shown: number): string {
  return items.slice(0, shown).join(", ") + (items.length > shown ? ` +${items.length - shown}` : "");
}

const groupsShown = 4;
const projectsShown = 4;
const longestText = 320;

export function details(doc: Doc): Child[] {
  return [
    ...fact(doc.refs.map(refLabel).join(", ")),
    ...fact(doc.authors.map((author) => `@${author}`).join(", ")),
    ...fact(firstOf(doc.groups, groupsShown)),
  ];
}

/** Says which of the query's words a hit does not have. */
export function lacking({ lacks }: Hit): Child[] {
  const words = separated(
    lacks.map((word) => el("s", {}, word)),
    " ",
  );
  return lacks.length > 0 ? [el("span", { class: "lacks" }, t("search_lacks"), " ", ...words), " "] : [];
}

/** The projects that have a hit, its own first. There are several only in a monorepo. */
function projectFacts(hit: Hit): Child[] {
  const projects = [...new Set([hit.project, ...hit.places.map(({ project }) => project)])];
  const more = projects.length - projectsShown;
  return [
    ...projects.slice(0, projectsShown).flatMap((project) => fact(`${project.name} `, ...versionLinks(hit, project))),
    ...fact(more > 0 && `+${more}`),
  ];
}

/** Several rows may share an anchor, as a release's dependencies do. This lets the offline page mark the chosen one. */
export function rememberOnClick(link: HTMLElement, { place }: Hit): HTMLElement {
  link.addEventListener("click", () => {
    stored.set("hit", [place.url, place.text]);
  });
  return link;
}

/** A release and a stretch of prose are hits too, though they are no notes. */
function kindLabel(kind: string): string {
  return kind === "release" || kind === "text" ? t(`hit_kind_${kind}`) : t(`note_kind_${kind}`);
}

export function resultItem(hit: Hit, words: string[]): HTMLElement {
  const [kind = "text"] = hit.kinds;
  const text = highlighted(hit.place.lines || hit.refs.join(" "), words, longestText);
  const partial = hit.lacks.length > 0 ? "" : undefined;
  return el(
    "li",
    { class: "note", "data-result": "", "data-refs": hit.refs.join(" "), "data-kind": kind, "data-partial": partial },
    rememberOnClick(el("a", { class: "text", href: href(hit.place.url) }, ...text), hit),
    el(
      "p",
      { class: "meta" },
      ...tags(hit),
      kind !== "other" && !hit.marks.includes(kind) && el("span", { class: "kind" }, kindLabel(kind)),
      " ",
      ...projectFacts(hit),
      ...details(hit),
      ...lacking(hit),
    ),
  );
}
