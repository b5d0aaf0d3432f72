import assert from "node:assert/strict";
import { test } from "node:test";
import { answer } from "../../src/search/answer";
import { facetsOf } from "../../src/search/facets";
import { checkCounts } from "./counts";
import { openIndex } from "./index";
import { pick, rounds } from "./random";

const store = await openIndex("INDEX");

const pieces = [
  ...["auth", "perf", "cach", "leak", "memory", "proxy", "token", "the", "foghorn", "xyzzyq", "shceduler", "left"],
  ...['"read only"', '"memory leak', "-windows", '-"read only"', "--dry-run", "--dry", "#12", "12", "1.4.0"],
  ...["kind:bug", "kind:fix,security", "-kind:feature", "project:left", "project:alone", "is:security", "kind:"],
  ...["version:1.2..1.4", "version:1.3", "version:1.4.1", "component:storage", 'component:"API Server"', "sig:node"],
  ...["OR", "kind:bug OR component:storage", "is:security OR leak", "version:>=1.3", "version:<1.5", "-is:prerelease"],
];

void test("a facet's count is what a click on it gives, and so on after that click", async () => {
  let clicks = 0;
  for (let round = 0; round < rounds(60); round++) {
    const typed = Array.from({ length: pick([1, 2, 3, 4]) ?? 0 }, () => pick(pieces)).join(" ");
    const clicked = await checkCounts(store, typed + (pick(["", "", " "]) ?? ""));
    const next = pick(clicked);
    clicks += clicked.length + (next ? (await checkCounts(store, next)).length : 0);
  }
  assert.ok(clicks > 500, `only ${clicks} clicks were tried`);
});

void test("facets have names", async () => {
  const facets = await facetsOf((await answer(store, "cache project:alone", { limit: 0 })).answered);
  const components = facets.lists.find(({ name }) => name === "component")?.values.map(({ name }) => name);
  assert.deepEqual(components?.sort(), ["API Server", "Storage", "Web UI"]);
});

void test("the order of hits does not depend on the limit", async () => {
  for (const query of ["cache", "memory leak proxy xyzzyq"]) {
    const urls = async (limit: number): Promise<string[]> =>
      (await answer(store, query, { limit })).hits.map(({ place }) => place.url);
    assert.deepEqual(await urls(3), (await urls(40)).slice(0, 3));
  }
});

// prettier-ignore
const oddPieces = [
  ...Array.from(' \t"“-—:,.#!/\\()[]{}*+?^$|@_%`\n<>'), " ", " ", "--", "berth", "fohgorn", "TidalScheduling",
  "..", "v1.3.1", "2111", "QL-", "cve-2099-", "https://", "/pull/", "sig:", "version:", "kind:", "is:", "project:",
  "author:", "constructor", "__proto__", "植物", "é", "İ", "ß", "\ud83d", "😀", "\u0000", "\uffff", "pkg.go.dev/",
];

void test("any text is a query", async () => {
  for (let round = 0; round < rounds(1000); round++) {
    const query = Array.from({ length: pick([1, 2, 3, 5, 8, 60]) ?? 0 }, () => pick(oddPieces)).join("");
    const { total, available, hits, answered } = await answer(store, query, { limit: 3 });
    assert.ok(
      answered.query.chunks.every(({ words }) => words.length > 0 && words.every(Boolean)),
      query,
    );
    assert.equal(hits.length, Math.min(available, 3), query);
    assert.ok(total <= available && (total > 0 || available === 0), query);
  }
});
