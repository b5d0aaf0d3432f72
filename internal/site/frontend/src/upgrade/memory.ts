// What the upgrade page remembers: ticked-off actions in this browser, and the pasted text in this tab.
import { root, stored } from "../site";
import type { Note } from "./data";

function namesOf(note: Note): string[] {
  return [note.change, ...(note.former ?? [])];
}

/** The actions that are done. Storage is read before each change, as another tab may have changed it. */
export class Ticks {
  private readonly key: string;
  /** What this page chose and storage did not take, as it may be blocked. */
  private readonly unsaved = new Map<string, boolean>();

  constructor(project: string) {
    this.key = `done:${project}`;
  }

  /** Returns a test of whether an action is done, as of now. */
  read(): (note: Note) => boolean {
    const done = new Set(stored.get(this.key));
    return (note) => this.unsaved.get(note.change) ?? namesOf(note).some((name) => done.has(name));
  }

  set(note: Note, isDone: boolean): void {
    const others = stored.get(this.key).filter((name) => !namesOf(note).includes(name));
    stored.set(this.key, isDone ? [...others, note.change] : others);
    this.unsaved.delete(note.change);
    if (this.read()(note) !== isDone) this.unsaved.set(note.change, isDone);
  }
}

function pastedKey(project: string): string {
  return `relnotes:${root.pathname}:pasted:${project}`;
}

export function recallPasted(project: string): string {
  try {
    return sessionStorage.getItem(pastedKey(project)) ?? "";
  } catch {
    return "";
  }
}

export function rememberPasted(project: string, text: string): void {
  try {
    // An older text must not come back if this one is too large to keep.
    sessionStorage.removeItem(pastedKey(project));
    if (text !== "") sessionStorage.setItem(pastedKey(project), text);
  } catch {
    // The text then lasts as long as the page.
  }
}
