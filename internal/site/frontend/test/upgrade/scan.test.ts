// Holds the browser's scanner to Go's, on the texts and the results that internal/core/affect writes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { describe, scan } from "../../src/upgrade/affect/uses";

void test("pasted text is read as Go reads it", () => {
  const cases = JSON.parse(readFileSync(process.env.SCANS ?? "", "utf8")) as { text: string; found: string[] }[];
  assert.ok(cases.length > 0);
  for (const { text, found } of cases) {
    const { uses, objects } = scan(text, ["dockd"]);
    const got = [
      ...objects.map((object) => [object.line, describe(object)].join("|")),
      ...uses.map(({ line, written, key, form, programs }) => [line, written, key, form, programs.join()].join("|")),
    ];
    assert.deepEqual(got, found, JSON.stringify(text));
  }
});
