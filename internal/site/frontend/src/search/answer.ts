// Answers a query from one index: matches, filters, ranks, and loads the text of the best hits.
import { closenessTo } from "./closeness";
import type { Concept } from "./concepts";
import { type Correction, correctionOf } from "./correction";
import type { Answered } from "./facets";
import { isCalled, masksOf, namedReleases, passes, releasesOf, unknownAmong } from "./filters";
import { interpret, parse, refScore } from "./interpret";
import { docsOf } from "./postings";
import { type Filter, type Query, isMessage } from "./query";
import { obeying, select } from "./select";
import type { Doc, Place, Release, Store } from "./store";
import { fold } from "./tokens";

export interface Hit extends Doc {
  /** The place that answers the query best. The hit's project is this place's. */
  place: Place;
  /** The words of the query that it does not have, as they were typed. */
  lacks: string[];
}

export interface Results extends Correction {
  /** The number of hits that have all the words, unless there are none. */
  total: number;
  /** The number of hits, whole and partial. */
  available: number;
  /** Whether any hit has all the words. Those come first. */
  hasWhole: boolean;
  hits: Hit[];
  excluded: string[];
  /** The quoted texts that no note has with the other words. The hits are what those words find. */
  unquoted: string[];
  /** The filters that name nothing on this site. */
  unknown: Filter[];
  /** Whether the query is a ref or a version that names one hit above all others, the first. */
  direct: boolean;
  /** The lower-case words to highlight. */
  words: string[];
  /** What the facets are counted from. */
  answered: Answered;
}

export interface Options {
  limit: number;
  /** The id of the project whose hits come first. */
  project?: string | undefined;
}

/** How many of the best hits are ranked again by their text. Their order must not depend on the limit. */
const rerankedWhole = 10;
const rerankedPartial = 15;
const rerankedForMessage = 40;

interface Ranked {
  id: number;
  isWhole: boolean;
  /** Whether the query is its own ref. */
  isNamed: boolean;
  isOfProject: boolean;
  score: number;
}

/** Newer documents have higher numbers, and so win ties. */
function byRank(a: Ranked, b: Ranked): number {
  return (
    Number(b.isWhole) - Number(a.isWhole) ||
    Number(b.isNamed) - Number(a.isNamed) ||
    Number(b.isOfProject) - Number(a.isOfProject) ||
    b.score - a.score ||
    b.id - a.id
  );
}

/** Loads the best documents, and ranks the first of them again by their text. */
async function best(store: Store, query: Query, ranked: Ranked[], limit: number): Promise<(Ranked & { doc: Doc })[]> {
  const usual = ranked[0]?.isWhole ? rerankedWhole : rerankedPartial;
  const reranked = isMessage(query) ? rerankedForMessage : usual;
  const first = ranked.slice(0, Math.max(limit, reranked));
  const docs = await store.docs(first.map(({ id }) => id));
  const loaded = first.flatMap((entry, i) => (docs[i] ? [{ ...entry, doc: docs[i] }] : []));
  const closeness = closenessTo(query);
  const top = loaded
    .slice(0, reranked)
    .map((entry) => ({ ...entry, score: entry.score * (entry.isNamed ? 1 : closeness(entry.doc)) }));
  return [...top.sort(byRank), ...loaded.slice(reranked)];
}

function wanted({ filters }: Query, name: string): string[] {
  return filters.filter((filter) => filter.name === name && !filter.negated).map(({ value }) => value);
}

