// The notes that name one flag, feature gate or metric, oldest first. They come from the search index.
import { failure } from "../load";
import { type Hit, search } from "../search/engine";
import { count, el, fill, href, need } from "../site";
import { details, fact, highlighted, tags, versionLinks } from "../ui/hit";

/** The first pattern that a sentence matches says what happened in it. */
const events: [string, RegExp][] = [
  [
    "removed",
    /(?<!\b(?:be|to|will|before|until) )\b(?:remove[ds]?|removing|dropped|deleted)\b|no longer (?:available|supported|exists)/i,
  ],
  [
    "promoted",
    /\b(?:promot|graduat)|\b(?:now|to|is|as) (?:in )?(?:beta|GA|stable|generally available)\b|\bnow enabled by default/i,
  ],
  ["deprecated", /\bdeprecat/i],
  ["added", /\b(?:add(?:s|ed|ing)?|new|introduc\w+)\b/i],
];

function eventOf(hit: Hit, name: RegExp, first: boolean): string {
  const sentences = hit.place.text.split(/(?<=[.;])\s+(?=[A-Z])/);
  const own = sentences.filter((sentence) => name.test(sentence)).join(" ");
  // "Use --new instead" in a note that removes --old says nothing of --new.
  if (/\b(?:use|in favou?r of|replaced (?:by|with))\W+(?:the\W+)?$/i.test(own.slice(0, own.search(name))))
    return "mentioned";
  const found =
    events.find(([, pattern]) => pattern.test(own)) ??
    (sentences.length > 1 ? events.slice(1, 2).find(([, pattern]) => pattern.test(hit.place.text)) : undefined);
  return found?.[0] ?? (first ? "added" : "mentioned");
}

export function timelinePage(project: string): void {
  const list = need("[data-results]", HTMLElement);
  const status = need("[data-status]", HTMLElement);
  const name = (new URLSearchParams(location.search).get("name") ?? "").trim().replace(/[^\w./-]/g, "");
  need("input[name=name]", HTMLInputElement).value = name;
  const pattern = new RegExp(`(?<![\\w-])(?:--)?${name.replace(/^--/, "").replaceAll(".", "\\.")}(?![\\w-])`, "i");
  const exact = name.startsWith("--") && !name.slice(2).includes("-") ? new RegExp(`${name}(?![\\w-])`) : pattern;

  const run = async (): Promise<void> => {
    list.ariaBusy = "true";
    try {
      const results = await search(`project:${project} ${name} `, 2000);
      const order = (hit: Hit): number => hit.place.release?.order ?? 0;
      const hits = results.hits.filter((hit) => hit.place.release && hit.texts.some((text) => exact.test(text)));
      for (const hit of hits) {
        const naming = hit.places.filter(({ text }) => exact.test(text));
        const [first = hit.place] = hit.places.filter(({ release }) => !release?.prerelease);
        hit.place = { ...first, text: (naming.find(({ release }) => !release?.prerelease) ?? naming[0] ?? first).text };
      }
      hits.sort((a, b) => order(a) - order(b));
      fill(
        list,
        hits.map((hit, i) => entry(hit, eventOf(hit, exact, i === 0), results.words)),
      );
      status.textContent =
        hits.length > 0
          ? `${count(hits.length, "change")} name${hits.length === 1 ? "s" : ""} ${name}.`
          : `No note names ${name}.`;
    } catch {
      fill(status, [failure("The search index", () => void run())]);
    }
    list.ariaBusy = "false";
  };
  if (name === "") return;
  need("h1", HTMLElement).replaceChildren("Timeline of ", el("code", {}, name));
  document.title = `${name} · ${document.title}`;
  void run();
}

function entry(hit: Hit, event: string, words: string[]): HTMLElement {
  return el(
    "li",
    { "data-result": "", "data-refs": hit.refs.join(" "), "data-event": event },
    el(
      "p",
      { class: "when" },
      el("a", { href: href(hit.place.url) }, hit.place.release?.version),
      " ",
      el("b", { class: "tag" }, event),
    ),
    el("div", { class: "text" }, ...highlighted(hit.place.text, words, 700)),
    el("p", { class: "meta" }, ...tags(hit), ...details(hit), ...fact("in ", ...versionLinks(hit))),
  );
}
