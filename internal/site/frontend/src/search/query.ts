// Reads what a reader types. Any text is a query; nothing here fails.
import { type Ref, isAddress, parseRef, plainAddress } from "./ref";
import { chunks, symbols } from "./tokens";

/** Words that were typed as one: "cert-dir", "http.Server" or a single word. */
export interface Chunk {
  words: string[];
  /** The dashes that it was typed with, if it is a flag. */
  dashes?: string;
  /** Possibly a flag without its leading dashes. */
  hyphenated?: boolean;
  /** Part of a quoted phrase, and so taken to the letter. */
  exact?: boolean;
  /** Its one word is a run of symbols, such as "??". */
  symbolic?: boolean;
  /** Its one word is this ref. */
  ref?: Ref;
}

export interface Filter {
  /** "group" stands for sig, component and package alike. */
  name: string;
  /** The name as it was typed. */
  typed: string;
  value: string;
  negated: boolean;
}

export interface Exclusion {
  /** As it was typed, less its minus and its quotes. */
  typed: string;
  words: string[];
  quoted: boolean;
}

export interface Query {
  /** What was typed, less filters and exclusions. */
  text: string;
  chunks: Chunk[];
  phrases: string[][];
  excluded: Exclusion[];
  filters: Filter[];
  /** Whether the last word may still be unfinished. A filter after it does not finish it, but a last space does. */
  open: boolean;
  /** The ref that the whole text is. */
  ref?: Ref;
}

const filterNames = new Map(
  Object.entries({
    project: "project",
    version: "version",
    kind: "kind",
    author: "by",
    is: "is",
    sig: "group",
    component: "group",
    package: "group",
    scope: "group",
    group: "group",
  }),
);
const longestQuery = 2000;

const tokenPattern = /(-?)(?:([A-Za-z]+):)?(?:"([^"]*)"?|(\S+))/g;

function normalised(input: string): string {
  return input.slice(0, longestQuery).replace(/[“”„]/g, '"');
}

/** The filters that a token gives. A name with no value yet gives an empty list, and anything else undefined. */
function filtersOf([, minus, prefix, quoted, plain = ""]: RegExpMatchArray): Filter[] | undefined {
  if (prefix === undefined)
    return plain.endsWith(":") && filterNames.has(plain.slice(0, -1).toLowerCase()) ? [] : undefined;
  const typed = prefix.toLowerCase();
  const name = filterNames.get(typed);
  if (!name) return undefined;
  const values = (quoted ?? plain).toLowerCase().split(",").filter(Boolean);
  return values.map((value) => ({ name, typed, value, negated: minus === "-" }));
}

