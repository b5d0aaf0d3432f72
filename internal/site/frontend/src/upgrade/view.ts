// Shows an upgrade.
import { formatNumber, formatVersion, parts, t } from "../labels";
import { type Child, el, href, separated } from "../site";
import type { Advisory } from "./advisories";
import type { Answer, Matched } from "./check";
import type { Guide, Move, Note } from "./data";
import { type Filter, passes } from "./filter";
import {
  type Maker,
  advisoryItem,
  earlierItem,
  entryItem,
  eventItem,
  hadItem,
  isAction,
  shortened,
  textOf,
} from "./items";
import type { Markup } from "./markup";
import { type End, type Entry, type Upgrade, silentMajors } from "./select";

/** The name and the anchor of each topic, in the order of analysis.Topic. Readers' links depend on the anchors. */
const topics = Object.entries({
  action: "topic-1",
  breaking: "may-break",
  security: "topic-2",
  retirement: "topic-3",
  api: "topic-4",
  feature: "topic-5",
  bug: "topic-6",
  performance: "topic-7",
  issue: "topic-8",
  documentation: "topic-9",
  dependency: "topic-10",
  other: "topic-11",
});
const maxOpenLacks = 5;
const maxExcerptLength = 200;

/** The notes whose markup an answer needs. */
export function notesOf({ entries, had, lacks }: Upgrade): Note[] {
  const told = [...entries, ...had].flatMap(({ note, more, replaced }) => [
    note,
    ...more,
    ...replaced.map((e) => e.note),
  ]);
  return [...told, ...lacks.map(({ note }) => note)];
}

function list(items: HTMLElement[]): HTMLElement {
  const element = el("ul", { class: "notes" });
  for (const child of items) element.append(child);
  return element;
}

function folded(summary: string, content: HTMLElement): HTMLElement {
  return el("details", { class: "folded" }, el("summary", {}, summary), content);
}

function section(id: string, title: string, size: number, content: HTMLElement): HTMLElement[] {
  const heading = el("h2", {}, `${title} `, el("small", {}, formatNumber(size)));
  const attributes = { id, "data-title": title, "data-size": formatNumber(size) };
  return size > 0 ? [el("section", attributes, heading, content)] : [];
}

function listSection(id: string, title: string, items: HTMLElement[]): HTMLElement[] {
  return section(id, title, items.length, list(items));
}

function movesTable(moves: Move[]): HTMLElement {
  const titles = [t("dependency_module"), t("dependency_from"), t("dependency_to")];
  const table = el("table", { class: "dependencies" }, el("tr", {}, ...titles.map((title) => el("th", {}, title))));
  for (const [module, from, to] of moves) {
    const cells = [module, from || el("em", {}, t("upgrade_absent")), to || el("em", {}, t("dependency_removed"))];
    table.append(el("tr", {}, ...cells.map((cell) => el("td", {}, cell))));
  }
  return table;
}

function guideSection(guides: Guide[]): HTMLElement[] {
  const items = guides.map(({ title, url, version }) =>
    el("li", { "data-guide": "" }, el("a", { href: url }, title), " ", el("small", {}, formatVersion(version))),
  );
  return section("guides", t("upgrade_guides"), items.length, el("ul", { class: "guides" }, ...items));
}

function advisorySections(advisories: Advisory[], project: string): HTMLElement[] {
  return ["fixed", "introduced", "remains"].flatMap((status) => {
    const items = advisories.filter((own) => own.status === status).map((own) => advisoryItem(own, project));
    return listSection(`advisories-${status}`, t(`upgrade_advisories_${status}`), items);
  });
}

export function sections(answer: Answer, advisories: Advisory[], filter: Filter, maker: Maker): HTMLElement[] {
  const { upgrade, tables, events } = answer;
  const passing = <T extends Entry>(some: T[]): T[] => some.filter((entry) => passes(entry, filter));
  const [entries, prose] = [passing(answer.entries), passing(answer.prose)];
  const itemsOf = (shown: Matched<Entry>[]): HTMLElement[] => shown.map((entry) => entryItem(entry, maker));
  const rowsOf = (rows: Answer["events"]): HTMLElement[] => rows.map((row) => eventItem(row, tables, maker));
  const unaffected = [...prose, ...entries].filter(({ match }) => !match);
  const had = passing(upgrade.had).map((entry) => hadItem(entry, maker));
  const hadTitle = t("upgrade_had", { Version: upgrade.from.version });
  const moves = folded(t("upgrade_moves_summary"), movesTable(upgrade.moves));

  const afterTopic: Partial<Record<string, HTMLElement[]>> = {
    breaking: guideSection(upgrade.guides),
    security: advisorySections(advisories, upgrade.catalog.id),
    retirement: listSection("lifecycle", t("upgrade_lifecycle"), rowsOf(events.filter(({ match }) => !match))),
  };
  const byTopic = topics.flatMap(([name, anchor], topic) => {
    const items = itemsOf(unaffected.filter(({ note }) => note.topic === topic));
    return [...listSection(anchor, t(`upgrade_topic_${name}`), items), ...(afterTopic[name] ?? [])];
  });
  return [
    ...listSection("topic-0", t("upgrade_affects_you"), [
      ...rowsOf(events.filter(({ match }) => match)),
      ...itemsOf([...entries, ...prose].filter(({ match }) => match)),
    ]),
    ...listSection("earlier", t("upgrade_earlier"), [
      ...rowsOf(answer.earlierEvents),
      ...answer.earlier.map((entry) => earlierItem(entry, maker)),
    ]),
    ...byTopic,
    ...section("dependencies", t("fold_dependencies"), upgrade.moves.length, moves),
    ...section("already-have", hadTitle, had.length, folded(t("upgrade_had_summary"), list(had))),
  ];
}

