import assert from "node:assert/strict";
import { test } from "node:test";
import cases from "../../../core/version/testdata/cases.json";
import { locate } from "../src/upgrade/locate";
import { compareTo, lineOf, versionKey } from "../src/versions";

function pairs(list: string): [string, string][] {
  const versions = list.split(" ");
  return versions.flatMap((a, i) => versions.slice(i + 1).map((b): [string, string] => [a, b]));
}

void test("the browser tells versions apart as Go does", () => {
  for (const [a, b] of cases.ascending.flatMap(pairs)) assert.notEqual(versionKey(a), versionKey(b));
  for (const [a, b] of cases.equal.flatMap(pairs)) assert.equal(versionKey(a), versionKey(b));
});

void test("a version that a list lacks takes its place from the list's own order", () => {
  const below = (list: string, typed: string): string => {
    const known = list.split(" ").map((version) => ({ version, prerelease: version.includes("rc") }));
    const { index, found, placed } = locate(known, typed);
    return placed ? `${found ? "is" : "after"} ${known[index]?.version ?? "none"}` : "unplaced";
  };
  assert.equal(below("1.1.1 1.1.1a 1.1.1c", "1.1.1b"), "after 1.1.1a");
  assert.equal(below("1.1.0 1.1.1a 1.1.1c", "1.1.1"), "after 1.1.0");
  assert.equal(below("1.0.0 2.0.0-rc.1 2.0.1", "2.0"), "after 2.0.0-rc.1");
  assert.equal(below("2.0.0-rc.1 2.0.0-rc.10 2.0.0", "2.0.0-rc.9"), "after 2.0.0-rc.1");
  assert.equal(below("2.3-1 2.3-3", "2.3-2"), "after 2.3-1");
  assert.equal(below("1.2.0 1.3.0", "v1.2.0-eks-1"), "is 1.2.0");
  assert.equal(below("2024.03.1 1.0.0 1.1.0", "1.0.7"), "after 1.0.0");
  assert.equal(below("2024.03.1 1.0.0 1.1.0", "2024.04"), "after 2024.03.1");
  assert.equal(below("1.0.0 1.1.0", "0.27.2"), "after none");
  for (const typed of ["1.1.1", "1.0.x", "soon", "1.1.0-beta.1"])
    assert.equal(below("1.0.0 1.1.0 Unreleased", typed), "unplaced", typed);
});

void test("the browser knows lines as Go does", () => {
  for (const [version, line] of Object.entries(cases.lines)) {
    assert.equal(lineOf(version), line);
    assert.equal(compareTo(version, line), 0);
  }
});
