// Writes what the upgrade page shows as a Markdown checklist.
import { t } from "../labels";
import { atLineStart, codeSpan, literal } from "./markdown";

/** The items that ask for action: those with a checkbox, and what the reader uses and the upgrade removes. */
export const actions = ".task, [data-affects]:is([data-lifecycle=removed], [data-earlier=in-range])";

function markdownOf(node: Node): string {
  if (!(node instanceof Element)) return literal(node.textContent ?? "");
  if (node.matches("code")) return codeSpan(node.textContent);
  const text = [...node.childNodes].map(markdownOf).join("");
  if (node.matches(".alert-title")) return `${text}: `;
  return node.matches("p, li, pre, td, th, br, div, summary") ? ` ${text} ` : text;
}

function oneLine(element: Element | null): string {
  return element ? atLineStart(markdownOf(element).replace(/\s+/g, " ").trim()) : "";
}

/** An action keeps its mark under any other heading, such as the one for what affects the reader. */
function itemLines(item: Element, underActions: boolean): string[] {
  const links = [...item.querySelectorAll<HTMLAnchorElement>(".meta a:not(.copy)")]
    .filter((link, i) => i === 0 || /^(?:#|[A-Z]+-)\d/.test(link.textContent))
    .map((link) => `[${literal(link.textContent)}](${link.href})`);
  const box = item.querySelector<HTMLInputElement>(":scope > input");
  const mark = box && !underActions ? `**${t("upgrade_topic_action")}:** ` : "";
  const facts = links.length > 0 ? links.join(", ") : oneLine(item.querySelector(".meta"));
  return [
    `- ${box?.checked ? "[x]" : "[ ]"} ${mark}${oneLine(item.querySelector(".text"))} (${facts})`,
    ...[...item.querySelectorAll(".remark")].map((remark) => `  - ${oneLine(remark)}`),
  ];
}

function sectionLines(section: HTMLElement, onlyActions: boolean): string[] {
  const items = [...section.querySelectorAll(":scope > .notes > .note")];
  const lines = items
    .filter((item) => !onlyActions || item.matches(actions))
    .flatMap((item) => itemLines(item, section.id === "topic-1"));
  for (const row of onlyActions ? [] : section.querySelectorAll(".folded tr:has(td)")) {
    const [module = "", from = "", to = ""] = [...row.children].map(oneLine);
    lines.push(`- ${module}: ${from} → ${to}`);
  }
  return lines.length > 0 ? ["", `## ${section.dataset.title ?? ""}`, "", ...lines] : [];
}

export function checklist(title: string, page: ParentNode, onlyActions: boolean): string {
  const warnings = [...page.querySelectorAll("[data-warning]")].flatMap((warning) => [
    "",
    `> ${t("upgrade_warning", { Text: oneLine(warning.querySelector("summary") ?? warning) })}`,
  ]);
  const sections = [...page.querySelectorAll<HTMLElement>("section[data-title]:not(#already-have)")];
  const caveats = [...page.querySelectorAll("[data-unchecked]")].map((caveat) => `- ${oneLine(caveat)}`);
  return [
    ...[`# ${literal(title)}`, "", location.href],
    ...warnings,
    ...sections.flatMap((section) => sectionLines(section, onlyActions)),
    ...["", `## ${t("upgrade_not_checked")}`, "", ...caveats, ""],
  ].join("\n");
}
