// Finds in the index the forms of a word: inflected, completed, related, or as a flag or a ref.
import { family, stem } from "./english";
import { isKoreanForm, withoutParticle } from "./korean";
import { type Entry, docsOf, eachPosting } from "./postings";
import { type Ref, isRepository, parseAddress } from "./ref";
import type { Project, Store } from "./store";

/** A term's postings, and what a match there is worth beside the word as it was typed. */
export interface Variant {
  postings: string;
  factor: number;
}

export function variants(entries: Entry[], factor = 1): Variant[] {
  return entries.map(([, postings]) => ({ postings, factor }));
}

export interface Forms {
  /** The word itself, its inflections and, if it is unfinished, its completions. */
  own: Variant[];
  /** Words of its family, and those that it abbreviates or that abbreviate it. */
  related: Variant[];
  /** The common words that it is a known misspelling of. */
  meant: string[];
}

interface Manner {
  /** The word may be unfinished. */
  open?: boolean;
  /** Only the word to the letter will do. */
  exact?: boolean;
  /** It is several words run together. No inflection may change this start, and Go symbols' full names count too. */
  joinedFrom?: string;
}

/** What each sort of form is worth beside the word as it was typed. */
const factors = { inflected: 0.8, completed: 0.6, completedFlag: 0.3, family: 0.6, abbreviated: 0.4 };

const shardsForOneWord = 4;
const shortestAbbreviation = 3;
const shortestStart = 4;
const longestEnding = 5;

/** Reports whether a term may inflect a stem, which is far quicker to tell than whether it does. */
function mayInflect(term: string, root: string): boolean {
  return term.length <= root.length + 1 || (term.length <= root.length + longestEnding && /[sdgn]$/.test(term));
}

/** The forms of a word that Korean makes. For a word of another script, they stand in its own shard. */
async function koreanForms(store: Store, word: string): Promise<Variant[]> {
  const base = withoutParticle(word);
  const near = await store.scan(base, /^[ -~]+$/.test(word) ? 1 : shardsForOneWord);
  const isOtherForm = ([term]: Entry): boolean => term !== word && isKoreanForm(term, word);
  return variants(near.filter(isOtherForm), factors.inflected);
}

export async function formsOf(store: Store, word: string, { open, exact, joinedFrom }: Manner = {}): Promise<Forms> {
  const root = stem(word);
  const isEnglish = !exact && root.length > 1 && /^[a-z]{3,}$/.test(word);
  if (!open && !isEnglish) {
    const entries = [...(await store.get(word)), ...(joinedFrom ? await store.get(`${word}.`) : [])];
    const korean = exact || joinedFrom ? [] : await koreanForms(store, word);
    return { own: [...variants(entries), ...korean], related: [], meant: [] };
  }
  const kin = joinedFrom ? root : family(word);
  const start = kin.replace(/(?<=..)y$/, "");
  // A short start can span more shards than are worth loading; the word itself must not be missed.
  const [near, own] = await Promise.all([store.scan(start, shardsForOneWord), store.scan(word, 2)]);
  const forms: Forms = { own: [], related: [], meant: [] };
  for (const [entry, postings] of new Map([...near, ...own])) {
    const term = entry.replace(/\.$/, "");
    if (entry.startsWith(`${word}>`)) forms.meant.push(entry.slice(word.length + 1));
    if ((term !== entry && !joinedFrom) || postings === "") continue;
    if (term === word) forms.own.push({ postings, factor: 1 });
    else if (mayInflect(term, root) && term.startsWith(joinedFrom ?? "") && stem(term) === root)
      forms.own.push({ postings, factor: factors.inflected });
    else if (open && term.startsWith(word)) forms.own.push({ postings, factor: factors.completed });
    else if (joinedFrom) continue;
    else if (term.length <= kin.length + 2 * longestEnding && family(term) === kin)
      forms.related.push({ postings, factor: factors.family });
    else if (root.length >= shortestAbbreviation && term.startsWith(root))
      forms.related.push({ postings, factor: factors.abbreviated });
  }
  if (joinedFrom) return forms;
  forms.own.push(...(await koreanForms(store, word)));
  forms.related.push(...variants(await store.startsOf(word, shortestStart), factors.abbreviated));
  return forms;
}

/** A flag as the notes write it, and if it is unfinished the flags that it begins. */
export async function flagForms(store: Store, flag: string, open: boolean): Promise<Variant[]> {
  const entries = await (open ? store.scan(flag, shardsForOneWord) : store.get(flag));
  return entries.map(([term, postings]) => ({ postings, factor: term === flag ? 1 : factors.completedFlag }));
}

/** Without a repository of its own, a project is taken to be the repository that has its name. */
function isAt(project: Project, repository: string): boolean {
  if (project.repository) return isRepository(project.repository, repository);
  return [project.id, project.name.toLowerCase()].includes(repository.replace(/.*\//, ""));
}

/** A posting below this weight says that a note only mentions a ref. */
const leastOwnWeight = 0.5;

/** How surely each document is what a ref names: 1 or more if the ref is its own, and less if it mentions it. */
export async function docsOfRef(store: Store, ref: Ref): Promise<Map<number, number>> {
  const { number, prefixes, repository } = ref;
  const [named, linked] = await Promise.all([store.scan(`#${number}:`), store.scan(`#${number}@`)]);
  const sureness = new Map<number, number>();
  const raise = (doc: number, value: number): void => {
    sureness.set(doc, Math.max(sureness.get(doc) ?? 0, value));
  };

  const projects =
    repository && named.length > 0 ? [...store.projects.values()].filter((own) => isAt(own, repository)) : [];
  const inRepository = docsOf((await Promise.all(projects.map(({ id }) => store.get(`:project:${id}`)))).flat());
  const preferred = prefixes.length > 0 ? prefixes : ["pr", "issue"];
  for (const [term, postings] of named) {
    const rank = preferred.indexOf(term.slice(term.indexOf(":") + 1));
    if (rank < 0 && prefixes.length > 0) continue;
    const own = rank < 0 ? 1 : 1 + preferred.length - rank;
    eachPosting(postings, (doc, weight) => {
      if (!repository || inRepository.has(doc)) raise(doc, weight < leastOwnWeight ? weight : own);
    });
  }
  for (const [term, postings] of linked) {
    const link = parseAddress(`${term.slice(term.indexOf("@") + 1)}/${number}`);
    if (!link?.prefixes.some((prefix) => preferred.includes(prefix))) continue;
    if (repository && !isRepository(link.repository ?? "", repository)) continue;
    eachPosting(postings, (doc, weight) => {
      raise(doc, repository && weight >= leastOwnWeight ? 1 : leastOwnWeight * weight);
    });
  }
  return sureness;
}
