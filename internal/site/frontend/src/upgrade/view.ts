// Shows an upgrade, and writes what is shown as a Markdown checklist.
import { type Child, count, el, grouped, href, onDisk, reachable, root, separated } from "../site";
import type { Catalog, Note } from "./data";
import type { Entry, Upgrade } from "./select";

interface Choices {
  group: string;
  pasted: Map<string, string>;
  done: Set<string>;
}

/** A note's HTML was made safe by the build. Only its links into the site are left to finish: they start with U+0001. */
function body(note: Note): HTMLElement {
  const element = el("div", { class: "body" });
  element.innerHTML = note.html.replaceAll("\x01", root.href.replaceAll("&", "&amp;"));
  if (onDisk) for (const link of element.querySelectorAll("a")) link.href = reachable(link.href);
  return element;
}

function item({ note, release, topic, more }: Entry, done: Set<string> | undefined, remark?: string): HTMLElement {
  const content = body(note);
  const text = content.firstElementChild?.textContent ?? "";
  content
    .querySelector(".meta")
    ?.prepend(
      el(
        "span",
        { class: "version" },
        el("a", { href: content.querySelector<HTMLAnchorElement>("a.copy")?.href }, release.version),
      ),
      " ",
    );
  for (const other of more.map((extra) => body(extra).firstElementChild)) {
    if (other && other.textContent !== text)
      content.append(el("div", { class: "again" }, el("small", {}, "Also listed as: "), other));
  }
  if (remark) content.append(el("p", { class: "remark" }, remark));
  const box =
    topic === 0 &&
    done &&
    el("input", { type: "checkbox", value: note.change, "aria-label": `Done: ${text.slice(0, 80)}` });
  if (box) box.checked = done.has(note.change);
  return el(
    "li",
    {
      class: box ? "note task" : "note",
      "data-result": "",
      "data-refs": note.refs?.join(" ") ?? "",
      "data-kind": note.kind,
    },
    box,
    content,
  );
}

function list(items: HTMLElement[]): HTMLElement {
  const element = el("ul", { class: "notes" });
  for (const child of items) element.append(child);
  return element;
}

function section(id: string, title: string, size: number, content: HTMLElement): HTMLElement {
  return el(
    "section",
    { id, "data-title": title, "data-size": grouped(size) },
    el("h2", {}, `${title} `, el("small", {}, grouped(size))),
    content,
  );
}

export function sections(catalog: Catalog, upgrade: Upgrade, { group, pasted, done }: Choices): HTMLElement[] {
  const wanted = ({ note }: Entry): boolean => group === "" || (note.groups?.includes(group) ?? false);
  const affected: HTMLElement[] = [];
  const topics = catalog.topics.map((): HTMLElement[] => []);
  for (const entry of upgrade.entries.filter(wanted)) {
    const matches = entry.note.names?.flatMap((key) => pasted.get(key) ?? []) ?? [];
    if (matches.length === 0) topics[entry.topic]?.push(item(entry, done));
    else affected.push(item(entry, done, `Names your ${matches.join(", ")}`));
  }
  for (const element of affected) element.dataset.affects = "";
  const shown = [affected, ...topics].flatMap((items, i) =>
    items.length > 0
      ? section(`topic-${String(i)}`, catalog.topics[i - 1] ?? "Affects you", items.length, list(items))
      : [],
  );
  if (upgrade.moves.length > 0) {
    const rows = upgrade.moves.map(([module, from, to]) =>
      el(
        "tr",
        {},
        el("td", {}, module),
        el("td", {}, from || el("em", {}, "absent")),
        el("td", {}, to || el("em", {}, "removed")),
      ),
    );
    const table = el(
      "table",
      { class: "dependencies" },
      el("tr", {}, ...["Module", "From", "To"].map((title) => el("th", {}, title))),
      ...rows,
    );
    shown.push(
      section(
        "dependencies",
        "Dependencies",
        rows.length,
        el("details", { class: "folded" }, el("summary", {}, "The net move of each module"), table),
      ),
    );
  }
  const had = upgrade.had.filter(wanted).map((entry) => {
    const [version, label, evidence] = entry.witness;
    const element = item(entry, undefined, `In ${version} as ${label} (${evidence})`);
    element.dataset.have = version;
    return element;
  });
  if (had.length > 0)
    shown.push(
      section(
        "already-have",
        `Already in ${upgrade.from.version}`,
        had.length,
        el("details", { class: "folded" }, el("summary", {}, "Show them, with the evidence"), list(had)),
      ),
    );
  return shown;
}

