// The twin of analysis.PastedKeys. Both run internal/analysis/testdata/pasted.json.

function flagKey(text: string): string {
  return `--${text.toLowerCase().replace(/[-_]/g, "")}`;
}

/** The names in one token, each as its key and whether it is an UpperCamelCase identifier. */
function* names(token: string): Generator<[key: string, written: string, identifier: boolean]> {
  const api = /(?:^|\/)([a-z][a-z0-9.]*\/v\d+(?:(?:alpha|beta)\d+)?)(?:$|[/.])/.exec(token)?.[1];
  if (api) yield [api, api, false];
  if (token.startsWith("//") || (!token.startsWith("-") && token.includes("."))) return;
  for (const part of token.split("/")) {
    const [word = ""] = part.split(".");
    if (/^(?:--[A-Za-z]|-X[a-z])/.test(word)) yield [flagKey(word), word, false];
    else if (/^[a-z][a-z0-9]*_[a-z0-9_]*$/.test(word) && word.length > 2) yield [word, word, false];
    else if (/^(?=.+[A-Z])(?=(?:[^a-z]*[a-z]){3})[A-Z][A-Za-z0-9]+$/.test(word)) yield [word.toLowerCase(), word, true];
  }
}

/** The keys of the names in flags, a config file or manifests, each with its spelling there. */
export function pastedKeys(text: string): Map<string, string> {
  const keys = new Map<string, string>();
  const add = (key: string, written: string): unknown => keys.has(key) || keys.set(key, written);
  for (const found of text.matchAll(/[\w./-]{3,}/g)) {
    const token = found[0].slice(0, 1000).replace(/[./-]+$/, "");
    const before = text.slice(Math.max(0, found.index - 12), found.index);
    const assigned = /^["' ]*[:=]/.test(text.slice(found.index + token.length, found.index + token.length + 80));
    const isValue = /:[ \t]+["']?$/.test(before);
    for (const [key, written, identifier] of names(token)) if (!identifier || assigned || !isValue) add(key, written);
    const isKey = assigned || /name["']?:[ \t]*["']?$/.test(before) || (token.includes("-") && !isValue);
    if (/^[a-z][a-z0-9]*[-_A-Z][\w-]*$/.test(token) && token !== "apiVersion" && isKey) add(flagKey(token), token);
    if (/^[a-z][a-z0-9]*\.[A-Z]\w*(?:\.[A-Z]\w*)?$/.test(token)) add(token.toLowerCase(), token);
  }
  return keys;
}
