// What the upgrade page remembers: ticked-off actions in this browser, and the pasted text in this tab.
import { root, stored } from "../site";

/** What can be ticked off. */
export interface Task {
  change: string;
  /** The other names under which it may have been stored as done. */
  former?: string[];
}

function namesOf(task: Task): string[] {
  return [task.change, ...(task.former ?? [])];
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
  read(): (task: Task) => boolean {
    const done = new Set(stored.get(this.key));
    return (task) => this.unsaved.get(task.change) ?? namesOf(task).some((name) => done.has(name));
  }

  set(task: Task, isDone: boolean): void {
    const others = stored.get(this.key).filter((name) => !namesOf(task).includes(name));
    stored.set(this.key, isDone ? [...others, task.change] : others);
    this.unsaved.delete(task.change);
    if (this.read()(task) !== isDone) this.unsaved.set(task.change, isDone);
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
