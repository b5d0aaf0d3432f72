// Where the site is, and small helpers that every page uses.
import { t } from "./labels";

export const root = new URL(document.documentElement.dataset.root ?? "./", location.href);
export const onDisk = location.protocol === "file:";

/** Turns a URL that starts at the site's root into one that works from this page. */
export function href(url: string): string {
  return reachable(new URL(url.replace(/^\//, ""), root).href);
}

/** From disk, a folder's URL shows a listing, so it has to name its index.html. */
export function reachable(url: string): string {
  return onDisk && url.startsWith("file:") ? url.replace(/^([^?#]*\/)(?=$|[?#])/, "$1index.html") : url;
}

/** The path of this page inside the site, as its segments. */
export function segments(): string[] {
  return location.pathname
    .slice(root.pathname.length)
    .split("/")
    .filter((part) => part && part !== "index.html")
    .map(decode);
}

export function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export type Child = Node | string | false | undefined;

/** Makes an element. Strings become text, never markup. */
export function el<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Record<string, string | undefined> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== undefined) element.setAttribute(name, value);
  fill(element, children);
  return element;
}

export function fill(element: Element, children: Child[]): void {
  element.replaceChildren();
  for (const child of children) if (child) element.append(child);
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const element = el("button", { type: "button" }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** Finds an element that the page's layout must have. */
export function need<T extends Element>(selector: string, type: new () => T, within: ParentNode = document): T {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the layout has no ${selector}`);
  return element;
}

export function separated(items: Child[], separator = ", "): Child[] {
  return items.flatMap((item, i) => (i > 0 ? [separator, item] : [item]));
}

/** Storage that is this site's own, even beside another on the same origin. It may be blocked. */
export const stored = {
  get(key: string): string[] {
    try {
      return JSON.parse(localStorage.getItem(`relnotes:${root.pathname}:${key}`) ?? "[]") as string[];
    } catch {
      return [];
    }
  },
  set(key: string, values: string[]): void {
    try {
      localStorage.setItem(`relnotes:${root.pathname}:${key}`, JSON.stringify(values));
    } catch {
      // The choice then lasts as long as the page.
    }
  },
};

/** Returns a function that starts a task and gives it a test of whether it is still the newest. */
export function turns(): () => () => boolean {
  let latest = 0;
  return () => {
    const mine = ++latest;
    return () => mine === latest;
  };
}

/** Copies text, and says on a control whether that worked. */
export async function copy(text: string, control: HTMLElement): Promise<void> {
  const label = (control.dataset.label ??= control.textContent);
  try {
    await navigator.clipboard.writeText(text);
    control.textContent = t("copied");
  } catch {
    control.textContent = t("copy_failed");
  }
  control.toggleAttribute("data-done", true);
  // A theme's own footer may lack the place that screen readers listen to.
  document.querySelector("[data-announce]")?.replaceChildren(control.textContent);
  setTimeout(() => {
    control.textContent = label;
    control.toggleAttribute("data-done", false);
  }, 1500);
}