export function warnings({ from, to, releases, lacks }: Upgrade): HTMLElement[] {
  const lacking = (entries: Upgrade["lacks"], sentence: string, open: boolean): HTMLElement[] => {
    const items = entries.map(({ note, release, arrives }) =>
      el(
        "li",
        {},
        el("a", { href: href(note.url) }, note.label),
        ` ${note.text} `,
        el("small", {}, `since ${release.version}`, arrives && `; arrives in ${arrives}`),
      ),
    );
    return items.length > 0
      ? [
          el(
            "details",
            { class: open ? "notice" : "folded", "data-warning": "", open: open && items.length <= 5 ? "" : undefined },
            el("summary", {}, sentence),
            el("ul", {}, ...items),
          ),
        ]
      : [];
  };
  const certain = lacks.filter(({ arrives }) => arrives);
  const unlisted = lacks.filter(({ arrives }) => !arrives);
  return [
    ...releases.flatMap(({ gap }) =>
      gap ? el("p", { class: "notice", "data-warning": "" }, `${gap}, so this list is incomplete.`) : [],
    ),
    ...lacking(certain, `${from.version} has ${count(certain.length, "change")} that ${to.version} lacks.`, true),
    ...lacking(
      unlisted,
      `${from.version} has ${count(unlisted.length, "change")} that no release up to ${to.version} lists, so ${to.version} may lack them.`,
      false,
    ),
  ];
}

export function overview({ entries, releases }: Upgrade): Child[] {
  const finals = releases.filter(({ prerelease }) => !prerelease);
  const named = finals.length > 0 ? finals : releases;
  const early = releases.length - named.length;
  const links = separated(named.map(({ version, url }) => el("a", { href: href(url) }, version)));
  return [
    el("strong", {}, count(entries.length, "change")),
    releases.length > 0 && " in ",
    ...links,
    early > 0 && ` and ${count(early, "pre-release")}`,
    ".",
  ];
}

function literal(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[\\<*`]|(?<=\])\(/g, "\\$&");
}

/** The text of an element, with a space where a block ends. */
function textOf(element: Element | null): string {
  const clone = element?.cloneNode(true);
  if (!(clone instanceof Element)) return "";
  for (const block of clone.querySelectorAll("p, li, ul, pre, td, br")) block.before(" ");
  return literal(clone.textContent);
}

export function checklist(title: string, page: ParentNode): string {
  const lines = [`# ${title}`, "", location.href];
  for (const warning of page.querySelectorAll("[data-warning]"))
    lines.push("", `> Warning: ${textOf(warning.querySelector("summary") ?? warning)}`);
  for (const part of page.querySelectorAll<HTMLElement>("section[data-title]:not(#already-have)")) {
    lines.push("", `## ${part.dataset.title ?? ""}`, "");
    for (const note of part.querySelectorAll("[data-result]")) {
      const links = [...note.querySelectorAll<HTMLAnchorElement>(".meta a:not(.copy)")].filter(
        (link, i) => i === 0 || /^(?:#|[A-Z]+-)\d/.test(link.textContent),
      );
      const box = note.querySelector("input")?.checked ? "[x]" : "[ ]";
      lines.push(
        `- ${box} ${textOf(note.querySelector(".text"))} (${links.map((link) => `[${link.textContent}](${link.href})`).join(", ")})`,
      );
    }
    for (const row of part.querySelectorAll(".folded tr:has(td)")) {
      const [module, from, to] = [...row.children].map(textOf);
      lines.push(`- ${module ?? ""}: ${from ?? ""} → ${to ?? ""}`);
    }
  }
  return `${lines.join("\n")}\n`;
}
