// Going back to a long page, or reloading it, returns to the same note. The browser's own memory of the place is an
// offset, which is wrong if it included guessed heights (see skipping.ts) or the notes of other pages (see gather.ts).
import { stored } from "../site";
import { isNewVisit, stopSkipping } from "./skipping";

const pagesRemembered = 20;

function shownNotes(): Element[] {
  return [...document.querySelectorAll("[data-long] .note:not([hidden])")];
}

/** The place is found again once the page has settled, with all the notes that its filters choose. */
export function keepPlace(settled: Promise<unknown>): void {
  if (!document.querySelector("[data-long]")) return;
  // A place is the page's URL, the number of the first note in view and that note's distance from the top.
  const isHere = (place: string): boolean => place.startsWith(`${location.href} `);

  addEventListener("pagehide", () => {
    const notes = shownNotes();
    const reached = (element: Element | null): boolean => (element?.getBoundingClientRect().bottom ?? 0) > 0;
    // The list is asked first, as asking a skipped note would lay it out.
    const first = notes.findIndex((note) => reached(note.parentElement) && reached(note));
    const here = first > 0 ? [[location.href, first, notes[first]?.getBoundingClientRect().top].join(" ")] : [];
    stored.set("places", [...stored.get("places").filter((place) => !isHere(place)), ...here].slice(-pagesRemembered));
  });

  const restore = (): void => {
    const [, first, top] = stored.get("places").find(isHere)?.split(" ") ?? [];
    const note = shownNotes()[Number(first)];
    if (!note) return;
    stopSkipping();
    // The browser goes to its own offset until the page has loaded.
    requestAnimationFrame(() => {
      scrollBy(0, note.getBoundingClientRect().top - Number(top));
    });
  };
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted && !isNewVisit()) void settled.then(restore);
  });
}
