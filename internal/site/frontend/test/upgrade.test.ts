import "./page";
import assert from "node:assert/strict";
import { test } from "node:test";
import upstreamCases from "../../../core/analysis/testdata/upstream.json";
import literalCases from "../../../output/export/testdata/literal.json";
import type { Note } from "../src/upgrade/data";
import { atLineStart, codeSpan, literal } from "../src/upgrade/markdown";
import { Ticks } from "../src/upgrade/memory";
import { nameIn } from "../src/upgrade/timeline";
import { upstream } from "../src/versions";

void test("a distribution's suffix is dropped as Go drops it", () => {
  for (const [typed = "", version] of upstreamCases) assert.equal(upstream(typed), version);
});

void test("text stays text as it does in the command's Markdown", () => {
  for (const { text, markdown, code } of literalCases)
    assert.equal(code ? codeSpan(text) : atLineStart(literal(text)), markdown);
});

void test("a timeline takes a gate as it is set", () => {
  for (const typed of ["NightShift=true", " --feature-gates=NightShift=false", "NightShift: true"])
    assert.equal(nameIn(typed), "NightShift");
});

void test("ticks from two tabs and from the first release all stay", () => {
  const storage = new Map([["relnotes:/:done:p", '["note-1a"]']]);
  const localStorage = { getItem: storage.get.bind(storage), setItem: storage.set.bind(storage) };
  Object.defineProperty(globalThis, "localStorage", { value: localStorage });
  const [old, a, b] = [{ change: "pr-1", former: ["note-1a"] }, { change: "pr-2" }, { change: "pr-3" }] as [
    Note,
    Note,
    Note,
  ];
  const [first, second] = [new Ticks("p"), new Ticks("p")];
  first.set(a, true);
  second.set(b, true);
  assert.deepEqual([old, a, b].map(new Ticks("p").read()), [true, true, true]);
  first.set(old, false);
  assert.deepEqual([old, a, b].map(second.read()), [false, true, true]);
});
