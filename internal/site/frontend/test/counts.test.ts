import assert from "node:assert/strict";
import { test } from "node:test";
import { countsOf, queryOf, readChoice } from "../src/ui/counts";

const facets = [
  { page: 1, section: "fixed", filters: "kind=bug group=node label=area/dns", count: 3 },
  { page: 2, section: "fixed", filters: "kind=bug kind=security group=node group=auth", count: 1 },
  { page: 2, section: "added", filters: "kind=feature group=auth has=kep", count: 5 },
];

void test("each count follows the other filters", () => {
  const counts = countsOf(facets, ["kind=bug", "group=auth"]);
  assert.equal(counts.total, 1);
  assert.deepEqual(Object.fromEntries(counts.filters), {
    "kind=bug": 1,
    "kind=security": 1,
    "kind=feature": 5,
    "group=node": 4,
    "group=auth": 1,
  });
  assert.deepEqual(Object.fromEntries(counts.sections), { fixed: 1 });
  assert.deepEqual(Object.fromEntries(counts.pages), { 2: 1 });
});

void test("a note of two chosen kinds counts once", () => {
  assert.equal(countsOf(facets, ["kind=bug", "kind=security"]).total, 4);
});

void test("a label narrows what the others choose", () => {
  assert.equal(countsOf(facets, ["group=node", "label=area/dns"]).total, 3);
  assert.equal(countsOf(facets, ["has=kep", "label=area/dns"]).total, 0);
});

void test("what a page does not offer is left out of a choice, and named", () => {
  const { choice, lacking } = readChoice("?label=area%2Fdns&kind=nope&group=&utm=1", ["label=area/dns", "group=node"]);
  assert.deepEqual([queryOf(choice), lacking], ["label=area%2Fdns", ["kind=nope"]]);
});
