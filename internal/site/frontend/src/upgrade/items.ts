// The items of an upgrade's lists: notes, passages, earlier announcements and rows of the lifecycle tables.
import { formatVersion, parts, t } from "../labels";
import { type Child, el, href, onDisk, reachable, root, separated } from "../site";
import type { Advisory } from "./advisories";
import { type Match, Stance } from "./affect/match";
import type { EarlierEntry, Matched } from "./check";
import { type Note, type TableRow, type Tables, type Witness, actionTopic, asksForAction, breakingTopic } from "./data";
import type { Markup } from "./markup";
import type { Task, Ticks } from "./memory";
import type { Entry } from "./select";

const maxListed = 10;
const maxLabelLength = 80;
const certainReasons = ["same-commit", "same-pr", "same-issue", "same-cve"];

/** What the items of one answer are made with. */
export interface Maker {
  markup: Markup;
  groups: Record<string, string | undefined>;
  ticks: Ticks;
  isDone: (task: Task) => boolean;
}

/** The task behind each checkbox, so that a tick in another tab can be shown in this one. */
export const ticked = new WeakMap<Element, Task>();

/** Whether an entry is one to tick off. It is the twin of Entry.IsAction. */
export function isAction({ note, match }: Matched<Entry>): boolean {
  return asksForAction(note) || match?.stance === Stance.removed;
}

export function shortened(items: Child[]): Child[] {
  const rest = items.length - maxListed;
  return separated(rest > 0 ? [...items.slice(0, maxListed), t("upgrade_and_more", { Count: rest })] : items);
}

