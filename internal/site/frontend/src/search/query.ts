// Reads what a reader types. Any text is a query; nothing here fails.
import { chunks } from "./tokens";

/** Words that were typed as one: "cert-dir", "http.Server" or a single word. */
export interface Chunk {
  words: string[];
  flag: boolean;
  /** Possibly a flag without its leading dashes. */
  hyphenated?: boolean;
  /** Part of a quoted phrase, and so taken to the letter. */
  exact: boolean;
}

export interface Filter {
  /** "group" stands for sig, component and package alike. */
  name: string;
  /** The name as it was typed. */
  typed: string;
  value: string;
  negated: boolean;
}

export interface Ref {
  number: string;
  /** "pr", "kt" and so on; none for a bare number. */
  prefixes: string[];
  /** The URL that it was pasted in, if any. */
  url?: string;
}

export interface Query {
  /** What was typed, less filters and exclusions. */
  text: string;
  chunks: Chunk[];
  phrases: string[][];
  excluded: { chunk: Chunk; phrase: boolean }[];
  filters: Filter[];
  /** Whether the last word may still be unfinished. */
  open: boolean;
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
const mostChunks = 24;

export const tokenPattern = /(-?)(?:([A-Za-z]+):)?(?:"([^"]*)"?|(\S+))/g;

export function parseQuery(input: string): Query {
  const typed = input.slice(0, longestQuery).replace(/[“”„]/g, '"');
  const query: Query = { text: "", chunks: [], phrases: [], excluded: [], filters: [], open: false };
  const texts: string[] = [];
  for (const [whole, minus, prefix, quoted, plain = ""] of typed.matchAll(tokenPattern)) {
    const name = filterNames.get((prefix ?? plain.replace(/:$/, "")).toLowerCase());
    if (name && (prefix !== undefined || plain.endsWith(":"))) {
      const values = prefix === undefined ? [] : (quoted ?? plain).split(",").filter(Boolean);
      for (const value of values)
        query.filters.push({
          name,
          typed: prefix?.toLowerCase() ?? name,
          value: value.toLowerCase(),
          negated: minus === "-",
        });
      continue;
    }
    const text = quoted === undefined ? whole : `${prefix ?? ""} ${quoted}`.trim();
    const found = chunks(text);
    const flag = /^[`']?(?:--|—|–)/.test(text);
    // -Xjvm-default is a compiler's flag, and "-word" an exclusion.
    if (minus && !(flag && quoted === undefined) && !/^-X[a-z]/.test(whole)) {
      if (found.length > 0)
        query.excluded.push({
          chunk: { words: found.flat(), flag: false, exact: quoted !== undefined },
          phrase: quoted !== undefined,
        });
      continue;
    }
    texts.push(text);
    query.chunks.push(
      ...found.map((words, i) => ({
        words,
        flag: flag && i === 0,
        hyphenated: text.includes(words.slice(0, 2).join("-")) && words.length > 1,
        exact: quoted !== undefined,
      })),
    );
    if (quoted !== undefined && found.flat().length > 1)
      query.phrases.push(found.flat().map((word) => word.toLowerCase()));
    query.open = quoted === undefined && typed.endsWith(whole) && /[\p{L}\p{N}]$/u.test(whole);
  }
  query.text = texts.join(" ");
  const symbol = /^https?:\/\/pkg\.go\.dev\/([^?#@]+)[^#]*#(\S+)$/.exec(query.text);
  if (symbol) return { ...parseQuery(`${symbol[1] ?? ""}.${symbol[2] ?? ""} `), filters: query.filters };
  query.chunks.length = Math.min(query.chunks.length, mostChunks);
  const ref = parseRef(query.text);
  return ref ? { ...query, ref } : query;
}

function parseRef(typed: string): Ref | undefined {
  const text = typed.toLowerCase().replace(/^[([`]+|[)\]`,.]+$/g, "");
  const url = /^(?:https?:\/\/|\w+\.\w+\/)/.test(text) ? { url: text } : {};
  const cve = /(?:^|[/=])cve[- ]?(\d{4})[- ]?(\d+)\/?$/.exec(text);
  if (cve) return { number: `${cve[1] ?? ""}-${cve[2] ?? ""}`, prefixes: ["cve"], ...url };
  const linked = /\/(pulls?|merge_requests|issues)\/(\d+)/.exec(text);
  if (linked)
    return { number: linked[2] ?? "", prefixes: linked[1] === "issues" ? ["issue", "pr"] : ["pr", "issue"], url: text };
  const hashed = /^(?:(?:pr|pull|issue) ?)?(?:[\w.-]+\/[\w.-]+)?#(\d+)$/.exec(text);
  if (hashed) return { number: hashed[1] ?? "", prefixes: ["pr", "issue"] };
  const named = (url.url ? /\/(?:issue|browse)\/([a-z]+)-(\d+)/ : /^([a-z]{1,12})?[-/ ]?(\d+)$/).exec(text);
  return named ? { number: named[2] ?? "", prefixes: named[1] ? [named[1]] : [], ...url } : undefined;
}
