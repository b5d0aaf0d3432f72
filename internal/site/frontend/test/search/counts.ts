// Checks that each count of a query's facets is the total that a click on it gives.
import assert from "node:assert/strict";
import { answer } from "../../src/search/answer";
import { facetsOf } from "../../src/search/facets";
import { toggled } from "../../src/search/rewrite";
import type { Store } from "../../src/search/store";

/** How many values of one facet are tried. */
const valuesTried = 6;

/** Returns the queries that the clicks lead to. */
export async function checkCounts(store: Store, query: string): Promise<string[]> {
  const { answered } = await answer(store, query, { limit: 0 });
  const clicked: string[] = [];
  for (const { name, values } of (await facetsOf(answered)).lists) {
    for (const { value, count } of values.filter(({ chosen }) => !chosen).slice(0, valuesTried)) {
      const next = toggled(query, name, value);
      assert.equal((await answer(store, next, { limit: 0 })).total, count, `"${query}", then "${next}"`);
      assert.ok(count > 0, next);
      clicked.push(next);
    }
  }
  return clicked;
}
