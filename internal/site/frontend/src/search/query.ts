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
  /** It was quoted, but no note has it with the other words. It only adds to the score. */
  unquoted?: boolean;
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
  /** Equal for filters that OR joins. */
  choice?: number;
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
  /** The filters that OR joins to the words. What has one of them needs no word. */
  instead: Filter[];
  /** Each quoted text, as it was typed. */
  quoted: string[];
  /** Whether the last word may still be unfinished. A filter after it does not finish it, but a last space does. */
  open: boolean;
  /** The ref that the whole text is. */
  ref?: Ref;
}

export const filterNames = new Map(
  Object.entries({
    project: "project",
    version: "version",
    kind: "kind",
    author: "by",
    is: "is",
    has: "has",
    label: "label",
    area: "area",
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
export function filtersOf(
  [, minus, prefix, quoted, plain = ""]: RegExpMatchArray,
  choice?: number,
): Filter[] | undefined {
  if (prefix === undefined)
    return plain.endsWith(":") && filterNames.has(plain.slice(0, -1).toLowerCase()) ? [] : undefined;
  const typed = prefix.toLowerCase();
  const name = filterNames.get(typed);
  if (!name) return undefined;
  const values = (quoted ?? plain).toLowerCase().split(",").filter(Boolean);
  return values.map((value) => ({
    name,
    typed,
    value,
    negated: minus === "-",
    ...(choice !== undefined && { choice }),
  }));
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

type Token = RegExpExecArray;

export function tokensOf(input: string): Token[] {
  return [...normalised(input).matchAll(tokenPattern)];
}

function isFilter(token: Token | undefined): boolean {
  return token?.[1] === "" && (filtersOf(token)?.length ?? 0) > 0;
}

/** OR is a word like any other, unless it joins a filter to something. */
export function isOr(tokens: Token[], index: number): boolean {
  const [before, after] = [tokens[index - 1], tokens[index + 1]];
  return tokens[index]?.[0] === "OR" && before?.[1] === "" && after?.[1] === "" && [before, after].some(isFilter);
}

/** For each token that OR joins to others, the index of the first of them. */
export function choicesOf(tokens: Token[]): Map<number, number> {
  const choices = new Map<number, number>();
  for (const index of tokens.keys()) {
    if (!isOr(tokens, index)) continue;
    const first = choices.get(index - 1) ?? index - 1;
    for (const joined of [index - 1, index, index + 1]) choices.set(joined, first);
  }
  return choices;
}

/** "version:>=1.25 version:<1.27" is one range, and not two alternatives. */
function withJoinedBounds(filters: Filter[]): Filter[] {
  const bound = (sign: string): Filter | undefined =>
    filters.find(
      ({ name, value, negated, choice }) =>
        name === "version" && value.startsWith(sign) && !negated && choice === undefined,
    );
  const [lower, upper] = [bound(">"), bound("<")];
  if (!lower || !upper) return filters;
  const others = filters.filter((filter) => filter !== lower && filter !== upper);
  return [...others, { ...lower, value: `${lower.value} ${upper.value}` }];
}

export function parseQuery(input: string, isFlag: FlagTest = () => false): Query {
  const typed = normalised(input);
  const lists = { chunks: [], phrases: [], excluded: [], filters: [], instead: [], quoted: [] };
  const query: Query = { ...lists, text: "", open: false };
  const texts: string[] = [];
  const tokens = tokensOf(input);
  const choices = choicesOf(tokens);
  const isText = (index: number): boolean => !isOr(tokens, index) && !isFilter(tokens[index]);
  const withText = new Set([...choices].flatMap(([index, choice]) => (isText(index) ? [choice] : [])));
  for (const [index, token] of tokens.entries()) {
    if (isOr(tokens, index)) continue;
    const [whole, , prefix, quoted] = token;
    const choice = choices.get(index);
    const filters = filtersOf(token, choice);
    const exclusion = filters ? undefined : exclusionOf(token, isFlag);
    if (filters) (choice !== undefined && withText.has(choice) ? query.instead : query.filters).push(...filters);
    else if (exclusion) query.excluded.push(exclusion);
    else if (quoted === undefined) {
      texts.push(whole);
      query.chunks.push(...chunksOfToken(whole));
      query.open = /[\p{L}\p{N}]$/u.test(whole) && !/^\s+$/.test(typed.slice(token.index + whole.length));
    } else {
      const text = `${prefix ?? ""} ${quoted}`.trim();
      texts.push(text);
      query.quoted.push(text);
      addPhrase(query, text);
    }
  }
  query.text = texts.join(" ");
  query.filters = withJoinedBounds(query.filters);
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

export function hasFilter({ filters, instead }: Query, typed: string, value: string): boolean {
  return [...filters, ...instead].some((own) => !own.negated && own.typed === typed && own.value === value);
}

/** Whether a query has been taken for a pasted message, whose quotes are the reader's own names. */
export function isMessage(query: Query): boolean {
  return query.chunks.some(({ unquoted }) => unquoted);
}
