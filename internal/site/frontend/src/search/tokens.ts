// The twin of internal/site/search/token.go. Both run its testdata/tokens.json.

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

const symbolRun = /(?:[!#$%&*+\-./:<=>?@\\^_|~]|(?![`])\p{S})+/gu;

/**
 * The runs of symbols that a reader may look for, such as "??". A single symbol counts
 * only if it stands alone, and the dashes of a flag and a URL's "://" never do.
 */
export function symbols(text: string): string[] {
  return text.split(/\s+/).flatMap((typed) => {
    const field = typed.replace(/^["'`(),;]+|["'`(),;]+$/g, "");
    const runs: string[] = field.match(symbolRun) ?? [];
    return runs.filter((run) => run === field || !/^(?:[ -~]|--|:\/\/)$/.test(run));
  });
}
