// One version of the index. It loads shards on demand.
import { type Doc, type Project, parseDoc } from "./doc";
import { type Loader, type Pack, Shards } from "./packs";
import { type Entry, docsOf, expand } from "./postings";

export type { Doc, Place, Project, Release } from "./doc";

/** internal/site/search/index.go describes the fields. */
export interface Manifest {
  format: number;
  id: string;
  projects: (Omit<Project, "releases"> & { releases: string[] })[];
  terms: Pack[];
  termStarts: string[];
  texts: Pack[];
  textCounts: number[];
  words: Pack[];
  wordLengths: number[];
  groupNames: Pack[];
}

/** The index of the last of some sorted items that is not above the wanted one. */
function floor<T>(sorted: T[], wanted: T): number {
  let low = 0;
  let high = sorted.length;
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if ((sorted[middle] as T) <= wanted) low = middle;
    else high = middle;
  }
  return low;
}

function projectOf({ releases, ...names }: Manifest["projects"][number]): Project {
  const project: Project = { ...names, releases: new Map() };
  for (const [order, entry] of releases.entries()) {
    const [version = "", segment = version] = entry.replace(/^~/, "").split(" ");
    const url = `/${project.id}/${segment}/`;
    project.releases.set(version, { project, version, order, url, prerelease: entry.startsWith("~") });
  }
  return project;
}

/** How many term shards stay spelled out. The keys of one query mostly ask for the same ones. */
const keptTermShards = 64;

export class Store {
  readonly id: string;
  readonly projects: Map<string, Project>;
  /** The number of documents. */
  readonly size: number = 0;
  private readonly textStarts: number[] = [];
  private readonly shards: Record<"terms" | "texts" | "words" | "groupNames", Shards>;
  private readonly spelledOut = new Map<number, Entry[]>();

  constructor(
    private readonly manifest: Manifest,
    load: Loader,
  ) {
    this.id = manifest.id;
    this.projects = new Map(manifest.projects.map((entry) => [entry.id, projectOf(entry)]));
    for (const count of manifest.textCounts) {
      this.textStarts.push(this.size);
      this.size += count;
    }
    this.shards = {
      terms: new Shards(manifest.terms, load),
      texts: new Shards(manifest.texts, load),
      words: new Shards(manifest.words, load),
      groupNames: new Shards(manifest.groupNames, load),
    };
  }

  /** The terms that start with a prefix, from no more than so many shards. */
  async scan(prefix: string, shardLimit = Infinity): Promise<Entry[]> {
    const { termStarts } = this.manifest;
    const first = floor(termStarts, prefix);
    const count = Math.min(floor(termStarts, `${prefix}\uffff`) - first + 1, shardLimit);
    const shards = await Promise.all(Array.from({ length: count }, (_, i) => this.entries(first + i)));
    return shards.flatMap((entries) => entries.filter(([term]) => term.startsWith(prefix)));
  }

  /** A term's entry, or none. */
  async get(term: string): Promise<Entry[]> {
    const entries = await this.entries(floor(this.manifest.termStarts, term));
    return entries.filter(([text]) => text === term);
  }

  /** The terms that a word starts with, as far as they are in the word's own shard. */
  async startsOf(word: string, shortest: number): Promise<Entry[]> {
    const entries = await this.entries(floor(this.manifest.termStarts, word));
    return entries.filter(([term]) => term.length >= shortest && term !== word && word.startsWith(term));
  }

  private async entries(number: number): Promise<Entry[]> {
    const [terms = "", postings = ""] = await this.shards.terms.get(number);
    let entries = this.spelledOut.get(number);
    if (!entries) {
      const lists = postings.split(" ");
      entries = expand(terms).map((term, i): Entry => [term, lists[i] ?? ""]);
      if (this.spelledOut.size >= keptTermShards) this.spelledOut.clear();
      this.spelledOut.set(number, entries);
    }
    return entries;
  }

  /** The words of a length that a typo may be corrected to. */
  async words(length: number): Promise<string[]> {
    const [list = ""] = await this.shards.words.get(this.manifest.wordLengths.indexOf(length));
    return expand(list);
  }

  /** The name of each group, by a key such as "sig:node". */
  async groupNames(): Promise<Map<string, string>> {
    const [keys = [], names = []] = (await this.shards.groupNames.get(0)).map((column) => column.split("\n"));
    return new Map(keys.map((key, i) => [key, names[i] ?? key]));
  }

  /** The documents that have a term, oldest first. */
  async docsWith(term: string): Promise<Doc[]> {
    return this.docs([...docsOf(await this.get(term))]);
  }

  async docs(ids: number[]): Promise<Doc[]> {
    const numbers = new Set(ids.map((id) => floor(this.textStarts, id)));
    await this.shards.texts.expect(numbers);
    const linesOf = async (number: number): Promise<[number, string[][]]> => {
      const columns = await this.shards.texts.get(number);
      return [number, columns.map((column) => column.split("\n"))];
    };
    const shards = new Map(await Promise.all([...numbers].map(linesOf)));
    return ids.map((id) => {
      const number = floor(this.textStarts, id);
      const row = id - (this.textStarts[number] ?? 0);
      return parseDoc(shards.get(number)?.map((lines) => lines[row] ?? "") ?? [], this.projects);
    });
  }
}
