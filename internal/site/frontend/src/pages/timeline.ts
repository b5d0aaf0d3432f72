// The notes that name one flag, feature gate or metric, oldest first, with the rows of any lifecycle table about it.
// The notes come from the search index.
import { parts, t } from "../labels";
import { failure } from "../load";
import type { Hit } from "../search/engine";
import { wholeHits } from "../search/lookup";
import { el, fill, href, need } from "../site";
import { details, fact, highlighted, tags, versionLinks } from "../ui/hit";
import { type TableRow, loadCatalog, loadFile, loadTables } from "../upgrade/data";
import { type Milestone, fromNote, fromRow, nameIn, patternOf, withTable } from "../upgrade/milestones";
import { compareTo } from "../versions";

const maxHits = 2000;
const maxTextLength = 700;

/** Shows a change at its first final release, in the wording that has the name. */
function placed(hit: Hit, pattern: RegExp): Hit {
  const isFinal = ({ release }: Hit["place"]): boolean => !release?.prerelease;
  const naming = hit.places.filter(({ text }) => pattern.test(text));
  const first = hit.places.find(isFinal) ?? hit.place;
  return { ...hit, place: { ...first, text: (naming.find(isFinal) ?? naming[0] ?? first).text } };
}

function when(version: HTMLElement | string, milestone: Milestone): HTMLElement {
  return el("p", { class: "when" }, version, " ", el("b", { class: "tag" }, t(`timeline_is_${milestone}`)));
}

function noteItem(hit: Hit, milestone: Milestone, words: string[]): HTMLElement {
  return el(
    "li",
    { "data-result": "", "data-refs": hit.refs.join(" "), "data-event": milestone },
    when(el("a", { href: href(hit.place.url) }, hit.place.release?.version), milestone),
    el("div", { class: "text" }, ...highlighted(hit.place.text, words, maxTextLength)),
    el("p", { class: "meta" }, ...tags(hit), ...details(hit), ...fact(`${t("timeline_in")} `, ...versionLinks(hit))),
  );
}

/** Shows all that a table says of a gate in one version. */
function tableItem(first: TableRow, rows: TableRow[]): HTMLElement {
  const milestone = fromRow(first);
  const facts = rows.map(({ event }) => t(`timeline_row_${event}`)).join(" ");
  return el(
    "li",
    { "data-lifecycle": first.event, "data-event": milestone },
    when(first.version, milestone),
    el("div", { class: "text" }, facts),
    el("p", { class: "meta" }, `${first.file}:${String(first.line)}`),
  );
}

async function itemsFor(project: string, name: string): Promise<{ items: HTMLElement[]; status: string }> {
  const [found, tables] = await Promise.all([
    wholeHits(`project:${project} ${name} `, maxHits),
    loadCatalog(project).then((catalog) => loadTables(catalog, loadFile)),
  ]);
  const pattern = patternOf(name);
  const words = name.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const rows = tables.events.filter((row) => row.gate && row.name.toLowerCase() === name.toLowerCase());
  const hits = found
    .filter((hit) => hit.place.release && hit.texts.some((text) => pattern.test(text)))
    .map((hit) => placed(hit, pattern))
    .sort((a, b) => (a.place.release?.order ?? 0) - (b.place.release?.order ?? 0));

  const steps = rows.filter((row, i) => row.version !== rows[i - 1]?.version);
  const items: HTMLElement[] = [];
  const addStepsUpTo = (version?: string): void => {
    for (let step = steps[0]; step && (!version || compareTo(version, step.version) >= 0); step = steps[0]) {
      const { version: own } = step;
      items.push(
        tableItem(
          step,
          rows.filter((row) => row.version === own),
        ),
      );
      steps.shift();
    }
  };
  for (const hit of hits) {
    const version = hit.place.release?.version ?? "";
    addStepsUpTo(version);
    const guess = fromNote(name, hit.place.text, hit.kinds, hit === hits[0]);
    items.push(noteItem(hit, withTable(guess, version, rows), words));
  }
  addStepsUpTo();
  const status = t(hits.length > 0 ? "timeline_count" : "timeline_none", { Count: hits.length, Name: name });
  return { items, status };
}

export function timelinePage(project: string): void {
  const list = need("[data-results]", HTMLElement);
  const status = need("[data-status]", HTMLElement);
  const name = nameIn(new URLSearchParams(location.search).get("name") ?? "");
  need("input[name=name]", HTMLInputElement).value = name;

  const run = async (): Promise<void> => {
    list.ariaBusy = "true";
    try {
      const found = await itemsFor(project, name);
      fill(list, found.items);
      status.textContent = found.status;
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
