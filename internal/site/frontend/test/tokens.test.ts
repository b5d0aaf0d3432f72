import assert from "node:assert/strict";
import { test } from "node:test";
import cases from "../../search/testdata/tokens.json";
import { chunks, humps, symbols } from "../src/search/tokens";

void test("the browser splits text as Go does", () => {
  for (const wanted of cases) {
    if (wanted.words) assert.deepEqual(chunks(wanted.text), wanted.words, wanted.text);
    if (wanted.symbols) assert.deepEqual(symbols(wanted.text), wanted.symbols, wanted.text);
    if (wanted.humps) assert.deepEqual(humps(wanted.text), wanted.humps, wanted.text);
  }
});
