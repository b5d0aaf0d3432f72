// The notes that name one flag, feature gate or metric, oldest first, with the rows of any lifecycle table about it.
// The notes come from the search index.
import { parts, t } from "../labels";
import { failure } from "../load";
import type { Hit } from "../search/engine";
import { wholeHits } from "../search/lookup";
import { el, fill, href, need } from "../site";
import { highlighted } from "../ui/highlight";
import { details, fact, tags, versionLinks } from "../ui/hit";
import { type Life, type Step, loadLife, nameIn, patternOf } from "../upgrade/timeline";

const maxHits = 2000;
const maxTextLength = 700;

/** Shows a change at its first final release, in the wording that has the name. */
function placed(hit: Hit, pattern: RegExp): Hit {
  const isFinal = ({ release }: Hit["place"]): boolean => !release?.prerelease;
  const naming = hit.places.filter(({ text }) => pattern.test(text));
  const first = hit.places.find(isFinal) ?? hit.place;
  return { ...hit, place: { ...first, text: (naming.find(isFinal) ?? naming[0] ?? first).text } };
}

function when(version: HTMLElement | string, deed: string | undefined): HTMLElement {
  return el("p", { class: "when" }, version, " ", deed && el("b", { class: "tag" }, t(`timeline_is_${deed}`)));
}

function noteItem(hit: Hit, deed: string | undefined, words: string[]): HTMLElement {
  return el(
    "li",
    { "data-result": "", "data-refs": hit.refs.join(" "), "data-event": deed ?? "" },
    when(el("a", { href: href(hit.place.url) }, hit.place.release?.version), deed),
    el("div", { class: "text" }, ...highlighted(hit.place.text, words, maxTextLength)),
    el("p", { class: "meta" }, ...tags(hit), ...details(hit), ...fact(`${t("timeline_in")} `, ...versionLinks(hit))),
  );
}

function stepItem({ version, deed, events, source }: Step): HTMLElement {
  return el(
    "li",
    { "data-lifecycle": events[0] ?? "", "data-event": deed },
    when(version, deed),
    el("div", { class: "text" }, events.map((event) => t(`timeline_row_${event}`)).join(" ")),
    el("p", { class: "meta" }, source),
  );
}

async function hitsFor(project: string, name: string): Promise<Hit[]> {
  const pattern = patternOf(name);
  return (await wholeHits(`project:${project} ${name} `, maxHits))
    .filter((hit) => hit.place.release && hit.texts.some((text) => pattern.test(text)))
    .map((hit) => placed(hit, pattern))
    .sort((a, b) => (a.place.release?.order ?? 0) - (b.place.release?.order ?? 0));
}

/** Puts each step of a table before the notes of its version. With no life, what the notes did is not known. */
function itemsOf(hits: Hit[], name: string, life: Life | undefined): HTMLElement[] {
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  if (!life) return hits.map((hit) => noteItem(hit, undefined, words));
  const steps = life.steps.map((step) => ({ at: step.reached, item: stepItem(step) }));
  const notes = hits.map((hit) => {
    const [deed = "mentioned"] = [hit.place, ...hit.places].flatMap(({ anchor }) => life.deeds.get(anchor) ?? []);
    return { at: life.versions.indexOf(hit.place.release?.version ?? ""), item: noteItem(hit, deed, words) };
  });
  return [...steps, ...notes].sort((a, b) => a.at - b.at).map(({ item }) => item);
}

export function timelinePage(project: string): void {
  const list = need("[data-results]", HTMLElement);
  const status = need("[data-status]", HTMLElement);
  const name = nameIn(new URLSearchParams(location.search).get("name") ?? "");
  need("input[name=name]", HTMLInputElement).value = name;

  const run = async (): Promise<void> => {
    list.ariaBusy = "true";
    try {
      const [hits, life] = await Promise.all([hitsFor(project, name), loadLife(project, name).catch(() => undefined)]);
      fill(list, itemsOf(hits, name, life));
      status.textContent = t(hits.length > 0 ? "timeline_count" : "timeline_none", { Count: hits.length, Name: name });
      if (!life)
        status.append(
          " ",
          failure(t("timeline_deeds"), () => void run()),
        );
    } catch {
      fill(status, [failure(t("timeline_these_notes"), () => void run())]);
    }
    list.ariaBusy = "false";
  };
  if (name === "") return;
  need("h1", HTMLElement).replaceChildren(...parts("timeline_of", { Name: el("code", {}, name) }));
  document.title = `${name} · ${document.title}`;
  void run();
}
