// The twin of internal/search/token.go. Both run its testdata/tokens.json.

const unaccented: Record<string, string> = {
  ß: "ss",
  ø: "o",
  Ø: "O",
  ł: "l",
  Ł: "L",
  æ: "ae",
  Æ: "AE",
  œ: "oe",
  Œ: "OE",
  đ: "d",
  Đ: "D",
  ı: "i",
};

export function fold(text: string): string {
  return text
    .replace(/[ßøØłŁæÆœŒđĐı]/g, (letter) => unaccented[letter] ?? letter)
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "");
}

const unspaced = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]`;
const letter = String.raw`(?:(?!${unspaced})[\p{L}\p{N}])`;
const chunkPattern = new RegExp(`${unspaced}+|${letter}+(?:[-_./]${letter}+)*`, "gu");
export const isUnspaced = new RegExp(`^${unspaced}`, "u");

/** The runs of text that belong together, each as its words. */
export function chunks(text: string): string[][] {
  return (fold(text).match(chunkPattern) ?? []).map(words);
}

function words(chunk: string): string[] {
  if (isUnspaced.test(chunk)) {
    const characters = Array.from(chunk);
    return characters.length === 1
      ? characters
      : characters.slice(1).map((second, i) => `${characters[i] ?? ""}${second}`);
  }
  return [...chunk.matchAll(/([A-Za-z]*)(\d+(?:\.\d+)+)|[^-_./]+/g)].flatMap(([word, name, version]) => {
    if (!version) return [word];
    return name && name.toLowerCase() !== "v" ? [name, version] : [version];
  });
}

/** The parts of a camelCase word, if it has several. */
export function humps(word: string): string[] {
  const parts = word.split(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/);
  return parts.length > 1 ? parts : [];
}

/**
 * Makes the inflections of an English word equal. Only the browser stems: the
 * index holds words as written, and a word's inflections sort next to it.
 */
export function stem(word: string): string {
  if (!/^[a-z]{3,}$/.test(word)) return word;
  return word
    .replace(/(?<=..)ie[sd]$/, "y")
    .replace(/(?<=..[^su])s$/, "")
    .replace(/(?<=[aeiouy].*)(?:ing|(?<!e)ed)$|(?<=.{4}t)ion$/, (ending, offset: number) => (offset < 2 ? ending : ""))
    .replace(/(?<=..)e$/, "")
    .replace(/(?<=...[^su])s$/, "")
    .replace(/(?<=..)([^aeiou])\1$/, "$1");
}

/** Whether one insertion, deletion, substitution or swap of neighbours turns a into b. */
function oneEditApart(a: string, b: string): boolean {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  if (a.length !== b.length) return a.length > b.length ? a.slice(i + 1) === b.slice(i) : a.slice(i) === b.slice(i + 1);
  return (
    i < a.length &&
    (a.slice(i + 1) === b.slice(i + 1) || (a[i] === b[i + 1] && a[i + 1] === b[i] && a.slice(i + 2) === b.slice(i + 2)))
  );
}

/** The words in a list that are one edit from a word. The list's words are all of one length, between spaces. */
export function oneEditFrom(word: string, list: string): string[] {
  const length = list.includes(" ") ? list.indexOf(" ") : list.length;
  const near: string[] = [];
  for (let at = 0; at < list.length; at += length + 1) {
    // One edit leaves the first or the last letter in its place.
    const plausible =
      list.charCodeAt(at) === word.charCodeAt(0) ||
      list.charCodeAt(at + length - 1) === word.charCodeAt(word.length - 1);
    if (plausible && oneEditApart(word, list.slice(at, at + length))) near.push(list.slice(at, at + length));
  }
  return near;
}
