// A timeline's name, and the file in which Go says what each note and table does to it.
import { load } from "../load";
import { flat } from "./affect/names";
import { loadCatalog } from "./data";

/** All that a lifecycle table says of a gate in one version. */
export interface Step {
  version: string;
  /** The first of the catalog's releases that has it. */
  reached: number;
  deed: string;
  events: string[];
  source: string;
}

/** What is known of one name. */
export interface Life {
  /** By a note's anchor. Any other note only mentions the name. */
  deeds: Map<string, string>;
  /** Oldest first. */
  steps: Step[];
  /** The catalog's versions, oldest first. */
  versions: string[];
}

interface TimelineFile {
  deeds: Record<string, Record<string, string>>;
  steps: Record<string, Step[]>;
}

export async function loadLife(project: string, name: string): Promise<Life> {
  const { timeline, releases } = await loadCatalog(project);
  const file = timeline ? await load<TimelineFile>(`assets/timeline/${project}/${timeline}.js`) : undefined;
  const own = <T>(byName: Record<string, T> = {}): T | undefined => new Map(Object.entries(byName)).get(flat(name));
  return {
    deeds: new Map(Object.entries(own(file?.deeds) ?? {})),
    steps: own(file?.steps) ?? [],
    versions: releases.map(({ version }) => version),
  };
}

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
