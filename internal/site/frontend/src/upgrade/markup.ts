// A note's markup comes from its release's own page, so that the site holds it once and a theme's layout applies.
import { LoadError, remembering } from "../load";
import { el, href, onDisk, reachable } from "../site";
import { lendingFrame } from "../ui/lend";
import type { Note } from "./data";

/** A frame that has loaded and then says nothing for so many milliseconds is not one of the site's pages. */
const longestSilence = 5000;

async function fetched(address: string): Promise<string> {
  // The service worker keeps what is asked for as a page, so that an upgrade that was opened works offline.
  const response = await fetch(address, { headers: { Accept: "text/html" } });
  if (!response.ok) throw new LoadError(`could not load ${address}`);
  return response.text();
}

/** From disk a page cannot be fetched, but it can be framed, and then hands its notes over. */
function framed(address: string): Promise<string> {
  const frame = el("iframe", { name: lendingFrame, src: address, hidden: "" });
  const listening = new AbortController();
  return new Promise<string>((resolve, reject) => {
    const take = ({ source, data }: MessageEvent): void => {
      if (source === frame.contentWindow) resolve(String(data));
    };
    addEventListener("message", take, { signal: listening.signal });
    frame.onload = () => setTimeout(reject, longestSilence, new LoadError(`could not load ${address}`));
    document.body.append(frame);
  }).finally(() => {
    listening.abort();
    frame.remove();
  });
}

const loadPage = remembering(async (url) => {
  const html = await (onDisk ? framed : fetched)(href(url));
  return new DOMParser().parseFromString(html, "text/html");
});

/** Makes the addresses of markup from one of the site's pages work on this one. */
function rebase(markup: Element, pageURL: string): void {
  const page = href(pageURL);
  for (const attribute of ["href", "src", "poster"]) {
    for (const element of markup.querySelectorAll(`[${attribute}]`)) {
      const address = element.getAttribute(attribute) ?? "";
      if (!/^(?:\w+:|\/\/)/.test(address)) element.setAttribute(attribute, reachable(new URL(address, page).href));
    }
  }
}

/** Gives a copy of a note as its release's page has it, with its kind. */
export type Markup = (note: Note) => { body: HTMLElement; kind: string };

export async function loadMarkup(notes: Note[]): Promise<Markup> {
  const urls = [...new Set(notes.map(({ pageURL }) => pageURL))];
  const pages = new Map(await Promise.all(urls.map(async (url) => [url, await loadPage(url)] as const)));
  const original = ({ pageURL, id }: Note): HTMLElement => {
    const element = pages.get(pageURL)?.getElementById(id);
    // A deploy may have come between the data and the page.
    if (!element) throw new LoadError(`${pageURL} has no note ${id}`);
    return element;
  };
  notes.forEach(original);
  return (note) => {
    const item = original(note);
    const body = item.ownerDocument.createElement("div");
    body.className = "body";
    body.append(...item.cloneNode(true).childNodes);
    for (const alias of body.querySelectorAll(".alias")) alias.remove();
    for (const named of body.querySelectorAll("[id]")) named.removeAttribute("id");
    // The page's document loads nothing, so an image is asked for only once its address is right.
    rebase(body, note.pageURL);
    return { body: document.adoptNode(body), kind: item.closest<HTMLElement>("[data-kind]")?.dataset.kind ?? "" };
  };
}
