// What a note did to a flag, a feature gate or a metric.
import { lineOf } from "../versions";
import { flat } from "./affect/names";
import type { TableRow } from "./data";

export type Milestone = "added" | "promoted" | "deprecated" | "removed" | "changed" | "mentioned";

/** The first pattern that a sentence matches says what happened in it. */
const wordings: [Milestone, RegExp][] = [
  ["removed", /(?<!\b(?:be|to|will|not|before|until) )\b(?:remove[ds]?|removing|dropped|drops?)\b/i],
  ["removed", /(?<!\bwill )no longer (?:available|supported|exists)/i],
  ["promoted", /\b(?:promot|graduat)|\b(?:now|to|is|as) (?:in )?(?:beta|GA|stable|generally available)\b/i],
  ["promoted", /\b(?:now enabled|on) by default/i],
  ["deprecated", /\bdeprecat|\bwill be removed/i],
  ["added", /\b(?:add(?:s|ed|ing)?|new|introduc\w+)\b/i],
];

/** Words before a name that make it a successor or a condition, and not what the sentence is about. */
const asides = "use|in favou?r of|replaced (?:by|with)|when|if|unless|with|without|from|requires?";
const aside = new RegExp(String.raw`\b(?:${asides})\W+(?:(?:the|feature|gate|flag)\W+)*$`, "i");

/** How many characters on either side of a name still describe it. */
const besideName = 20;

const milestonesByKind: Record<string, Milestone | undefined> = { removal: "removed", deprecation: "deprecated" };

/** Turns what a reader types, such as --feature-gates=Gate=true, into a name. */
export function nameIn(typed: string): string {
  const [name = ""] = typed
    .trim()
    .replace(/^-*feature-gates[= ]+["']?(?=\w)/, "")
    .split(/[=:]/);
  return name.replace(/[^\w./-]/g, "");
}

export function patternOf(name: string): RegExp {
  const bare = name.replace(/^--/, "").replaceAll(".", "\\.");
  // Without its dashes, a flag of one word is just a word.
  const isOneWordFlag = name.startsWith("--") && !bare.includes("-");
  return new RegExp(isOneWordFlag ? `--${bare}(?![\\w-])` : `(?<![\\w-])(?:--)?${bare}(?![\\w-])`, "i");
}

/** Judges by the first sentence about the name that tells of a milestone, and then by the note's kind. */
export function fromNote(name: string, text: string, kinds: string[], isFirst = false): Milestone {
  const pattern = patternOf(name);
  const sentences = text.split(/(?<=[.;])\s+(?=[A-Z])/);
  // A gate is often spelled out first: "Ephemeral Containers are now generally available".
  const spellsOut = (sentence: string): boolean =>
    /^[A-Z]\w+[A-Z]/.test(name) && flat(sentence).includes(flat(name)) && !new RegExp(name, "i").test(sentence);
  const isAbout = (sentence: string): boolean =>
    pattern.test(sentence) ? !aside.test(sentence.slice(0, sentence.search(pattern))) : spellsOut(sentence);
  for (const sentence of sentences.filter(isAbout)) {
    const isFix = kinds.includes("bug") && /\bfix/i.test(sentence);
    const [milestone] = wordings.find(([, wording]) => wording.test(sentence)) ?? [];
    if (milestone && !isFix && !/^\W*revert/i.test(sentence)) return milestone;
  }
  const [byKind] = kinds.flatMap((kind) => milestonesByKind[kind] ?? []);
  if (byKind && isAbout(sentences[0] ?? "")) return byKind;
  // The first note that names something as an alpha or an experiment is taken to bring it in.
  const at = text.search(pattern);
  const around = text.slice(Math.max(0, at - besideName), at + name.length + besideName);
  return isFirst && !kinds.includes("bug") && /\b(?:alpha|experimental)\b/i.test(around) ? "added" : "mentioned";
}

export function fromRow(row: TableRow): Milestone {
  if (row.event === "deprecated" || row.event === "removed") return row.event;
  if (!["alpha", "beta", "stable"].includes(row.event)) return "changed";
  return row.new ? "added" : "promoted";
}

/** Where a table knows a gate, a note tells of a milestone only if the table has one in the note's release line. */
export function withTable(guess: Milestone, version: string, rows: TableRow[]): Milestone {
  if (rows.length === 0 || guess === "mentioned") return guess;
  const known = rows.filter((row) => lineOf(row.version) === lineOf(version)).map(fromRow);
  return known.find((milestone) => milestone !== "changed") ?? "mentioned";
}
