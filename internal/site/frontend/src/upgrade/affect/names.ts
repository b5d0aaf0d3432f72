// The twin of internal/core/spelling, and of keys.go in internal/core/affect.

/** What a word's spelling says that it is. */
export type Shape =
  | "plainWord"
  | "capitalised"
  | "upperCamel"
  | "lowerCamel"
  | "snake"
  | "kebab"
  | "dotted"
  | "flag"
  | "apiVersion"
  | "qualified"
  | "noName";

export const apiPattern = /(?:^|\/)([a-z][a-z0-9.-]*\/v\d+(?:(?:alpha|beta)\d+)?)(?:$|[/.])/i;
const hostPattern = /^(?:[a-z0-9-]+\.)+(?:io|com|org|net|dev|sh|ai|co|cloud|aws)(?:$|\/)/i;
const dottedName = /^[A-Za-z][\w-]+(?:\.[A-Za-z][\w-]*)+$/;
const fileEnding = /\.(?:ya?ml|json|toml|conf|md|txt|go|js|ts|py|sh|exe|crt|pem|sock|html)$/;
const flagPattern = /^(?:--[A-Za-z]|-X.|-[A-Za-z].{4})/;
const shortestName = 3;
const longestName = 400;

export function isUnstable(word: string): boolean {
  return /v\d+(?:alpha|beta)\d+$/.test(word);
}

export function shapeOf(word: string): Shape {
  if (word.length < shortestName || word.length > longestName) return "noName";
  if (word.startsWith("-")) return flagPattern.test(word) ? "flag" : "noName";
  if (word.includes("/v") && apiPattern.test(word)) return "apiVersion";
  if (hostPattern.test(word)) return "qualified";
  if (/[./]/.test(word)) return dottedName.test(word) && !fileEnding.test(word) ? "dotted" : "noName";
  if (!/^[A-Za-z]/.test(word)) return "noName";
  if (word.includes("-")) return "kebab";
  if (word.includes("_")) return "snake";
  if (/^[a-z]/.test(word)) return /[A-Z]/.test(word) ? "lowerCamel" : "plainWord";
  return /.[A-Z]/.test(word) && /[a-z]/.test(word) ? "upperCamel" : "capitalised";
}

/** Equal for the spellings of one name, such as --max-pods, maxPods and MAX_PODS. */
export function flat(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]/g, "");
}

export function pathKey(parts: string[]): string {
  return parts.slice(-2).map(flat).join(".");
}

/** The key of a name in code under its owner, which are the last two of some parts. */
export function memberKey(parts: string[]): string {
  return `${flat(parts.at(-2) ?? "")}.${parts.at(-1) ?? ""}`;
}

/** Equal for NetworkPolicy, NetworkPolicyList and networkpolicies. */
export function kindKey(kind: string): string {
  const key = flat(kind).replace(/list$/, "");
  if (key.endsWith("ies")) return key.replace(/ies$/, "y");
  if (key.endsWith("sses")) return key.replace(/es$/, "");
  return key.endsWith("ss") ? key : key.replace(/s$/, "");
}

/** A label's or an image's host, and its host with its first name. */
export function qualifiedKeys(word: string): string[] {
  const parts = word.toLowerCase().split("/");
  return [...new Set([parts[0] ?? "", parts.slice(0, 2).join("/")])];
}

/** The keys of all the ways in which a note or a table may name an object's API. A star stands for any part. */
export function apiKeys(apiVersion: string, writtenKind: string): string[] {
  const [api, kind] = [apiVersion.toLowerCase(), kindKey(writtenKind)];
  if (api === "") return [`* ${kind}`];
  if (!api.includes("/")) return [`${api} ${kind}`];
  const [group, version] = [api.slice(0, api.indexOf("/")), api.slice(api.indexOf("/") + 1)];
  const ofGroup = `${version} ${kindKey(group.split(".")[0] ?? "")}`;
  if (kind === "") return [api, `${api} *`, ofGroup];
  const ofList = writtenKind.endsWith("List") ? [`${api} ${flat(writtenKind)}`] : [];
  return [api, `${api} ${kind}`, `${group} ${kind}`, `${version} ${kind}`, ofGroup, ...ofList];
}
