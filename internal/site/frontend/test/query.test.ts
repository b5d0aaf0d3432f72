import assert from "node:assert/strict";
import { test } from "node:test";
import { family, stem } from "../src/search/english";
import { parseQuery } from "../src/search/query";
import { toggled } from "../src/search/rewrite";
import { parseRef } from "../src/search/ref";

void test("a query is words, phrases, exclusions and filters", () => {
  const query = parseQuery('Cert-dir “read only” -windows -"a b" -kind:bug,docs sig:"API Machinery" is: http://x');
  assert.deepEqual(
    query.chunks.map(({ words }) => words.join("+")),
    ["Cert+dir", "read", "only", "x"],
  );
  assert.deepEqual(query.phrases, [["read", "only"]]);
  assert.deepEqual(
    query.excluded.map(({ typed }) => typed),
    ["windows", "a b"],
  );
  assert.deepEqual(
    query.filters.map(({ name, value, negated }) => `${negated ? "-" : ""}${name}=${value}`),
    ["-kind=bug", "-kind=docs", "group=api machinery"],
  );
});

void test("only a last space or a quote finishes the last word", () => {
  for (const typed of ["auth", "auth kind:bug", "auth -windows", "kind:bug auth"])
    assert.ok(parseQuery(typed).open, typed);
  for (const typed of ["auth ", '"auth"', "kind:bug auth "]) assert.ok(!parseQuery(typed).open, typed);
});

void test("a dash makes a flag of a letter, and of a word that the notes write so", () => {
  const dashes = (typed: string): unknown[] =>
    parseQuery(typed, (word) => word === "jvm-target").chunks.map((chunk) => chunk.dashes);
  assert.deepEqual(dashes("-o -jvm-target -Xopt-in --all —all -other"), ["-", "-", "-", "--", "--"]);
});

void test("among other words, only a sign or an address makes a ref", () => {
  const { chunks } = parseQuery("HTTP/2 (#12) go.dev/issue/5");
  assert.deepEqual(
    chunks.map(({ words, ref }) => ref?.number ?? words),
    [["HTTP", "2"], "12", "5"],
  );
});

void test("refs and addresses", () => {
  const cases = {
    "#12": "12 pr,issue",
    "(GH-12)": "12 pr,issue",
    "!32": "32 pr",
    kt18: "18 kt",
    "golang/go#5": "5 pr,issue golang/go",
    "https://www.github.com/Golang/go/issues/5?x=1#y": "5 issue,pr github.com/golang/go",
    "go.dev/issue/5": "5 issue,pr github.com/golang/go",
    "https://pr.k8s.io/7/": "7 pr,issue github.com/kubernetes/kubernetes",
    "https://gitlab.com/a/b/c/-/issues/3": "3 issue gitlab.com/a/b/c",
    "https://youtrack.jetbrains.com/issue/KT-18/Move-exceptions?x": "18 kt",
    "https://nvd.nist.gov/vuln/detail/CVE-2023-2728#range": "2023-2728 cve",
    "https://cve.mitre.org/cgi-bin/cvename.cgi?name=CVE-2023-2728": "2023-2728 cve",
    "https://example.org/docs/": "",
    "memory leak": "",
  };
  for (const [typed, wanted] of Object.entries(cases)) {
    const ref = parseRef(typed);
    assert.equal([ref?.number, ref?.prefixes, ref?.repository].join(" ").trim(), wanted, typed);
  }
});

void test("a click on a facet replaces that filter's values, or takes its own out", () => {
  assert.equal(toggled("sig:a OR area:b OR leak", "area", "b"), "sig:a OR leak");
  assert.equal(toggled("sig:a OR area:b", "sig", "c"), "sig:a OR area:b sig:c");
  assert.equal(toggled("leak version:1.25..1.27", "version", "1.26"), "leak version:1.26");
  assert.equal(toggled("leak -kind:docs kind:bug,feature", "kind", "bug"), "leak -kind:docs kind:feature");
  assert.equal(toggled("leak package:net", "sig", "node"), "leak sig:node");
  assert.equal(toggled("auth ", "kind", "bug"), "kind:bug auth ");
  assert.equal(toggled('"read only', "kind", "bug"), '"read only" kind:bug');
});

void test("inflections have one stem, and kin one family", () => {
  const inflections = [
    "use used uses using",
    "policy policies",
    "cookie cookies",
    "stop stopped stopping",
    "add adds added",
  ];
  inflections.push("alias aliases", "class classes", "validate validation validating", "need needed needs");
  for (const forms of inflections) assert.equal(new Set(forms.split(" ").map(stem)).size, 1, forms);
  for (const forms of ["indent indentation", "normalize normalization", "correct correctly", "format formatter"]) {
    assert.equal(new Set(forms.split(" ").map(family)).size, 1, forms);
  }
});