/** A passage's HTML was made safe by the build. Only its links into the site are left to finish. */
function passageText({ html = "" }: Note): HTMLElement {
  const element = el("div", { class: "text" });
  const start = root.href.replaceAll("&", "&amp;");
  element.innerHTML = html.replace(/(<[^<>]* (?:href|src)=")\/(?!\/)/g, (_, tag: string) => tag + start);
  if (onDisk) for (const link of element.querySelectorAll("a")) link.href = reachable(link.href);
  return element;
}

export function textOf(note: Note, markup: Markup): Element | undefined {
  return markup(note).body.querySelector(".text") ?? undefined;
}

function versionLink(version: string, address: string | undefined): HTMLElement {
  return el("span", { class: "version" }, el("a", { href: address }, formatVersion(version)));
}

function noteItem({ note, release, more, replaced }: Entry, { markup, groups }: Maker): [HTMLElement, HTMLElement] {
  const { body, kind } = markup(note);
  let meta = body.querySelector(".meta");
  if (!meta) {
    // A symbol in a listing leaves its package to the heading above it.
    const names = el("span", {}, ...separated((note.groups ?? []).map((slug) => groups[slug])));
    meta = body.appendChild(el("p", { class: "meta" }, names, " ", body.querySelector("a.copy") ?? undefined));
  }
  meta.prepend(versionLink(release.version, href(note.url)), " ");
  const own = body.querySelector(".text")?.textContent;
  for (const other of more.map((again) => textOf(again, markup))) {
    if (other && other.textContent !== own)
      body.append(el("div", { class: "again" }, el("small", {}, t("upgrade_also_listed"), " "), other));
  }
  if (replaced.length > 0) {
    const earlier = replaced.map((entry) =>
      el("div", { class: "again" }, el("small", {}, entry.release.version), textOf(entry.note, markup)),
    );
    const summary = el("summary", {}, t("upgrade_replaces", { Count: replaced.length }));
    body.append(el("details", { class: "replaced" }, summary, ...earlier));
  }
  return [
    el("li", { class: "note", "data-result": "", "data-refs": note.refs.join(" "), "data-kind": kind }, body),
    body,
  ];
}

function passageItem({ note, release }: Entry): [HTMLElement, HTMLElement] {
  const text = passageText(note);
  if (note.title) text.prepend(el("p", {}, el("strong", {}, note.title)));
  const action = note.topic === actionTopic && el("b", { class: "tag action" }, t("action_required"));
  const breaking = note.topic === breakingTopic && el("b", { class: "tag guess" }, t("may_break"));
  const meta = el("p", { class: "meta" }, versionLink(release.version, href(note.url)), " ", action, breaking);
  const body = el("div", { class: "body" }, text, meta);
  return [el("li", { class: "note", "data-passage": "", "data-refs": "", "data-kind": note.kind }, body), body];
}

function remark(...children: Child[]): HTMLElement {
  return el("p", { class: "remark" }, ...children);
}

function markAffected(item: HTMLElement, body: Element, match: Match | undefined): HTMLElement {
  if (!match) return item;
  const names = el("span", {}, ...shortened(match.names));
  const lines = el("span", {}, ...shortened(match.lines.map(String)));
  body.append(remark(...parts("upgrade_names_your", { Count: match.lines.length, Names: names, Lines: lines })));
  item.dataset.affects = "";
  return item;
}

function addCheckbox(item: HTMLElement, task: Task, { ticks, isDone }: Maker): void {
  const text = item.querySelector(".text")?.textContent.slice(0, maxLabelLength) ?? "";
  const box = el("input", { type: "checkbox", value: task.change, "aria-label": t("upgrade_done", { Text: text }) });
  box.checked = isDone(task);
  box.addEventListener("change", () => {
    ticks.set(task, box.checked);
  });
  ticked.set(box, task);
  item.classList.add("task");
  item.prepend(box);
}

export function entryItem(entry: Matched<Entry>, maker: Maker): HTMLElement {
  const { note } = entry;
  const [item, body] = note.digest === undefined ? noteItem(entry, maker) : passageItem(entry);
  if (isAction(entry)) addCheckbox(item, note, maker);
  if (note.topic === actionTopic) item.dataset.action = t("upgrade_topic_action");
  if (note.topic === breakingTopic) item.dataset.action = t("upgrade_topic_breaking");
  return markAffected(item, body, entry.match);
}

export function hadItem(entry: Entry & { witness: Witness }, maker: Maker): HTMLElement {
  const [version, label, reason] = entry.witness;
  const why = certainReasons.includes(reason)
    ? t(`upgrade_reason_${reason}`)
    : t("upgrade_likely", { Reason: t(`reason_${reason}`) });
  const [item, body] = noteItem(entry, maker);
  body.append(remark(t("upgrade_had_as", { Version: version, Label: label, Reason: why })));
  item.dataset.have = version;
  return item;
}

export function earlierItem({ note, release, match, falls }: EarlierEntry, maker: Maker): HTMLElement {
  const numbered = (note.refs ?? []).filter((ref) => /^(?:pr|issue)-\d+$/.test(ref));
  const refs = el("span", {}, numbered.map((ref) => ref.replace(/^\w+-/, "#")).join(", "));
  const meta = el(
    "p",
    { class: "meta" },
    versionLink(release.version, href(note.url)),
    " ",
    numbered.length > 0 && refs,
  );
  const body = el("div", { class: "body" }, el("div", { class: "text" }, note.text), meta);
  const attributes = { class: "note", "data-earlier": falls ?? "", "data-refs": note.refs?.join(" ") ?? "" };
  const item = markAffected(el("li", attributes, body), body, match);
  if (falls) body.append(remark(t(`upgrade_due_${falls}`, { Version: match?.due ?? "" })));
  if (falls === "in-range") addCheckbox(item, note, maker);
  return item;
}

export function sourceOf({ file, line }: TableRow, tables: Tables): HTMLElement {
  const address = tables.files[file];
  const label = `${file}:${String(line)}`;
  return el("span", {}, address ? el("a", { href: `${address}#L${String(line)}` }, label) : label);
}

export function eventItem(row: Matched<TableRow>, tables: Tables, maker: Maker): HTMLElement {
  const name = el("code", {}, `${row.name} ${row.kind ?? ""}`.trim());
  const timeline = href(`${document.body.dataset.project ?? ""}/timeline/?name=${encodeURIComponent(row.name)}`);
  const values = {
    Name: row.gate ? el("a", { href: timeline }, name) : name,
    Version: row.version,
    Default: String(row.default ?? false),
  };
  const text = el("div", { class: "text" }, ...parts(`upgrade_event_${row.event}`, values));
  if (row.replacement) text.append(" ", ...parts("upgrade_use", { Name: el("code", {}, row.replacement) }));
  const body = el("div", { class: "body" }, text, el("p", { class: "meta" }, sourceOf(row, tables)));
  const item = el("li", { class: "note", "data-lifecycle": row.event }, body);
  if (row.match && row.event === "removed") addCheckbox(item, { change: `api ${name.textContent}` }, maker);
  return markAffected(item, body, row.match);
}

export function advisoryItem({ record, status, fix }: Advisory, project: string): HTMLElement {
  const { id, summary, severity, url, sources } = record;
  const name = el("a", { href: url || href(`${project}/security/#${id.toLowerCase()}`) }, id);
  const facts = [
    severity !== "" && el("b", { class: "tag security" }, severity),
    fix !== undefined && el("span", {}, `${t("security_fixed_in")} ${fix}`),
    el("span", {}, `${t("security_source")} ${sources.join(", ")}`),
  ];
  const text = el("div", { class: "text" }, name, `: ${summary}`);
  const meta = el("p", { class: "meta" }, ...separated(facts.filter(Boolean), " "));
  return el("li", { class: "note", "data-advisory": status }, el("div", { class: "body" }, text, meta));
}
