import assert from "node:assert/strict";
import { test } from "node:test";
import { type Results, answer } from "../../src/search/answer";
import { versionsOf } from "../../src/search/doc";
import { Edition } from "../../src/search/edition";
import { folder, openIndex, readData } from "./index";

const store = await openIndex("INDEX");

function search(query: string, project?: string): Promise<Results> {
  return answer(store, query, { limit: 20, project });
}

async function texts(query: string): Promise<string[]> {
  return (await search(query)).hits.map(({ place }) => place.text);
}

async function assertFirst(query: string, text: string): Promise<void> {
  const [first = "nothing"] = await texts(query);
  assert.ok(first.includes(text), `${query} finds first: ${first}`);
}

async function assertOnly(query: string, text: string): Promise<void> {
  await assertFirst(query, text);
  assert.equal((await search(query)).total, 1, query);
}

void test("hits with some of the words follow those with all, and say what they lack", async () => {
  const { hits, total, hasWhole } = await search("shelves read owner");
  assert.deepEqual([total, hasWhole], [1, true]);
  assert.deepEqual(
    hits.map(({ lacks }) => lacks),
    [[], ["owner"], ["owner"]],
  );
});

void test("with no whole hit, rare words come first and the total counts the partial ones", async () => {
  const { hits, total, hasWhole } = await search("thermostat pyrometer");
  assert.deepEqual([hits[0]?.lacks, total, hasWhole], [["thermostat"], hits.length, false]);
});

void test("below whole hits, weak partial ones are few", async () => {
  const { total, available } = await search("thermostat battery");
  assert.deepEqual([total, available > 1, available < 5], [1, true, true]);
});

void test("filler never costs a result", async () => {
  await assertOnly("how do I fix the memory leak?", "memory leak");
  assert.ok((await search("how do I fix the memory leak?")).hasWhole);
  assert.equal((await search("how do I fix the xyzzyq")).total, 0);
  assert.ok((await search("the")).total > 5);
});

void test("a word's family and a project's name help", async () => {
  await assertFirst("recipes normalization", "Normalize");
  assert.ok((await search("kiln pyrometer")).hasWhole);
});

void test("a pasted message works, though no note has what it quotes", async () => {
  const message = 'Error: shelf "top-3" is forbidden: permission denied, exceeded quota';
  await assertFirst(message, "Permission is denied");
  assert.deepEqual((await search(message)).unquoted, ["top-3"]);
});

void test("when quotes cost the answer, the other words are looked for, and each hit says what it lacks", async () => {
  for (const name of ["xyzzyq", "Kelvin"]) {
    const { hits, hasWhole } = await search(`✘ [ERROR] Permission is denied "${name}"`);
    assert.ok(hits[0]?.place.text.startsWith("Permission is denied") && !hasWhole, name);
    assert.ok(hits.every(({ lacks }) => lacks.includes(name)));
  }
  await assertFirst('Only the owner may read "top-3" shelves', "Only the owner");
  await assertFirst('Shelves are read only while "top-3"', "while the door");
  assert.deepEqual((await search('thermostat "Kelvin"')).unquoted, []);
  assert.deepEqual(await texts('"only read"'), []);
});

void test("filters, phrases and exclusions hold for partial hits too", async () => {
  assert.deepEqual(await texts('"read only" firing pyrometer -windows'), ["Shelves are read only during a firing"]);
  assert.deepEqual(await texts("pyrometer flywheel pedal kind:bug project:kiln"), ["The pyrometer no longer drifts"]);
  assert.deepEqual((await search("shelves -windows")).excluded, ["windows"]);
});

void test("a typo that a note has too still finds the common word", async () => {
  const { hits, alsoFor, corrected } = await search("thermostt");
  assert.deepEqual([hits.length, alsoFor, corrected], [10, ["thermostat"], undefined]);
  assert.match(hits[0]?.place.text ?? "", /thermostt/);
});

void test("words and flags are corrected", async () => {
  assert.equal((await search("pyrometre drifts")).corrected, "pyrometer drifts");
  assert.equal((await search("--vent-dri")).corrected, "--vent-dir");
  await assertOnly("--vent-dri", "--vent-dir");
});

