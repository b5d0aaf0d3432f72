// On a page that is one of several, a filter also shows the notes that pass on the others.
import { remembering } from "../load";
import type { Choice } from "./counts";
import { narrow, readSections, type Section } from "./sections";

const loadSections = remembering(async (url): Promise<Section[]> => {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`could not load ${url}`);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const fold of page.querySelectorAll(".folded")) fold.remove();
  // Its addresses start from another depth, and its anchors belong to it.
  for (const name of ["href", "src"]) {
    for (const link of page.querySelectorAll(`[data-section] [${name}]`))
      link.setAttribute(name, new URL(link.getAttribute(name) ?? "", url).href);
  }
  for (const anchor of page.querySelectorAll("[id]")) anchor.removeAttribute("id");
  return readSections(page);
});

/** Returns copies of the sections of another page, with only the notes that pass. */
export async function gather(url: string, choice: Choice): Promise<HTMLElement[]> {
  const sections = await loadSections(url);
  narrow(sections, choice);
  return sections
    .filter(({ element }) => !element.hidden)
    .map(({ element }) => {
      const copy = element.cloneNode(true) as HTMLElement;
      for (const hidden of copy.querySelectorAll("[hidden]")) hidden.remove();
      return copy;
    });
}
