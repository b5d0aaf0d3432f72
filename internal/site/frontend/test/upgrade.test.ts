import "./page";
import assert from "node:assert/strict";
import { test } from "node:test";
import upstreamCases from "../../../core/analysis/testdata/upstream.json";
import literalCases from "../../../output/export/testdata/literal.json";
import type { Note } from "../src/upgrade/data";
import { exposure } from "../src/upgrade/exposure";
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

void test("a fix outranks a range, and what is fixed later is not hidden", () => {
  const upTo = (...ends: string[]) => ends.map((to) => ({ from: "", to }));
  const [spans, fixes] = [upTo("1.29.12", "1.30.8", "1.31.4"), ["1.29.13", "1.30.9", "1.31.5"]];
  const verdicts = (versions: string) => versions.split(" ").map((version) => exposure(version, spans, fixes));
  assert.deepEqual(verdicts("1.29.13 1.30.9 1.30.10 1.32.0"), ["clear", "clear", "clear", "clear"]);
  assert.deepEqual(verdicts("1.28.20 1.30.8 1.31.0-rc.1"), ["affected", "affected", "affected"]);
  assert.equal(exposure("1.26.1", [], ["1.25.7", "1.26.2"]), "later");
  assert.equal(exposure("1.26.2", [], ["1.26.2", "1.27.0"]), "clear");
  assert.equal(exposure("1.26.2-rc.1", [], ["1.26.2"]), "later");
  assert.equal(exposure("1.25.9", [], ["1.24.3", "1.26.2"]), "later");
  assert.equal(exposure("2.0.0", [{ from: "1.0", to: "" }], ["1.4.1"]), "clear");
  assert.equal(exposure("2.0.0", [{ from: "1.0", to: "" }], []), "affected");
  assert.equal(exposure("2.0.0", [], []), "unknown");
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
