// Changes a query's filters, as the controls beside the results do.
import { type Filter, choicesOf, filterNames, filtersOf, hasFilter, isOr, parseQuery, tokensOf } from "./query";

export function written({ typed, value, negated }: Pick<Filter, "typed" | "value" | "negated">): string {
  return `${negated ? "-" : ""}${typed}:${/\s/.test(value) ? `"${value}"` : value}`;
}

/** The query without some filters, and with others at its end. What the words mean does not change. */
export function rewritten(input: string, goes: (filter: Filter) => boolean, added: string[]): string {
  const tokens = tokensOf(input);
  const choices = choicesOf(tokens);
  // Each part is a token, or all the tokens that OR joins.
  const parts = new Map<number, string[]>();
  for (const [index, token] of tokens.entries()) {
    if (isOr(tokens, index)) continue;
    const choice = choices.get(index);
    const filters = filtersOf(token, choice) ?? [];
    const isUnclosed = token[3] !== undefined && !token[0].endsWith(`"${token[3]}"`);
    const typed = isUnclosed ? `${token[0]}"` : token[0];
    const kept = filters.some(goes) ? filters.filter((filter) => !goes(filter)).map(written) : [typed];
    if (kept.length === 0) continue;
    const own = choice === undefined ? [kept.join(" ")] : kept;
    parts.set(choice ?? index, [...(parts.get(choice ?? index) ?? []), ...own]);
  }
  const left = [...parts.values()].map((part) => part.join(" OR "));
  const next = [...left, ...added].join(" ");
  const endsWordWithSpace = /\s$/.test(input) && !parseQuery(input).open && parseQuery(next).open;
  return endsWordWithSpace ? `${[...added, ...left].join(" ")} ` : next;
}

/** Whether a filter is one that a new value of a facet takes the place of. */
export function isReplacedBy(typed: string, filter: Filter): boolean {
  return !filter.negated && filter.choice === undefined && filter.name === filterNames.get(typed);
}

/**
 * The query after a click on a facet's value. The value replaces the others of its filter, so that the click gives
 * the count beside it. A value that is chosen already is taken out.
 */
export function toggled(input: string, typed: string, value: string): string {
  if (hasFilter(parseQuery(input), typed, value))
    return rewritten(input, (own) => !own.negated && own.name === filterNames.get(typed) && own.value === value, []);
  return rewritten(input, (own) => isReplacedBy(typed, own), [written({ typed, value, negated: false })]);
}
