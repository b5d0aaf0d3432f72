// Comparing versions that readers type. The order of real releases comes from the build, which has seen the whole
// file and so knows whether 1.1.1b is a beta or a fix. Go's package version and this file run one file of cases.

// The stages of a release, in order.
const [DEVELOPMENT, MILESTONE, ALPHA, BETA, PREVIEW, CANDIDATE, FINAL, FOLLOW_UP] = [0, 1, 2, 3, 4, 5, 6, 7];

const stageWords: [number, string][] = [
  [DEVELOPMENT, "dev snapshot nightly canary"],
  [MILESTONE, "m milestone eap"],
  [ALPHA, "a alpha"],
  [BETA, "b beta"],
  [PREVIEW, "pre preview"],
  [CANDIDATE, "rc cr c"],
  [FINAL, "final release ga stable lts"],
  [FOLLOW_UP, "post rev r p pl patch hotfix sp fix"],
];
const stages = new Map(stageWords.flatMap(([stage, words]) => words.split(" ").map((word) => [word, stage] as const)));

/** The words that PEP 440 lets a shorter one stand for before a number: 1.0a1 is 1.0alpha1. */
const fullWords = new Map(Object.entries({ a: "alpha", b: "beta", c: "rc", r: "post", rev: "post" }));

interface Parts {
  epoch: number;
  numbers: number[];
  /** What follows the numbers, as written. */
  suffix: string;
  /** The suffix's words and numbers, each in one spelling. */
  tokens: string[];
  isDate: boolean;
}

export function bare(version: string): string {
  return version
    .trim()
    .toLowerCase()
    .replace(/^(?:v\.?|go)(?=\d)/, "");
}

function isNumber(token: string | undefined): boolean {
  return /^\d/.test(token ?? "");
}

function partsOf(version: string): Parts {
  const shape = /^(?:(\d+)[!:](?=\d))?(\d{4}-\d\d-\d\d|\d+(?:\.\d+)*)?(.*)$/s;
  const [, epoch = "0", numbers = "", suffix = ""] = shape.exec(bare(version)) ?? [];
  const tokens = (suffix.match(/[a-z]+|\d+|\+/g) ?? []).map((token) => token.replace(/^0+(?=\d)/, ""));
  const full = fullWords.get(tokens[0] ?? "");
  if (full && isNumber(tokens[1])) tokens[0] = full;
  return {
    epoch: Number(epoch),
    numbers: numbers === "" ? [] : numbers.split(/[.-]/).map(Number),
    suffix,
    tokens,
    isDate: numbers.includes("-"),
  };
}

export function numbersOf(version: string): number[] {
  return partsOf(version).numbers;
}

/** Equal for spellings of one version: 1.1 and v1.1.0. */
export function versionKey(version: string): string {
  const { epoch, numbers, tokens } = partsOf(version);
  return `${String(epoch)}!${numbers.join(".").replace(/(?:\.0)+$/, "")} ${tokens.join(".")}`;
}

function stageOf({ suffix, tokens, isDate }: Parts): number {
  const [first, second] = tokens;
  if (first === undefined) return FINAL;
  if (first === "+" || /^(?:[d-z]|z[a-z])$/.test(suffix)) return FOLLOW_UP;
  const word = first === "pre" && second !== undefined ? second : first; // RubyGems writes 1.15.0.pre.beta.
  const stage = isNumber(first) ? DEVELOPMENT : (stages.get(word) ?? PREVIEW);
  const onlyStage = stages.has(first) && (tokens.length === 1 || (tokens.length === 2 && isNumber(second)));
  const isSlug = isDate && !onlyStage;
  return isSlug ? Math.max(stage, FINAL) : stage;
}

/** Whether a version's own text says that it comes before a final release. */
export function isPrerelease(version: string): boolean {
  const parts = partsOf(version);
  if (parts.numbers.length === 0) return false;
  const stage = stageOf(parts);
  return stage < FINAL || (stage === FOLLOW_UP && /^[^+]*dev/.test(parts.suffix));
}

/** The sorts of token, in order: 1.0a1.dev1 < 1.0a1 < 1.0a1+build < 1.0a1.2 < 1.0a1.post1. */
function sortOf(token: string): number {
  const special = ["dev", "", "+"];
  if (special.includes(token)) return special.indexOf(token);
  return isNumber(token) ? special.length : special.length + 1;
}

function compareTokens(a: string, b: string): number {
  if (a === b) return 0;
  const byLength = isNumber(a) && isNumber(b) ? a.length - b.length : 0;
  return sortOf(a) - sortOf(b) || byLength || (a < b ? -1 : 1);
}

/** Returns the first difference between two lists, within the given length. */
function firstDifference(length: number, differenceAt: (index: number) => number): number {
  for (let index = 0; index < length; index++) {
    const difference = differenceAt(index);
    if (difference) return difference;
  }
  return 0;
}

function compareNumbers(a: Parts, b: Parts, length: number): number {
  return a.epoch - b.epoch || firstDifference(length, (i) => (a.numbers[i] ?? 0) - (b.numbers[i] ?? 0));
}

/** Puts Unversioned before every number, and Unreleased after. */
function classOf(version: string): number {
  if (bare(version) === "unversioned") return -1;
  return bare(version) === "unreleased" ? 1 : 0;
}

/** Orders two whole versions, oldest first: 1.3.2-rc.1 is before 1.3.2. */
export function compareVersions(first: string, second: string): number {
  const [a, b] = [partsOf(first), partsOf(second)];
  const tokenCount = Math.max(a.tokens.length, b.tokens.length);
  return (
    classOf(first) - classOf(second) ||
    compareNumbers(a, b, Math.max(a.numbers.length, b.numbers.length)) ||
    stageOf(a) - stageOf(b) ||
    firstDifference(tokenCount, (i) => compareTokens(a.tokens[i] ?? "", b.tokens[i] ?? ""))
  );
}

/** Compares a version with a line on the line's own numbers only, so that 1.27.3 and 1.27.0-rc.1 equal 1.27. */
export function compareTo(version: string, bound: string): number {
  const line = partsOf(bound);
  return compareNumbers(partsOf(version), line, line.numbers.length);
}

export function lineOf(version: string): string {
  const { numbers } = partsOf(version);
  if (numbers.length === 0) return version;
  const epoch = /^[1-9]\d*[!:]/.exec(bare(version))?.[0] ?? "";
  return epoch + numbers.slice(0, 2).join(".");
}

const vendorSuffix = /^(\D*\d+(?:\.\d+)+(?:[-.]?(?:alpha|beta|rc)[-.]?\d+)?)[-+_~](.+)$/i;
const stageSuffix = /^(?:alpha|beta|rc|pre|preview|dev|snapshot|nightly|canary|next|eap|[abm])(?:$|[^a-z])/i;

/** Drops what a distribution adds to a version, as in v1.27.3-eks-a5565ad. It is the twin of analysis.Upstream. */
export function upstream(version: string): string {
  const [, own, suffix = ""] = vendorSuffix.exec(version) ?? [];
  return own === undefined || stageSuffix.test(suffix) ? version : own;
}
