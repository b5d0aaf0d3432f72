import assert from "node:assert/strict";
import { test } from "node:test";
import { answer } from "../../src/search/answer";
import { facetsOf } from "../../src/search/facets";
import { queryOfLink } from "../../src/search/kubernetes";
import { checkCounts } from "./counts";
import { openIndex } from "./index";

const store = await openIndex("INDEX");

/** Holds each query's hits, given as the numbers of their PRs run together, against what it finds. */
async function check(cases: Record<string, string>): Promise<void> {
  for (const [query, want] of Object.entries(cases)) {
    const { hits } = await answer(store, query, { limit: 20 });
    const numbers = hits.map(({ refs }) => refs.join().replace("pr-", ""));
    assert.equal(numbers.sort().join(""), want, query);
  }
}

void test("labels", () =>
  check({
    "area:dock": "146",
    "area:dock,crane -is:prerelease": "124",
    "area:dock label:kind/bug": "4",
    "label:area/crane": "2",
    "label:kind/cleanup": "3",
    "kind:regression": "2",
    "has:kep": "1",
    "has:docs": "13",
    "-has:docs sig:node": "5",
    "is:prerelease": "6",
  }));

void test("ranges and other spellings", () =>
  check({
    "version:1.0-1.1": "123",
    "version:v1.0.0–v1.1.0": "123",
    "version:1.1..1.0": "123",
    "version:>=1.2": "456",
    "version:1.2+": "456",
    "version:>1.2": "6",
    "version:<1.1": "1",
    "version:<=1.1.5": "123",
    "version:>=1.1 version:<1.3": "2345",
    "version:>1.0,<1.2": "23",
    "version:1.3.0-rc.1": "6",
    'kind:"bug fixes"': "245",
    "kind:Features": "16",
  }));

void test("a filter that names nothing is reported, though others beside it do", async () => {
  const { total, unknown } = await answer(store, "kind:bug,bogus -sig:nod version:1.2,soon -is:prerelease", {
    limit: 0,
  });
  assert.deepEqual([total, unknown.map(({ value }) => value)], [2, ["bogus", "nod", "soon"]]);
});

void test("OR joins filters, and filters to the words", () =>
  check({
    "area:crane OR has:kep": "12",
    "area:dock OR sig:node kind:bug": "45",
    'area:crane OR "the pier"': "26",
    "barrels OR sig:node version:1.1..": "35",
  }));

void test("an address of relnotes.k8s.io selects the notes that it does there", async () => {
  for (const [address, want] of Object.entries({
    "areas=dock": "14",
    "areas=dock&releaseVersions=1.3.0-rc.1&releaseVersions=1.0.0": "16",
    "kinds=cleanup&kinds=bug": "345",
    "documentation=KEP&sigs=apps": "12",
    "areas=crane&markdown=xfs": "23",
    "markdown=the+gate": "1",
  })) {
    await check({ [await queryOfLink(store, new URLSearchParams(address))]: want });
  }
});

void test("labels are facets", async () => {
  const { lists, lines, hasPrereleases } = await facetsOf((await answer(store, "the", { limit: 0 })).answered);
  const valuesOf = (facet: string) => lists.find(({ name }) => name === facet)?.values.map(({ value }) => value);
  assert.deepEqual(valuesOf("area"), ["dock", "crane"]);
  assert.deepEqual(valuesOf("label")?.sort(), ["kind/cleanup", "kind/feature", "kind/regression"]);
  assert.deepEqual([valuesOf("has"), lines, hasPrereleases], [["kep", "docs"], ["1.3", "1.2", "1.1", "1.0"], true]);
  for (const query of ["the", "area:dock", "sig:node OR barrels"]) await checkCounts(store, query);
});

void test("a hit keeps its lines", async () => {
  const [hit] = (await answer(store, '"up then"', { limit: 1 })).hits;
  assert.equal(hit?.place.lines, "Mend the winch:\n  winch --up\nThen rest.");
  assert.equal(hit.place.text, "Mend the winch: winch --up Then rest.");
});

void test("a Korean word is found with any particle", () =>
  check({
    "온실 ": "4",
    "온실을 문 ": "4",
    "kubelet ": "5",
    "kubelet이 수정 ": "5",
    "온도 ": "5",
  }));
