// Reading the versions that readers type. Their order is the build's, which has seen the whole changelog and so knows
// whether 1.1.1b is a beta or a fix. Go's package version and this file run one file of cases for keys and lines.

/** The words that PEP 440 lets a shorter one stand for before a number: 1.0a1 is 1.0alpha1. */
const fullWords = new Map(Object.entries({ a: "alpha", b: "beta", c: "rc", r: "post", rev: "post" }));

interface Parts {
  epoch: number;
  numbers: number[];
  /** The words and numbers after the numbers, each in one spelling. */
  tokens: string[];
}

export function bare(version: string): string {
  return version
    .trim()
    .toLowerCase()
    .replace(/^(?:v\.?|go)(?=\d)/, "");
}

function partsOf(version: string): Parts {
  const shape = /^(?:(\d+)[!:](?=\d))?(\d{4}-\d\d-\d\d|\d+(?:\.\d+)*)?(.*)$/s;
  const [, epoch = "0", numbers = "", suffix = ""] = shape.exec(bare(version)) ?? [];
  const tokens = (suffix.match(/[a-z]+|\d+|\+/g) ?? []).map((token) => token.replace(/^0+(?=\d)/, ""));
  const full = fullWords.get(tokens[0] ?? "");
  if (full && /^\d/.test(tokens[1] ?? "")) tokens[0] = full;
  return { epoch: Number(epoch), numbers: numbers === "" ? [] : numbers.split(/[.-]/).map(Number), tokens };
}

export function numbersOf(version: string): number[] {
  return partsOf(version).numbers;
}

/** What follows a version's numbers, with its words and numbers parted by dots. */
export function suffixOf(version: string): string {
  return partsOf(version).tokens.join(".");
}

/** Equal for spellings of one version: 1.1 and v1.1.0. */
export function versionKey(version: string): string {
  const { epoch, numbers, tokens } = partsOf(version);
  return `${String(epoch)}!${numbers.join(".").replace(/(?:\.0)+$/, "")} ${tokens.join(".")}`;
}

function compareParts(a: Parts, b: Parts, length: number): number {
  const differences = Array.from({ length }, (_, i) => (a.numbers[i] ?? 0) - (b.numbers[i] ?? 0));
  return a.epoch - b.epoch || (differences.find(Boolean) ?? 0);
}

/** Compares two versions by their numbers alone. */
export function compareNumbers(first: string, second: string): number {
  const [a, b] = [partsOf(first), partsOf(second)];
  return compareParts(a, b, Math.max(a.numbers.length, b.numbers.length));
}

/** Compares a version with a line on the line's own numbers only, so that 1.27.3 and 1.27.0-rc.1 equal 1.27. */
export function compareTo(version: string, bound: string): number {
  const line = partsOf(bound);
  return compareParts(partsOf(version), line, line.numbers.length);
}

export function lineOf(version: string): string {
  const { numbers } = partsOf(version);
  if (numbers.length === 0) return version;
  const epoch = /^[1-9]\d*[!:]/.exec(bare(version))?.[0] ?? "";
  return epoch + numbers.slice(0, 2).join(".");
}

/** The twin of Version.Series: the major version, or before 1.0 the line. A date has none. */
export function seriesOf(version: string): string {
  const leastYear = 1000;
  const [major = leastYear] = numbersOf(version);
  if (major >= leastYear) return "";
  return major === 0 ? lineOf(version) : lineOf(version).replace(/\..*/, "");
}

const vendorSuffix = /^(\D*\d+(?:\.\d+)+(?:[-.]?(?:alpha|beta|rc)[-.]?\d+)?)[-+_~](.+)$/i;
const stageSuffix = /^(?:alpha|beta|rc|pre|preview|dev|snapshot|nightly|canary|next|eap|[abm])(?:$|[^a-z])/i;

/** Drops what a distribution adds to a version, as in v1.27.3-eks-a5565ad. It is the twin of analysis.Upstream. */
export function upstream(version: string): string {
  const [, own, suffix = ""] = vendorSuffix.exec(version) ?? [];
  return own === undefined || stageSuffix.test(suffix) ? version : own;
}
