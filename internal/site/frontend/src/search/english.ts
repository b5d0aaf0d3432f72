// What search knows of English. Only the browser stems: the index holds
// words as written, and a word's other forms sort next to it.

function wordSet(words: string): Set<string> {
  return new Set(words.split(/\s+/));
}

/** Words that say nothing of a note. They are looked up only in a name or a phrase, or if there are no others. */
export const stopWords = wordSet(`a about also am an and any anyone are as at be been being but by can could did do
  does doing for from had has have how i if in into is it its just me my of on or our please s should so some t than
  that the their them then there these they this those to us was we were what when where which while who why will
  with would you your`);

/** Words that a note may well leave out. One that has them ranks a little higher. */
export const lightWords = wordSet(`add added adding adds bug change changed chore didn doesn don feat fix fixed fixes
  fixing isn issue longer make makes new no not now pr use using`);

/** Makes the inflections of a word equal. */
export function stem(word: string): string {
  if (!/^[a-z]{3,}$/.test(word)) return word;
  return word
    .replace(/(?<=..)ie[sd]?$/, "y")
    .replace(/(?<=..[^su])s$/, "")
    .replace(/(?<=[aeiouy].*)(?:ing|(?<!e)ed)$|(?<=.{4}t)ion$/, (ending, offset: number) => (offset < 2 ? ending : ""))
    .replace(/(?<=..)e$/, "")
    .replace(/(?<=...[^su])s$/, "")
    .replace(/(?<=..)([^aeiou])\1$/, "$1");
}

/** Makes the words of a family equal, such as indent and indentation. It joins some that are no kin. */
export function family(word: string): string {
  return stem(word)
    .replace(/(?<=.{4})(?:ly|ment|nes|ion|[ai]bility|ity|[ai]bl|[ae]n[ct]y?|[eo]r|ur|iv|al|y)$/, "")
    .replace(/(?<=..)([^aeiou])\1$/, "$1")
    .replace(/(?<=.{4})(?:i[sz]at|i[sz]|icat|at)$/, "");
}

/** The words that changelogs and their readers use for one thing. */
const synonymRows = [
  "remove drop delete",
  "update upgrade bump",
  "allow support enable",
  "prevent avoid",
  "doc documentation",
  "performance speed faster optimize",
  "error exception",
  "crash panic segfault",
  "option flag setting",
  "argument parameter",
  "directory folder dir",
  "hang deadlock freeze",
  "wrong incorrect",
  "show display print",
  "ignore skip",
  "raise throw",
  "keep preserve",
].map((row) => row.split(" "));

let synonymsByStem: Map<string, string[]> | undefined;

export function synonymsOf(word: string): string[] {
  synonymsByStem ??= new Map(
    synonymRows.flatMap((row) => row.map((own) => [stem(own), row.filter((other) => other !== own)] as const)),
  );
  return synonymsByStem.get(stem(word)) ?? [];
}
