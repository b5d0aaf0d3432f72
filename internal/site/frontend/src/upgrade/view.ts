// Shows an upgrade.
import { formatNumber, parts, t } from "../labels";
import { type Child, el, href, separated } from "../site";
import type { Answer, Matched } from "./check";
import type { Move } from "./data";
import { earlierItem, entryItem, eventItem, hadItem, shortened } from "./items";
import type { Ticks } from "./memory";
import type { Entry, Upgrade } from "./select";

/** The names of the topics, in the order of analysis.Topic. */
const topics = "action security retirement api feature bug performance issue documentation dependency other".split(" ");
const retirementTopic = topics.indexOf("retirement");
const maxOpenLacks = 5;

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

function inGroup({ note }: Entry, group: string): boolean {
  return group === "" || (note.groups?.includes(group) ?? false);
}

/** A group's filter hides only notes. Prose and tables belong to no group, and so concern every one. */
export function sections(answer: Answer, group: string, ticks: Ticks): HTMLElement[] {
  const { upgrade, tables, prose, events } = answer;
  const isDone = ticks.read();
  const entries = answer.entries.filter((entry) => inGroup(entry, group));
  const itemsOf = (shown: Matched<Entry>[]): HTMLElement[] => shown.map((entry) => entryItem(entry, ticks, isDone));
  const rowsOf = (rows: Answer["events"]): HTMLElement[] => rows.map((row) => eventItem(row, tables));
  const unaffected = [...prose, ...entries].filter(({ match }) => !match);
  const otherRows = rowsOf(events.filter(({ match }) => !match));
  const had = upgrade.had.filter((entry) => inGroup(entry, group)).map(hadItem);
  const hadTitle = t("upgrade_had", { Version: upgrade.from.version });
  const moves = folded(t("upgrade_moves_summary"), movesTable(upgrade.moves));

  const byTopic = topics.map((name, topic) => {
    const items = itemsOf(unaffected.filter(({ note }) => note.topic === topic));
    return listSection(`topic-${String(topic + 1)}`, t(`upgrade_topic_${name}`), items);
  });
  return [
    ...listSection("topic-0", t("upgrade_affects_you"), [
      ...rowsOf(events.filter(({ match }) => match)),
      ...itemsOf([...entries, ...prose].filter(({ match }) => match)),
    ]),
    ...listSection("earlier", t("upgrade_earlier"), [
      ...rowsOf(answer.earlierEvents),
      ...answer.earlier.map(earlierItem),
    ]),
    ...byTopic.slice(0, retirementTopic + 1).flat(),
    ...listSection("lifecycle", t("upgrade_lifecycle"), otherRows),
    ...byTopic.slice(retirementTopic + 1).flat(),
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

function lacking(entries: Upgrade["lacks"], sentence: string, isCertain: boolean): HTMLElement[] {
  const items = entries.map(({ note, release, arrives }) => {
    const versions = { Since: release.version, Arrives: arrives ?? "" };
    const when = arrives ? t("upgrade_lack_arrives", versions) : t("upgrade_lack_since", versions);
    return el("li", {}, el("a", { href: href(note.url) }, note.label), ` ${note.text} `, el("small", {}, when));
  });
  const open = isCertain && items.length <= maxOpenLacks ? "" : undefined;
  const attributes = { class: isCertain ? "notice" : "folded", "data-warning": "", open };
  return items.length > 0 ? [el("details", attributes, el("summary", {}, sentence), el("ul", {}, ...items))] : [];
}

export function warnings({ from, to, releases, lacks }: Upgrade): HTMLElement[] {
  const certain = lacks.filter(({ arrives }) => arrives);
  const unlisted = lacks.filter(({ arrives }) => !arrives);
  const range = { From: from.version, To: to.version };
  const gaps = releases.flatMap(({ missing = [] }) => {
    const versions = [missing.slice(0, -1).join(", "), missing.at(-1)].filter(Boolean).join(t("missing_between"));
    const sentence = t("upgrade_gap", { Count: missing.length, Versions: versions });
    return missing.length > 0 ? el("p", { class: "notice", "data-warning": "" }, sentence) : [];
  });
  return [
    ...gaps,
    ...lacking(certain, t("upgrade_lacks", { Count: certain.length, ...range }), true),
    ...lacking(unlisted, t("upgrade_may_lack", { Count: unlisted.length, ...range }), false),
  ];
}

export function overview({ catalog, entries, releases }: Upgrade, group: string): Child[] {
  const finals = releases.filter(({ prerelease }) => !prerelease);
  const named = finals.length > 0 ? finals : releases;
  const early = releases.length - named.length;
  const count = entries.filter((entry) => inGroup(entry, group)).length;
  const changes = el("strong", {}, t("count_changes", { Count: count }));
  if (releases.length === 0) return [changes];
  const links = el("span", {}, ...separated(named.map(({ version, url }) => el("a", { href: href(url) }, version))));
  const values = { Changes: changes, Releases: links, Count: early };
  return [
    ...parts(early > 0 ? "upgrade_overview_early" : "upgrade_overview", values),
    group !== "" && ` ${t("upgrade_only_group", { Group: catalog.groups[group] ?? group })}`,
  ];
}
