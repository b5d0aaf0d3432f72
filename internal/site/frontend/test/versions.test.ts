import assert from "node:assert/strict";
import { test } from "node:test";
import cases from "../../../core/version/testdata/cases.json";
import { compareTo, compareVersions, isPrerelease, lineOf, versionKey } from "../src/versions";

function pairs(list: string): [string, string][] {
  const versions = list.split(" ");
  return versions.flatMap((a, i) => versions.slice(i + 1).map((b): [string, string] => [a, b]));
}

void test("the browser orders versions as Go does", () => {
  for (const [a, b] of cases.ascending.flatMap(pairs)) {
    assert.ok(compareVersions(a, b) < 0 && compareVersions(b, a) > 0, `${a} is before ${b}`);
    assert.notEqual(versionKey(a), versionKey(b));
  }
  for (const [a, b] of cases.equal.flatMap(pairs)) {
    assert.equal(compareVersions(a, b), 0, `${a} is ${b}`);
    assert.equal(versionKey(a), versionKey(b));
  }
});

void test("the browser knows pre-releases and lines as Go does", () => {
  for (const version of cases.prereleases.split(" ")) assert.ok(isPrerelease(version), version);
  for (const version of cases.finals.split(" ")) assert.ok(!isPrerelease(version), version);
  for (const [version, line] of Object.entries(cases.lines)) {
    assert.equal(lineOf(version), line);
    assert.equal(compareTo(version, line), 0);
  }
});
