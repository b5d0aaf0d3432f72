// Writes what the upgrade page shows as a Markdown checklist.
import { t } from "../labels";
import { atLineStart, codeSpan, literal } from "./markdown";

/** The items that ask for action, which are those with a checkbox. */
export const actions = ".task";

/** The lists in a text are left to nestedLines. */
function markdownOf(node: Node): string {
  if (!(node instanceof Element)) return literal(node.textContent ?? "");
  if (node.matches("code")) return codeSpan(node.textContent);
  if (node.matches("ul, ol")) return " ";
  const text = [...node.childNodes].map(markdownOf).join("");
  if (node.matches("p:has(+ p, + pre)") && !/[.,:;!?。：]\s*$/.test(node.textContent)) return ` ${text}: `;
  return node.matches("p, li, pre, td, th, br, div, summary") ? ` ${text} ` : text;
}

function oneLine(element: Element | null): string {
  return element ? atLineStart(markdownOf(element).replace(/\s+/g, " ").trim()) : "";
}

function nestedLines(element: Element | null): string[] {
  return [...(element?.children ?? [])].flatMap((child) =>
    child.matches("li")
      ? [`- ${oneLine(child)}`, ...nestedLines(child)].map((line) => `  ${line}`)
      : nestedLines(child),
  );
}

/** An action keeps its mark under any other heading, such as the one for what affects the reader. */
function itemLines(item: HTMLElement, heading: string): string[] {
  const links = [...item.querySelectorAll<HTMLAnchorElement>(".meta a:not(.copy)")]
    .filter((link, i) => i === 0 || /^(?:#|[A-Z]+-)\d/.test(link.textContent))
    .map((link) => `[${literal(link.textContent)}](${link.href})`);
  const isDone = item.querySelector<HTMLInputElement>(":scope > input")?.checked;
  const { action = heading } = item.dataset;
  const mark = action === heading ? "" : `**${action}:** `;
  const facts = links.length > 0 ? links.join(", ") : oneLine(item.querySelector(".meta"));
  const text = item.querySelector(".text");
  return [
    `- ${isDone ? "[x]" : "[ ]"} ${mark}${oneLine(text)} (${facts})`,
    ...nestedLines(text),
    ...[...item.querySelectorAll(".remark")].map((remark) => `  - ${oneLine(remark)}`),
  ];
}

function sectionLines(section: HTMLElement, onlyActions: boolean): string[] {
  const { title = "" } = section.dataset;
  const items = [...section.querySelectorAll<HTMLElement>(":scope > .notes > .note")];
  const lines = items.filter((item) => !onlyActions || item.matches(actions)).flatMap((item) => itemLines(item, title));
  for (const link of section.querySelectorAll<HTMLAnchorElement>("[data-guide] > a"))
    lines.push(`- [${literal(link.textContent)}](<${link.href}>)`);
  for (const row of onlyActions ? [] : section.querySelectorAll(".folded tr:has(td)")) {
    const [module = "", from = "", to = ""] = [...row.children].map(oneLine);
    lines.push(`- ${module}: ${from} → ${to}`);
  }
  return lines.length > 0 ? ["", `## ${title}`, "", ...lines] : [];
}

export function checklist(title: string, page: ParentNode, onlyActions: boolean): string {
  const filtered = [...page.querySelectorAll("[data-filtered]")].flatMap((notice) => ["", `> ${oneLine(notice)}`]);
  const warnings = [...page.querySelectorAll("[data-warning]")].flatMap((warning) => [
    "",
    `> ${t("upgrade_warning", { Text: oneLine(warning.querySelector("summary") ?? warning) })}`,
  ]);
  const sections = [...page.querySelectorAll<HTMLElement>("section[data-title]:not(#already-have)")];
  const caveats = [...page.querySelectorAll("[data-unchecked]")].map((caveat) => `- ${oneLine(caveat)}`);
  return [
    ...[`# ${literal(title)}`, "", location.href],
    ...filtered,
    ...warnings,
    ...sections.flatMap((section) => sectionLines(section, onlyActions)),
    ...["", `## ${t("upgrade_not_checked")}`, "", ...caveats, ""],
  ].join("\n");
}
