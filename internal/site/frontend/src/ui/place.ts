// Going back to a long page, or reloading it, returns to the same note. The browser's own memory
// of the place is an offset, which is wrong if it included guessed heights (see skipping.ts).
import { stored } from "../site";
import { isNewVisit } from "./skipping";

const pagesRemembered = 20;

export function keepPlace(): void {
  const notes = [...document.querySelectorAll("[data-long] .note")];
  if (notes.length === 0) return;
  // A place is the page's URL, the number of the first note in view and that note's distance from the top.
  const isHere = (place: string): boolean => place.startsWith(`${location.href} `);

  addEventListener("pagehide", () => {
    const reached = (element: Element | null): boolean => (element?.getBoundingClientRect().bottom ?? 0) > 0;
    // The list is asked first, as asking a skipped note would lay it out.
    const first = notes.findIndex((note) => reached(note.parentElement) && reached(note));
    const here = first > 0 ? [[location.href, first, notes[first]?.getBoundingClientRect().top].join(" ")] : [];
    stored.set("places", [...stored.get("places").filter((place) => !isHere(place)), ...here].slice(-pagesRemembered));
  });
  addEventListener("pageshow", ({ persisted }) => {
    const [, first, top] = stored.get("places").find(isHere)?.split(" ") ?? [];
    const note = persisted || isNewVisit() ? undefined : notes[Number(first)];
    // The browser goes to its own offset until the page has loaded.
    if (note)
      requestAnimationFrame(() => {
        scrollBy(0, note.getBoundingClientRect().top - Number(top));
      });
  });
}
