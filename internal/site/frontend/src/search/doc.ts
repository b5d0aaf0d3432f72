// What the index holds of one hit. internal/site/search/line.go writes it.

export interface Release {
  project: Project;
  version: string;
  url: string;
  prerelease: boolean;
  order: number;
}

export interface Project {
  id: string;
  name: string;
  /** What it calls its groups: sig, component or package. */
  noun: string;
  /** A URL, or empty. */
  repository: string;
  /** By version, oldest first. */
  releases: Map<string, Release>;
}

export interface Place {
  project: Project;
  release: Release | undefined;
  page: number;
  anchor: string;
  url: string;
  text: string;
  /** The same with its line breaks. */
  lines: string;
}

export interface Doc {
  /** In a monorepo, a document's places may be in other projects too. */
  project: Project;
  kinds: string[];
  marks: string[];
  refs: string[];
  /** Project by project, oldest first. */
  places: Place[];
  /** Their names. */
  groups: string[];
  authors: string[];
  texts: string[];
}

function unescaped(text: string): string {
  return text.replace(/%u([\da-f]{4})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

/** Spells out a Go symbol's ref that is given as "@1.2": the package, and then those words of the signature. */
function fullRef(ref: string, text: string): string {
  if (!/^@[\d.]+$/.test(ref)) return ref;
  const colon = text.indexOf(": ");
  const identifiers = text.slice(colon).match(/\w+/g) ?? [];
  const indexes = ref.slice(1).split(".");
  return [text.slice(0, colon), ...indexes.map((index) => identifiers[Number(index)])].join(".");
}

/** Reads a document from its line in each column of a text shard. The last holds its wordings. */
export function parseDoc(lines: string[], projects: Map<string, Project>): Doc {
  const [id = "", ...fields] = lines.slice(0, -1).join("\t").split("\t");
  const lists = fields.map((field) => (field ? field.split("|").map(unescaped) : []));
  const [kinds = [], marks = [], groups = [], places = [], shortRefs = [], authors = []] = lists;
  const shown = (lines.at(-1) ?? "").split("\t").map(unescaped);
  const texts = shown.map((text) => text.replace(/\n */g, " "));
  const refs = shortRefs.map((ref) => fullRef(ref, texts[0] ?? ""));
  const own = projects.get(id);
  if (!own) throw new Error(`the index names an unknown project: ${id}`);

  const placeOf = (entry: string): Place => {
    const [version = "", ownAnchor = "", page = "", text = "", projectId = ""] = entry.split(",");
    const project = projects.get(projectId) ?? own;
    const release = project.releases.get(version);
    const anchor = ownAnchor === "" ? (refs[0] ?? "") : ownAnchor;
    const paged = page ? `page-${Number(page) + 1}/` : "";
    const url = release ? `${release.url}${paged}#${anchor}` : `/${project.id}/#about-this-changelog`;
    const wording = { text: texts[Number(text)] ?? "", lines: shown[Number(text)] ?? "" };
    return { project, release, anchor, page: Number(page), url, ...wording };
  };
  const written = places.length > 0 ? places : [""];
  return { project: own, kinds, marks, refs, groups, authors, texts, places: written.map(placeOf) };
}

/** The versions of a project that have a document, oldest first. */
export function versionsOf(doc: Doc): string[] {
  const own = doc.places.filter(({ project }) => project === doc.project);
  return [...new Set(own.flatMap(({ release }) => release?.version ?? []))];
}