export function unchecked({ caveats }: Answer): HTMLElement {
  // Missing releases have a warning of their own.
  const items = caveats
    .filter(({ reason }) => reason !== "missing")
    .map(({ reason, names }) => {
      const listed = el("span", {}, ...shortened(names.map((name) => el("code", {}, name))));
      return el("li", { "data-unchecked": reason }, ...parts(`upgrade_unchecked_${reason}`, { Names: listed }));
    });
  return el("div", { class: "unchecked" }, el("strong", {}, t("upgrade_not_checked")), el("ul", {}, ...items));
}

function lacking(entries: Upgrade["lacks"], sentence: string, isCertain: boolean, markup: Markup): HTMLElement[] {
  const items = entries.map(({ note, release, arrives }) => {
    const versions = { Since: release.version, Arrives: arrives ?? "" };
    const when = arrives ? t("upgrade_lack_arrives", versions) : t("upgrade_lack_since", versions);
    const text = textOf(note, markup)?.textContent ?? note.id;
    const excerpt = text.length > maxExcerptLength ? `${text.slice(0, maxExcerptLength)}…` : text;
    return el("li", {}, el("a", { href: href(note.url) }, excerpt), " ", el("small", {}, when));
  });
  const open = isCertain && items.length <= maxOpenLacks ? "" : undefined;
  const attributes = { class: isCertain ? "notice" : "folded", "data-warning": "", open };
  return items.length > 0 ? [el("details", attributes, el("summary", {}, sentence), el("ul", {}, ...items))] : [];
}

function notice(sentence: string): HTMLElement {
  return el("p", { class: "notice", "data-warning": "" }, sentence);
}

function skipNotice({ catalog }: Upgrade, end: End): HTMLElement {
  const [below, above] = [catalog.releases[end.parent], catalog.releases[end.order + 1]];
  const values = { Version: end.version, Neighbour: (below ?? above)?.version ?? "" };
  return notice(below ? t("upgrade_placed_after", values) : t("upgrade_placed_before", values));
}

export function warnings({ upgrade, prose }: Answer, markup: Markup): HTMLElement[] {
  const { from, to, releases, lacks, entries } = upgrade;
  const certain = lacks.filter(({ arrives }) => arrives);
  const unlisted = lacks.filter(({ arrives }) => !arrives);
  const range = { From: from.version, To: to.version };
  const gaps = releases.flatMap(({ missing = [] }) => {
    const versions = [missing.slice(0, -1).join(", "), missing.at(-1)].filter(Boolean).join(t("missing_between"));
    return missing.length > 0 ? notice(t("upgrade_gap", { Count: missing.length, Versions: versions })) : [];
  });
  const silent = silentMajors(upgrade, [...entries, ...prose]).map((major) => `${major}.x`);
  return [
    ...[from, to].filter(({ skipped }) => skipped).map((end) => skipNotice(upgrade, end)),
    ...gaps,
    ...(silent.length > 0 ? [notice(t("upgrade_silent_major", { Versions: silent.join(", ") }))] : []),
    ...lacking(certain, t("upgrade_lacks", { Count: certain.length, ...range }), true, markup),
    ...lacking(unlisted, t("upgrade_may_lack", { Count: unlisted.length, ...range }), false, markup),
  ];
}

/** Says what a filter leaves out, as the rest could pass for the whole. */
function filterNotice({ entries, prose }: Answer, filter: Filter, choices: string[]): HTMLElement {
  const actions = [...entries, ...prose].filter(isAction);
  const shown = actions.filter((entry) => passes(entry, filter)).length;
  const hidden = shown < actions.length && t("upgrade_filtered_actions", { Shown: shown, Count: actions.length });
  const sentences = [t("upgrade_filtered", { Filter: choices.join(", ") }), hidden];
  return el("span", { "data-filtered": "" }, sentences.filter(Boolean).join(" "));
}

export function overview(answer: Answer, filter: Filter, choices: string[]): Child[] {
  const { entries, releases } = answer.upgrade;
  const finals = releases.filter(({ prerelease }) => !prerelease);
  const named = finals.length > 0 ? finals : releases;
  const early = releases.length - named.length;
  const count = entries.filter((entry) => passes(entry, filter)).length;
  const changes = el("strong", {}, t("count_changes", { Count: count }));
  if (releases.length === 0) return [changes];
  const links = named.map(({ version, url }) => el("a", { href: href(url) }, formatVersion(version)));
  const values = { Changes: changes, Releases: el("span", {}, ...separated(links)), Count: early };
  return [
    ...parts(early > 0 ? "upgrade_overview_early" : "upgrade_overview", values),
    ...(choices.length > 0 ? [" ", filterNotice(answer, filter, choices)] : []),
  ];
}
