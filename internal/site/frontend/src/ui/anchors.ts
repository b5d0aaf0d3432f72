// Copying a note's link, and getting a reader to the note that a URL names.
import { t } from "../labels";
import { failure } from "../load";
import { type Child, copy, decode, el, href, need, onDisk, reachable } from "../site";
import { type Found, isNamedByText, locate, numberOf, quote, quoteParameter, refOf } from "./locate";
import { stopSkipping } from "./skipping";

/** A link whose anchor comes from its note's text quotes that text, so that it outlasts a change to it. */
function addQuote(link: HTMLAnchorElement): void {
  const anchor = link.hash.slice(1);
  const text = link.closest(".note")?.querySelector(".text");
  if (!text) return;
  const number = numberOf(anchor);
  const citesIt = number && (text.textContent.includes(number) || text.querySelector(`a[href$="/${number}"]`));
  if (isNamedByText(anchor) || citesIt) link.search = `${quoteParameter}=${quote(text.textContent)}`;
}

export function attachLinks(): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a.copy")) addQuote(link);
  if (onDisk) {
    for (const link of document.querySelectorAll<HTMLAnchorElement>("a[href*='/']:not(svg a)"))
      link.href = reachable(link.href);
    for (const link of document.querySelectorAll("svg a"))
      link.setAttribute("href", reachable(new URL(link.getAttribute("href") ?? "", location.href).href));
    for (const form of document.forms) if (form.hasAttribute("action")) form.action = reachable(form.action);
  }
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a.copy") : null;
    if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    addQuote(link); // It may have come after the page loaded.
    void copy(link.href, link);
    if (link.pathname === location.pathname) {
      const address = new URL(link.hash, location.href);
      const quoted = new URLSearchParams(link.search).get(quoteParameter);
      if (quoted) address.searchParams.set(quoteParameter, quoted);
      else address.searchParams.delete(quoteParameter);
      history.replaceState(null, "", address);
      mark(notesNamed(decode(link.hash.slice(1))));
    }
  });
}

/** All the notes that share an anchor's ref. Which of them is "pr-12" and which "pr-12-2" changes as notes are added. */
function notesNamed(anchor: string): Element[] {
  const ref = refOf(anchor);
  const similar = [...document.querySelectorAll(`[id^="${CSS.escape(ref)}"]`)];
  return similar.filter(({ id }) => refOf(id) === ref).flatMap((element) => element.closest(".note") ?? []);
}

function mark(notes: Element[]): void {
  for (const note of document.querySelectorAll(".linked")) note.classList.remove("linked");
  document.documentElement.classList.add("marked");
  for (const note of notes) note.classList.add("linked");
}

/** Unfolds and highlights what an anchor names. Reports false if the page has no such thing. */
export function reveal(anchor = decode(location.hash.slice(1))): boolean {
  if (anchor === "") return true;
  const id = document.getElementById(anchor) ? anchor : anchor.toLowerCase();
  const notes = notesNamed(id);
  const target = document.getElementById(id) ?? notes[0];
  if (!target) return id === "top";
  if (target instanceof HTMLAnchorElement && target.matches(".moved a")) {
    location.replace(reachable(target.href));
    return true;
  }
  // A link to a note overrules a filter that hides it. One to a heading was only left over in the address.
  if (notes.length === 0 && target.closest("[hidden]")) return true;
  const hidden = notes.some((note) => note.closest("[hidden]"));
  const moved = stopSkipping();
  if (hidden) document.dispatchEvent(new Event("relnotes:unfilter"));
  const ownFold = target.querySelector<HTMLDetailsElement>(":scope > details.chores");
  const folds = [target, ...notes].flatMap((element) => element.closest("details") ?? ownFold ?? []);
  for (const fold of folds) fold.open = true;
  mark(notes);
  if (hidden || moved || folds.length > 0 || !target.matches(":target")) target.scrollIntoView();
  return true;
}

function notice(...content: Child[]): HTMLElement {
  return el("p", { class: "notice", role: "status", "data-lost": "" }, ...content);
}

/** Goes to what was found, and reports whether it did. The closest note is marked, and says that it is only that. */
function show({ address, closest }: Found): boolean {
  if (closest && address === location.href && reveal(closest)) {
    document.querySelector(".linked")?.prepend(notice(t("closest_note")));
    return true;
  }
  if (address === location.href) return false;
  location.replace(address);
  return true;
}

/** Follows an anchor now and whenever it changes. Given a project, it looks up the ones that the page lacks. */
export function followAnchors(project: string): void {
  const follow = async (): Promise<void> => {
    document.querySelector("[data-lost]")?.remove();
    if (reveal() || !project) return;
    const main = need("main", HTMLElement);
    let found: Found | undefined;
    try {
      found = await locate(project);
    } catch {
      main.prepend(notice(failure(t("anchor_index"), () => void follow())));
      return;
    }
    if (found && show(found)) return;
    const anchor = decode(location.hash.slice(1));
    const query = new URLSearchParams(location.search).get(quoteParameter)?.replaceAll("-", " ") ?? anchor;
    const link = el("a", { href: href(`/search/?q=${encodeURIComponent(query)}`) }, t("missing_search"));
    main.prepend(notice(t("missing_anchor", { Anchor: anchor }), " ", link));
  };
  addEventListener("hashchange", () => void follow());
  void follow();
}
