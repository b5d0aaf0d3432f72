// The twin of internal/core/affect/match.go, for the one text that a reader pastes.
import type { Mention } from "../data";
import { type ApiObject, type Use, scan } from "./uses";

/** The numbers of meaning.Deed. */
export const Stance = { named: 0, deprecated: 4, removed: 5 };

/** What a note or a table's row names in the reader's text. */
export interface Match {
  names: string[];
  lines: number[];
  stance: number;
  due: string;
}

export class Inventory {
  readonly uses: Use[];
  readonly objects: ApiObject[];
  /** Whether there was any text to check. */
  readonly given: boolean;
  private readonly byKey = new Map<string, Use[]>();

  constructor(text: string, programs: string[]) {
    ({ uses: this.uses, objects: this.objects } = scan(text, programs));
    this.given = text.trim() !== "";
    for (const use of this.uses) {
      const known = this.byKey.get(use.key);
      if (known) known.push(use);
      else this.byKey.set(use.key, [use]);
    }
  }

  match(mentions: Mention[] = []): Match | undefined {
    const [names, lines] = [new Set<string>(), new Set<number>()];
    let [highest, firstDue] = [Stance.named, ""];
    for (const [key, forms, stance = Stance.named, due = "", programs = []] of mentions) {
      for (const use of this.byKey.get(key) ?? []) {
        if ((forms & use.form) === 0 && !use.programs.some((program) => programs.includes(program))) continue;
        names.add(use.written);
        lines.add(use.line);
        highest = Math.max(highest, stance);
        firstDue ||= due;
      }
    }
    if (names.size === 0) return undefined;
    return { names: [...names].sort(), lines: [...lines].sort((a, b) => a - b), stance: highest, due: firstDue };
  }
}
