// Comparing versions that readers type. The order of real releases comes from the build.

export function bare(version: string): string {
  return version
    .trim()
    .toLowerCase()
    .replace(/^(?:v|go)(?=\d)/, "");
}

export function numbersOf(version: string): number[] {
  return (/^\d+(?:\.\d+)*/.exec(bare(version))?.[0].split(".") ?? []).map(Number);
}

/** Equal for spellings of one version: 1.1 and v1.1.0. */
export function versionKey(version: string): string {
  const [, numbers = "", suffix = ""] = /^(\d+(?:\.\d+)*)?(.*)$/s.exec(bare(version)) ?? [];
  const tokens = (suffix.match(/[a-z]+|\d+/g) ?? []).map((token) => token.replace(/^0+(?=\d)/, ""));
  return `${numbers
    .split(".")
    .map(Number)
    .join(".")
    .replace(/(?:\.0)+$/, "")} ${tokens.join(".")}`;
}

/** Compares a version with a bound on the bound's own numbers only, so that 1.27.3 equals the line 1.27. */
export function compareTo(version: string, bound: string): number {
  const own = numbersOf(version);
  for (const [i, number] of numbersOf(bound).entries()) {
    const difference = (own[i] ?? 0) - number;
    if (difference) return difference;
  }
  return 0;
}

export function lineOf(version: string): string {
  return numbersOf(version).slice(0, 2).join(".") || version;
}
