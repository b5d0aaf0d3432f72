// Holds what each address of relnotes.k8s.io with one filter opens against the release tool's own records.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { answer } from "../../src/search/answer";
import { queryOfLink } from "../../src/search/kubernetes";
import { folder, openIndex } from "./index";

interface NoteRecord {
  pr_number: number;
  text?: string;
  markdown?: string;
  do_not_publish?: boolean;
  areas?: string[];
  kinds?: string[];
  sigs?: string[];
  documentation?: { type: string }[];
}

const store = await openIndex("INDEX");

/** For each address with one filter, the releases in which the records give it each PR. */
const wanted = new Map<string, Map<string, string[]>>();
for (const name of readdirSync(folder("RECORDS"))) {
  const version = name.replace(/^release-notes-|\.json$/g, "");
  const records = JSON.parse(readFileSync(join(folder("RECORDS"), name), "utf8")) as Record<string, NoteRecord>;
  for (const record of Object.values(records)) {
    if (record.do_not_publish || !`${record.text ?? ""}${record.markdown ?? ""}`.trim()) continue;
    const { areas = [], kinds = [], sigs = [], documentation = [] } = record;
    const filters = {
      areas,
      kinds,
      sigs,
      documentation: documentation.map(({ type }) => type),
      releaseVersions: [version],
    };
    for (const [parameter, values] of Object.entries(filters)) {
      for (const address of new Set(values.map((value) => new URLSearchParams({ [parameter]: value }).toString()))) {
        const own = wanted.get(address) ?? new Map<string, string[]>();
        wanted.set(address, own.set(version, [...(own.get(version) ?? []), `pr-${record.pr_number}`]));
      }
    }
  }
}

void test("each filter finds its PRs and no others, though a PR and its cherry-picks are one hit", async () => {
  assert.ok(wanted.size > 200);
  for (const [address, byRelease] of wanted) {
    const { hits, total } = await answer(store, await queryOfLink(store, new URLSearchParams(address)), {
      limit: Infinity,
    });
    const found = new Set(hits.flatMap(({ refs }) => refs));
    const all = new Set([...byRelease.values()].flat());
    const shown = [...byRelease].filter(([version]) => !version.includes("-") || address.endsWith(version));
    assert.deepEqual(
      shown.flatMap(([, refs]) => refs).filter((ref) => !found.has(ref)),
      [],
      address,
    );
    assert.ok(
      hits.every(({ refs }) => refs.some((ref) => all.has(ref))),
      address,
    );
    if (address.startsWith("releaseVersions=")) assert.equal(total, all.size, address);
  }
});
