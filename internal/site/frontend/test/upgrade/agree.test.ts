// internal/site/upgrade runs this, with a site's data and the command's answers.
import "../page";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import type { Match } from "../../src/upgrade/affect/match";
import { type Answer, check } from "../../src/upgrade/check";
import { type Catalog, type Loader, findRelease, loadEarlier, loadTables } from "../../src/upgrade/data";
import { selectUpgrade } from "../../src/upgrade/select";

const { scripts, questions } = JSON.parse(readFileSync(process.env.QUESTIONS ?? "", "utf8")) as {
  scripts: Record<string, string>;
  questions: { from: string; to: string; text: string; answer: string[] }[];
};

function dataOf(name: string): unknown {
  return JSON.parse(scripts[`${name}.js`]?.slice("relnotesData(".length, -")".length) ?? "");
}

const loader: Loader = <T>(_: Catalog, file: string) => Promise.resolve(dataOf(file) as T);

function named(match: Match | undefined): string {
  return match ? ` names ${match.names.join(",")} at ${match.lines.join(",")}` : "";
}

/** In this test, a note's HTML is its URL. */
function describe({ upgrade, entries, prose, earlier, events, earlierEvents, caveats }: Answer): string[] {
  return [
    ...entries.map(
      ({ note, replaced, match }) => `note ${note.html} replacing ${String(replaced.length)}${named(match)}`,
    ),
    ...prose.map(({ note, match }) => `prose ${note.change}${named(match)}`),
    ...earlier.map(({ note, falls = "", match }) => `earlier ${note.url} falls ${falls}${named(match)}`),
    ...[...events, ...earlierEvents].map(
      ({ name, kind = "", event, version, match }) => `event ${name} ${kind} ${event} ${version}${named(match)}`,
    ),
    ...upgrade.had.map(({ note, witness }) => `had ${note.html} in ${witness[0]}`),
    ...upgrade.lacks.map(({ note, arrives }) => `lacks ${note.url} ${String(arrives !== undefined)}`),
    ...upgrade.moves.map((move) => `move ${move.join(" ")}`),
    ...caveats.map(({ reason, names }) => `unchecked ${reason} ${reason === "partial" ? "" : names.join(",")}`),
  ];
}

void test("the page's answers are the command's", async () => {
  const catalog = dataOf("releases") as Catalog;
  const [tables, earlier] = await Promise.all([loadTables(catalog, loader), loadEarlier(catalog, loader)]);
  assert.ok(questions.length > 0);
  for (const { from, to, text, answer } of questions) {
    const [start, end] = [findRelease(catalog, from), findRelease(catalog, to)];
    assert.ok(start && end, `${from} and ${to} are found`);
    const upgrade = await selectUpgrade(catalog, start, end, loader);
    assert.deepEqual([from, to, ...describe(check(upgrade, tables, earlier, text))], [from, to, ...answer]);
  }
});
