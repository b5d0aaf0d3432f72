// internal/site/upgrade runs this, with a site's data and the command's answers.
import "../page";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { advisoriesOf } from "../../src/upgrade/advisories";
import type { Match } from "../../src/upgrade/affect/match";
import { type Answer, check } from "../../src/upgrade/check";
import { type Catalog, type Loader, loadEarlier, loadTables } from "../../src/upgrade/data";
import type { Exposures } from "../../src/upgrade/exposure";
import { type Filter, passes } from "../../src/upgrade/filter";
import { endAt, locateEnd, selectUpgrade, silentMajors } from "../../src/upgrade/select";

const { scripts, questions } = JSON.parse(readFileSync(process.env.QUESTIONS ?? "", "utf8")) as {
  scripts: Record<string, string>;
  questions: { from: string; to: string; text: string; filter: Filter; answer: string[] }[];
};

function dataOf(name: string): unknown {
  return JSON.parse(scripts[`${name}.js`]?.slice("relnotesData(".length, -")".length) ?? "");
}

const loader: Loader = <T>(_: Catalog, file: string) => Promise.resolve(dataOf(file) as T);

function named(match: Match | undefined): string {
  return match ? ` names ${match.names.join(",")} at ${match.lines.join(",")}` : "";
}

function describe(answer: Answer, filter: Filter): string[] {
  const { upgrade, entries, prose, earlier, events, earlierEvents, caveats } = answer;
  const advisories = upgrade.catalog.hasRecords ? advisoriesOf(upgrade, dataOf("exposure") as Exposures) : [];
  return [
    ...entries.map(
      ({ note, replaced, match }) => `note ${note.url} replacing ${String(replaced.length)}${named(match)}`,
    ),
    ...prose.map(({ note, match }) => `prose ${note.change}${named(match)}`),
    ...earlier.map(({ note, falls = "", match }) => `earlier ${note.url} falls ${falls}${named(match)}`),
    ...[...events, ...earlierEvents].map(
      ({ name, kind = "", event, version, match }) => `event ${name} ${kind} ${event} ${version}${named(match)}`,
    ),
    ...upgrade.had.map(({ note, witness }) => `had ${note.url} in ${witness[0]}`),
    ...upgrade.lacks.map(({ note, arrives }) => `lacks ${note.url} ${String(arrives !== undefined)}`),
    ...upgrade.moves.map((move) => `move ${move.join(" ")}`),
    ...upgrade.guides.map(({ url }) => `guide ${url}`),
    ...silentMajors(upgrade, [...entries, ...prose]).map((major) => `silent ${major}`),
    ...advisories.map(({ record, status, fix = "" }) => `advisory ${record.id} ${status} ${fix}`),
    ...[...entries, ...prose].filter((entry) => passes(entry, filter)).map(({ note }) => `passes ${note.change}`),
    ...caveats.map(({ reason, names }) => `unchecked ${reason} ${reason === "partial" ? "" : names.join(",")}`),
  ];
}

void test("the page's answers are the command's", async () => {
  const catalog = dataOf("releases") as Catalog;
  const [tables, earlier] = await Promise.all([loadTables(catalog, loader), loadEarlier(catalog, loader)]);
  assert.ok(questions.length > 0);
  for (const { from, to, text, filter, answer } of questions) {
    const [start, end] = [locateEnd(catalog, from), locateEnd(catalog, to)];
    assert.ok(start.placed && end.placed, `${from} and ${to} are placed`);
    const upgrade = await selectUpgrade(catalog, endAt(catalog, start), endAt(catalog, end), loader);
    assert.deepEqual([from, to, ...describe(check(upgrade, tables, earlier, text), filter)], [from, to, ...answer]);
  }
});
