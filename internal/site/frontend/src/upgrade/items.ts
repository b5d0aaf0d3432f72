// The items of an upgrade's lists: notes, passages, earlier announcements and rows of the lifecycle tables.
import { parts, t } from "../labels";
import { type Child, el, href, onDisk, reachable, root, separated } from "../site";
import type { Match } from "./affect/match";
import { type EarlierEntry, type Matched, actionTopic } from "./check";
import type { Note, TableRow, Tables, Witness } from "./data";
import type { Ticks } from "./memory";
import type { Entry } from "./select";

const maxListed = 10;
const maxLabelLength = 80;
const certainReasons = ["same-pr", "same-issue", "same-cve"];

/** The note behind each checkbox, so that a tick in another tab can be shown in this one. */
export const ticked = new WeakMap<Element, Note>();

export function shortened(items: Child[]): Child[] {
  const rest = items.length - maxListed;
  return separated(rest > 0 ? [...items.slice(0, maxListed), t("upgrade_and_more", { Count: rest })] : items);
}

/** A note's HTML was made safe by the build. Only its links into the site are left to finish. */
function rendered(note: Note, className: string): HTMLElement {
  const element = el("div", { class: className });
  const start = root.href.replaceAll("&", "&amp;");
  element.innerHTML = note.html.replace(/(<[^<>]* (?:href|src)=")\/(?!\/)/g, (_, tag: string) => tag + start);
  if (onDisk) for (const link of element.querySelectorAll("a")) link.href = reachable(link.href);
  return element;
}

function textOf(note: Note): Element | undefined {
  return rendered(note, "body").querySelector(".text") ?? undefined;
}

function versionLink(version: string, address: string | undefined): HTMLElement {
  return el("span", { class: "version" }, el("a", { href: address }, version));
}

function noteBody({ note, release, more, replaced }: Entry): HTMLElement {
  const body = rendered(note, "body");
  const address = body.querySelector<HTMLAnchorElement>("a.copy")?.href ?? href(release.url);
  body.querySelector(".meta")?.prepend(versionLink(release.version, address), " ");
  const own = body.querySelector(".text")?.textContent;
  for (const other of more.map(textOf)) {
    if (other && other.textContent !== own)
      body.append(el("div", { class: "again" }, el("small", {}, t("upgrade_also_listed"), " "), other));
  }
  if (replaced.length > 0) {
    const earlier = replaced.map((entry) =>
      el("div", { class: "again" }, el("small", {}, entry.release.version), textOf(entry.note)),
    );
    const summary = el("summary", {}, t("upgrade_replaces", { Count: replaced.length }));
    body.append(el("details", { class: "replaced" }, summary, ...earlier));
  }
  return body;
}

function passageBody({ note, release }: Entry): HTMLElement {
  const text = rendered(note, "text");
  if (note.title) text.prepend(el("p", {}, el("strong", {}, note.title)));
  const tag = note.topic === actionTopic && el("b", { class: "tag action" }, t("action_required"));
  const meta = el("p", { class: "meta" }, versionLink(release.version, href(note.url ?? release.url)), " ", tag);
  return el("div", { class: "body" }, text, meta);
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

function resultItem(note: Note, body: HTMLElement): HTMLElement {
  const marker = note.digest === undefined ? "data-result" : "data-passage";
  const attributes = { class: "note", [marker]: "", "data-refs": note.refs?.join(" ") ?? "", "data-kind": note.kind };
  return el("li", attributes, body);
}

export function entryItem(entry: Matched<Entry>, ticks: Ticks, isDone: (note: Note) => boolean): HTMLElement {
  const { note } = entry;
  const body = note.digest === undefined ? noteBody(entry) : passageBody(entry);
  const item = resultItem(note, body);
  if (note.topic === actionTopic) {
    const text = body.firstElementChild?.textContent.slice(0, maxLabelLength) ?? "";
    const box = el("input", { type: "checkbox", value: note.change, "aria-label": t("upgrade_done", { Text: text }) });
    box.checked = isDone(note);
    box.addEventListener("change", () => {
      ticks.set(note, box.checked);
    });
    ticked.set(box, note);
    item.classList.add("task");
    item.prepend(box);
  }
  return markAffected(item, body, entry.match);
}

export function hadItem(entry: Entry & { witness: Witness }): HTMLElement {
  const [version, label, reason] = entry.witness;
  const why = certainReasons.includes(reason)
    ? t(`upgrade_reason_${reason}`)
    : t("upgrade_likely", { Reason: t(`reason_${reason}`) });
  const body = noteBody(entry);
  body.append(remark(t("upgrade_had_as", { Version: version, Label: label, Reason: why })));
  const item = resultItem(entry.note, body);
  item.dataset.have = version;
  return item;
}

export function earlierItem({ note, release, match, falls }: EarlierEntry): HTMLElement {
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
  return item;
}

export function sourceOf({ file, line }: TableRow, tables: Tables): HTMLElement {
  const address = tables.files[file];
  const label = `${file}:${String(line)}`;
  return el("span", {}, address ? el("a", { href: `${address}#L${String(line)}` }, label) : label);
}

export function eventItem(row: Matched<TableRow>, tables: Tables): HTMLElement {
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
  return markAffected(el("li", { class: "note", "data-lifecycle": row.event }, body), body, row.match);
}