function chunksOfToken(token: string): Chunk[] {
  // Among other words only a sign or an address makes a ref: HTTP/2 and utf-8 are names.
  const isMarked = /[#!]\d|^\W*(?:cve|ghsa)-/i.test(token) || isAddress(token);
  const ref = isMarked ? parseRef(token) : undefined;
  if (ref) return [{ words: [ref.number], ref }];
  const text = /^https?:/i.test(token) ? plainAddress(token) : token;
  const dashes = /^[`'(]*(--?|—|–)[\p{L}\p{N}]/u.exec(text)?.[1]?.replace(/[—–]/, "--");
  const found = chunks(text).map((words, i): Chunk => {
    const hyphenated = words.length > 1 && text.includes(words.slice(0, 2).join("-"));
    return { words, hyphenated, ...(dashes && i === 0 && { dashes }) };
  });
  const runs = isAddress(token) ? [] : symbols(text);
  return [...found, ...runs.map((run) => ({ words: [run], symbolic: true }))];
}

/** Tells whether the notes write a word such as "-jvm-target" with its dash. Otherwise the dash excludes it. */
export type FlagTest = (typed: string) => boolean;

function exclusionOf([whole, minus, prefix, quoted]: RegExpMatchArray, isFlag: FlagTest): Exclusion | undefined {
  if (!minus) return undefined;
  const typed = quoted === undefined ? whole.slice(1) : `${prefix ?? ""} ${quoted}`.trim();
  const words = chunks(typed).flat();
  if (words.length === 0) return undefined;
  if (quoted !== undefined) return { typed, words, quoted: true };
  // Nobody excludes a single letter or a number, and -Xjvm-default is a compiler's flag.
  const looksLikeFlag = /^(?:-|[A-Za-z](?:$|=)|\d+$|X[a-z])/.test(typed);
  return looksLikeFlag || isFlag(typed) ? undefined : { typed, words, quoted: false };
}

export function parseQuery(input: string, isFlag: FlagTest = () => false): Query {
  const typed = normalised(input);
  const query: Query = { text: "", chunks: [], phrases: [], excluded: [], filters: [], open: false };
  const texts: string[] = [];
  for (const token of typed.matchAll(tokenPattern)) {
    const [whole, , prefix, quoted] = token;
    const filters = filtersOf(token);
    const exclusion = filters ? undefined : exclusionOf(token, isFlag);
    if (filters) query.filters.push(...filters);
    else if (exclusion) query.excluded.push(exclusion);
    else if (quoted === undefined) {
      texts.push(whole);
      query.chunks.push(...chunksOfToken(whole));
      query.open = /[\p{L}\p{N}]$/u.test(whole) && !/^\s+$/.test(typed.slice(token.index + whole.length));
    } else {
      const text = `${prefix ?? ""} ${quoted}`.trim();
      texts.push(text);
      addPhrase(query, text);
    }
  }
  query.text = texts.join(" ");
  const symbol = /^https?:\/\/pkg\.go\.dev\/([^?#@]+)[^#]*#(\S+)$/.exec(query.text);
  if (symbol) return { ...parseQuery(`${symbol[1] ?? ""}.${symbol[2] ?? ""} `), filters: query.filters };
  const ref = parseRef(query.text);
  return ref ? { ...query, ref } : query;
}

function addPhrase(query: Query, text: string): void {
  const found = chunks(text);
  const dashes = /^--?(?=\w)/.exec(text)?.[0];
  query.chunks.push(...found.map((words, i) => ({ words, exact: true, ...(dashes && i === 0 && { dashes }) })));
  if (found.length === 0)
    query.chunks.push(...symbols(text).map((run) => ({ words: [run], symbolic: true, exact: true })));
  if (found.flat().length > 1) query.phrases.push(found.flat().map((word) => word.toLowerCase()));
  query.open = false;
}

export function hasFilter({ filters }: Query, typed: string, value: string): boolean {
  return filters.some((filter) => !filter.negated && filter.typed === typed && filter.value === value);
}

/**
 * The query after a click on a facet's value. The value replaces the others of its filter, so that the click gives
 * the count beside it. A value that is chosen already is taken out. What the words mean does not change.
 */
export function toggled(input: string, typed: string, value: string): string {
  const before = parseQuery(input);
  const isChosen = hasFilter(before, typed, value);
  const goes = (filter: Filter): boolean =>
    !filter.negated && filter.name === filterNames.get(typed) && (!isChosen || filter.value === value);
  const written = (filter: Pick<Filter, "typed" | "value">): string =>
    /\s/.test(filter.value) ? `${filter.typed}:"${filter.value}"` : `${filter.typed}:${filter.value}`;
  const tokens = [...normalised(input).matchAll(tokenPattern)].flatMap((token) => {
    const filters = filtersOf(token) ?? [];
    if (filters.some(goes)) return filters.filter((filter) => !goes(filter)).map(written);
    const isUnclosed = token[3] !== undefined && !token[0].endsWith(`"${token[3]}"`);
    return isUnclosed ? `${token[0]}"` : token[0];
  });
  const added = isChosen ? [] : [written({ typed, value })];
  const next = [...tokens, ...added].join(" ");
  const endsWordWithSpace = /\s$/.test(input) && !before.open && parseQuery(next).open;
  return endsWordWithSpace ? `${[...added, ...tokens].join(" ")} ` : next;
}