void test("a dashed word that the notes write with its dash is a flag, unless it is quoted", async () => {
  await assertOnly("-fire-target", "-fire-target");
  await assertOnly("-vent-dir", "--vent-dir");
  await assertOnly("kilnctl get shelf -o wide", "-o wide");
  assert.deepEqual(await texts('cone -"fire-target"'), []);
});

void test("symbols are findable", async () => {
  await assertOnly("??", "??");
  await assertOnly("?? operator", "??");
  assert.equal((await search("<=>")).total, 0);
});

void test("an address keeps its repository", async () => {
  const kiln = "https://gitlab.example.org/pots/kiln/-";
  await assertOnly(`${kiln}/merge_requests/41/diffs?view=inline#note_5`, "??");
  await assertOnly("pots/kiln!41", "??");
  await assertOnly("https://github.com/golang/go/issues/41", "Drain");
  await assertOnly("go.dev/issue/50436", "Patience");
  await assertOnly("https://github.com/pots/clay/issues/77", "a fault in clay");
  await assertOnly("https://github.com/advisories/GHSA-abcd-efgh-2345", "a fault in clay");
  await assertOnly(`${kiln}/merge_requests/32`, "memory leak");
  await assertOnly(`${kiln}/issues/32`, "pyrometer");
  await assertFirst("!32", "memory leak");
  assert.deepEqual(await texts("https://github.com/pots/other/pull/41"), []);
  assert.ok((await search("!32")).direct);
});

void test("in a monorepo one PR is one hit, in the page's own package if that has it", async () => {
  await assertOnly("flywheel", "flywheel");
  for (const [project, version] of [
    ["core", "1.1.0"],
    ["cli", "3.0.0"],
  ] as const) {
    for (const { hits } of [await search("flywheel", project), await search(`flywheel project:${project}`)]) {
      assert.deepEqual(
        hits.map((hit) => [hit.place.url, ...versionsOf(hit)]),
        [[`/${project}/${version}/#pr-7`, version]],
      );
    }
  }
});

void test("the page's project comes first", async () => {
  for (const project of ["core", "cli"]) assert.equal((await search("pedal", project)).hits[0]?.project.id, project);
});

void test("texts and refs come back as they were", async () => {
  assert.deepEqual(await texts("blinks"), ["The thermostat blinks | beeps at 100 %u20ac, or 5 €"]);
  assert.deepEqual((await search("http.Server.Drain")).hits[0]?.refs, ["net/http.Server.Drain"]);
});

class LoadError extends Error {}

/** A tab on a host that serves the earlier index until it is told to deploy. */
function tab(): { total: (query: string) => Promise<number>; deploy: () => void; loaded: string[] } {
  let dir = folder("EARLIER_INDEX");
  const loaded: string[] = [];
  const load = (path: string): Promise<unknown> => {
    loaded.push(path);
    return readData(dir, path).catch(() => Promise.reject(new LoadError(path)));
  };
  const edition = new Edition(load, LoadError);
  const run = (query: string): Promise<Results> =>
    edition.run(
      (own) => answer(own, query, { limit: 10 }),
      ({ hasWhole }) => hasWhole,
    );
  return { total: async (query) => (await run(query)).total, deploy: () => (dir = folder("INDEX")), loaded };
}

void test("a tab that searched before a deploy finds the new note", async () => {
  const { total, deploy } = tab();
  assert.equal(await total("pyrometer"), 0);
  deploy();
  assert.equal(await total("pyrometer"), 1);
});

void test("a query that finds something asks the host only now and then", async (context) => {
  context.mock.timers.enable({ apis: ["Date"] });
  const { total, loaded } = tab();
  const stamps = (): number => loaded.filter((path) => path.includes("stamp")).length;
  await total("pedal");
  await total("pedal");
  assert.equal(stamps(), 0);
  context.mock.timers.tick(60_000);
  await total("pedal");
  assert.equal(stamps(), 1);
});