/** The first final release that has a change, unless the query or the page asks for another of its places. */
function bestPlace(doc: Doc, query: Query, asked: Set<Release>, words: string[], projectId: string | undefined): Place {
  const withoutEnding = (word: string): string => word.slice(0, Math.max(4, word.length - 3));
  // The earlier a merit stands here, the more it counts.
  const meritsOf = ({ project, release, anchor, text }: Place): number[] => {
    const lower = doc.texts.length > 1 ? fold(text).toLowerCase() : "";
    return [
      wanted(query, "project").some((value) => isCalled(project, value)),
      release !== undefined && asked.has(release),
      project.id === projectId,
      query.ref !== undefined && anchor.endsWith(`-${query.ref.number}`),
      words.filter((word) => lower.includes(withoutEnding(word))).length,
      !release?.prerelease,
    ].map(Number);
  };
  const isAbove = (a: number[], b: number[]): boolean => {
    const difference = a.map((merit, i) => merit - (b[i] ?? 0)).find(Boolean);
    return difference !== undefined && difference > 0;
  };
  const places = doc.places.map((place) => ({ place, merits: meritsOf(place) }));
  return places.reduce((known, next) => (isAbove(next.merits, known.merits) ? next : known)).place;
}

function releaseHit(release: Release): Hit {
  const { project, url, version } = release;
  const text = `${project.name} ${version}`;
  const place = { project, release, page: 0, anchor: "", url, text, lines: text };
  const facts = { kinds: ["release"], marks: [], refs: [], groups: [], authors: [] };
  return { ...facts, project, texts: [place.text], places: [place], place, lacks: [] };
}

export async function answer(store: Store, input: string, { limit, project }: Options): Promise<Results> {
  const parsed = await parse(store, input);
  const [masks, { query, matches, unquoted }, projectEntries] = await Promise.all([
    masksOf(store, parsed.filters),
    interpret(store, parsed),
    project && store.projects.size > 1 ? store.get(`:project:${project}`) : [],
  ]);
  const releases = namedReleases(store, query);
  const ownReleases = releases.filter((release) => release.project.id === project);
  const allMasks = [...masks.values()];
  const filtered = matches.docs.filter((doc) => passes(allMasks, doc));
  const allowed = await obeying(store, query, matches, filtered);
  // A ref or a name that was found has no use for notes with a part of it.
  const isOneName = query.ref !== undefined || query.chunks.length === 1;
  const isAnswered = releases.length > 0 || (isOneName && allowed.some((doc) => matches.isWhole(doc)));
  const { whole, partial, total } = select(matches, allowed, isAnswered);

  const ofProject = docsOf(projectEntries);
  const ranked = [...whole, ...partial].map((id): Ranked => {
    const score = matches.scoreOf(id);
    return { id, score, isWhole: matches.isWhole(id), isNamed: score >= refScore, isOfProject: ofProject.has(id) };
  });
  const first = await best(store, query, ranked.sort(byRank), limit);

  const { concepts } = matches.reading;
  const isInBestHit = (concept: Concept): boolean => first[0] !== undefined && matches.has(first[0].id, concept);
  const words = concepts.flatMap((concept) => [...concept.words, ...(isInBestHit(concept) ? concept.meant : [])]);
  const asked = new Set(wanted(query, "version").flatMap((value) => releasesOf(store, value)));
  const hits = first.slice(0, limit).map(({ id, doc }): Hit => {
    const place = bestPlace(doc, query, asked, words, project);
    const lacks = concepts.filter((concept) => concept.need === "wanted" && !matches.has(id, concept));
    return { ...doc, project: place.project, place, lacks: [...unquoted, ...lacks.map(({ label }) => label)] };
  });
  const named = ranked.filter(({ isNamed }) => isNamed);
  const namedInProject = ownReleases.length + named.filter(({ isOfProject }) => isOfProject).length;
  const hasWhole = releases.length + whole.length > 0;
  return {
    total: releases.length + total,
    available: releases.length + ranked.length,
    hasWhole: hasWhole && unquoted.length === 0,
    hits: [...[...new Set([...ownReleases, ...releases])].map(releaseHit), ...hits].slice(0, limit),
    ...correctionOf(input, concepts.filter(isInBestHit), first[0]?.doc.texts ?? []),
    excluded: query.excluded.map(({ typed }) => typed),
    unquoted,
    unknown: await unknownAmong(store, [...query.filters, ...query.instead]),
    direct: releases.length + named.length === 1 || namedInProject === 1,
    words,
    answered: { store, query, matches, masks, hasWhole },
  };
}
