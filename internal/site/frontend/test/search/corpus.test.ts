import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { type Hit, answer } from "../../src/search/answer";
import type { Store } from "../../src/search/store";
import { checkCounts } from "./counts";
import { folder, openIndex } from "./index";

const store = await openIndex("INDEX");

async function hits(query: string, within = store): Promise<Hit[]> {
  return (await answer(within, query, { limit: 10 })).hits;
}

async function assertAccuracy(context: TestContext, within: Store, file: string, hitRate: number, mrr: number) {
  const lines = readFileSync(join(folder("EXPECTED"), file), "utf8")
    .trim()
    .split("\n");
  const ranks: number[] = [];
  for (const line of lines) {
    const { q, project, refs } = JSON.parse(line) as { q: string; project: string; refs: string[] };
    const answers = (hit: Hit): boolean => hit.project.id === project && hit.refs.some((ref) => refs.includes(ref));
    ranks.push(1 + (await hits(q, within)).findIndex(answers));
  }
  const found = ranks.filter((rank) => rank > 0);
  const measured = [
    found.length / lines.length,
    found.reduce((sum, rank) => sum + 1 / rank, 0) / lines.length,
  ] as const;
  context.diagnostic(`hit@10 and MRR: ${measured.map((figure) => figure.toFixed(3)).join(" ")}`);
  assert.ok(measured[0] >= hitRate && measured[1] >= mrr, measured.join(" "));
}

void test("in a note's own words", (context) => assertAccuracy(context, store, "queries.jsonl", 0.99, 0.97));

void test("in other words", async (context) => {
  await assertAccuracy(context, await openIndex("REWORDED_INDEX"), "reworded.jsonl", 0.9, 0.77);
});

void test("names, flags and addresses", async () => {
  const anchors = {
    "KT-18": "#kt-18",
    "http.Server.Shutdown": "#net/http.Server.Shutdown",
    "time.Duration": "#time.Duration",
    "x/net v0.13.0": "#dependencies",
    NOTE_TRACK: "#syscall.NOTE_TRACK",
    "kubectl get deploy -o wide": "#pr-39240",
    "pr.k8s.io/101093": "#pr-101093",
    "https://github.com/golang/go/issues/50436#issuecomment-1": "#os/exec.Cmd.Cancel",
  };
  for (const [query, anchor] of Object.entries(anchors)) {
    assert.ok((await hits(query))[0]?.place.url.endsWith(anchor), query);
  }
  assert.deepEqual(await hits("https://github.com/golang/go/issues/53317"), []);
});

void test("typos and dashes find the word that was meant", async () => {
  const meant = {
    kubctl: /kube?ctl/i,
    kuberentes: /kuber(ne|en)tes/i,
    "--cert-dri": /cert-dir/,
    "-jvm-target": /jvm.?target/i,
  };
  for (const [query, pattern] of Object.entries(meant)) {
    const found = await hits(query);
    assert.ok(found.length > 4 && found.every(({ texts }) => pattern.test(texts.join())), query);
  }
});

void test("Go's symbols do not bury sentences", async () => {
  for (const word of ["signal", "socket", "track", "mount"]) {
    assert.ok(
      (await hits(word)).every(({ project }) => project.id !== "go"),
      word,
    );
  }
});

void test("counts are true", async () => {
  for (const query of ["auth", "perf", '"read only" kind:bug', "leak version:1.25..1.27"]) {
    assert.ok((await checkCounts(store, query)).length > 0);
  }
});
