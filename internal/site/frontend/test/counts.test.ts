import assert from "node:assert/strict";
import { test } from "node:test";
import { countsOf, queryOf, readChoice } from "../src/ui/counts";

const facets = [
  { page: 1, section: "fixed", kinds: "bug", groups: "node", count: 3 },
  { page: 2, section: "fixed", kinds: "bug security", groups: "node auth", count: 1 },
  { page: 2, section: "added", kinds: "feature", groups: "auth", count: 5 },
];

void test("each count follows the other filter", () => {
  const counts = countsOf(facets, { kinds: ["bug"], group: "auth" });
  assert.equal(counts.total, 1);
  assert.deepEqual(Object.fromEntries(counts.kinds), { bug: 1, security: 1, feature: 5 });
  assert.deepEqual(Object.fromEntries(counts.groups), { node: 4, auth: 1 });
  assert.deepEqual(Object.fromEntries(counts.sections), { fixed: 1 });
  assert.deepEqual(Object.fromEntries(counts.pages), { 2: 1 });
});

void test("a note of two chosen kinds counts once", () => {
  assert.equal(countsOf(facets, { kinds: ["bug", "security"], group: "" }).total, 4);
});

void test("what a page does not offer is left out of a choice", () => {
  const { choice, lacking } = readChoice("?kind=bug&kind=nope&group=gone", ["bug"], ["", "node"]);
  assert.deepEqual([queryOf(choice), lacking], ["kind=bug", true]);
  assert.equal(readChoice("?group=node", ["bug"], ["", "node"]).lacking, false);
});
