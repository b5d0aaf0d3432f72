// One version of the index. It loads shards on demand and keeps them as the
// strings they came as: parsed, they would take several times the memory.
import { load, remembering } from "../load";

export interface Manifest {
  projects: { id: string; name: string; noun: string; releases: string[] }[];
  termStarts: string[];
  termShards: string[];
  textCounts: number[];
  textShards: string[];
  wordShards: Record<number, string | undefined>;
}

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
  noun: string;
  /** By version, oldest first. */
  releases: Map<string, Release>;
}

export interface Place {
  release: Release | undefined;
  page: number;
  anchor: string;
  url: string;
  text: string;
}

export interface Doc {
  project: Project;
  kinds: string[];
  marks: string[];
  refs: string[];
  /** Oldest first. */
  places: Place[];
  groups: string[];
  authors: string[];
  texts: string[];
}

export type Entry = [term: string, postings: string];

// These mirror internal/search.
const digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
const bitsInDigit = 5;
const base = 1 << bitsInDigit;
const weights = Array.from({ length: 16 }, (_, level) => 0.08 * 1.233 ** level);
const values = new Uint8Array(128);
for (let i = 0; i < digits.length; i++) values[digits.charCodeAt(i)] = i;

export function eachPosting(postings: string, visit: (doc: number, weight: number) => void): void {
  let doc = -1;
  let number = 0;
  let shift = 0;
  for (let i = 0; i < postings.length; i++) {
    const value = values[postings.charCodeAt(i)] ?? 0;
    number |= (value & (base - 1)) << shift;
    shift += bitsInDigit;
    if (value < base) {
      doc += (number >> 4) + 1;
      visit(doc, weights[number & 15] ?? 0);
      number = 0;
      shift = 0;
    }
  }
}

/** The index of the last of some sorted items that is not above the wanted one. */
function floor<T>(sorted: T[], wanted: T): number {
  let low = 0;
  for (let high = sorted.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] as T) <= wanted) low = middle;
    else high = middle;
  }
  return low;
}

export class Store {
  readonly projects = new Map<string, Project>();
  readonly size: number = 0;
  /** Differs between any two indexes. */
  readonly identity: string;
  private readonly textStarts: number[] = [];
  private readonly shard = remembering((hash) => load<string>(`assets/search/${hash}.js`));

  constructor(private readonly manifest: Manifest) {
    for (const length of manifest.textCounts) {
      this.textStarts.push(this.size);
      this.size += length;
    }
    this.identity = JSON.stringify(manifest);
    for (const { releases, ...names } of manifest.projects) {
      const project: Project = { ...names, releases: new Map() };
      for (const [order, entry] of releases.entries()) {
        const [version = "", segment = version] = entry.replace(/^~/, "").split(" ");
        project.releases.set(version, {
          project,
          version,
          order,
          url: `/${project.id}/${segment}/`,
          prerelease: entry.startsWith("~"),
        });
      }
      this.projects.set(project.id, project);
    }
  }

  /** The terms that start with a prefix, from no more than so many shards. */
  async scan(prefix: string, mostShards = Infinity): Promise<Entry[]> {
    const { termStarts, termShards } = this.manifest;
    const first = floor(termStarts, prefix);
    const last = Math.min(floor(termStarts, `${prefix}\uffff`), first + mostShards - 1);
    const entries: Entry[] = [];
    for (const shard of await Promise.all(termShards.slice(first, last + 1).map(this.shard))) {
      for (let start = shard.indexOf(`\n${prefix}`); start >= 0 && shard.startsWith(prefix, start + 1);) {
        const space = shard.indexOf(" ", start);
        const end = shard.indexOf("\n", start + 1);
        if (end < 0) break;
        entries.push([shard.slice(start + 1, space), shard.slice(space + 1, end)]);
        start = end;
      }
    }
    return entries;
  }

  async get(term: string): Promise<Entry[]> {
    return this.scan(`${term} `, 1);
  }

  /** The documents that have a term, oldest first. */
  async docsWith(term: string): Promise<Doc[]> {
    const ids: number[] = [];
    for (const [, postings] of await this.get(term)) eachPosting(postings, (id) => ids.push(id));
    return Promise.all(ids.map((id) => this.doc(id)));
  }

  /** The words of a length that a typo may be corrected to, between spaces. */
  async words(length: number): Promise<string> {
    const hash = this.manifest.wordShards[length];
    return hash ? this.shard(hash) : "";
  }

  async doc(id: number): Promise<Doc> {
    const number = floor(this.textStarts, id);
    const shard = await this.shard(this.manifest.textShards[number] ?? "");
    let start = 0;
    for (let skip = id - (this.textStarts[number] ?? 0); skip > 0; skip--) start = shard.indexOf("\n", start) + 1;
    const end = shard.indexOf("\n", start);
    return this.parse(shard.slice(start, end < 0 ? undefined : end));
  }

  private parse(line: string): Doc {
    const [id = "", ...fields] = line
      .replace(/%u([\da-f]{4})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)))
      .split("\t");
    const [kinds = [], marks = [], refs = [], places = [], groups = [], authors = []] = fields
      .slice(0, 6)
      .map((field) => (field ? field.split(" ") : []));
    const texts = fields.slice(6);
    const project = this.projects.get(id);
    if (!project) throw new Error(`the index names an unknown project: ${id}`);
    const placeOf = (entry = ""): Place => {
      const [version = "", own, page, text] = entry.split(",");
      const release = project.releases.get(version);
      const anchor = (own === "" ? undefined : own) ?? refs[0] ?? "";
      const paged = page ? `page-${String(Number(page) + 1)}/` : "";
      return {
        release,
        anchor,
        page: Number(page ?? 0),
        url: release ? `${release.url}${paged}#${anchor}` : `/${id}/#about-this-changelog`,
        text: texts[Number(text ?? 0)] ?? "",
      };
    };
    return {
      project,
      kinds,
      marks,
      refs,
      groups,
      authors,
      texts,
      places: places.length > 0 ? places.map(placeOf) : [placeOf()],
    };
  }
}
