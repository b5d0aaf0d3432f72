// Says which advisories list a version as affected, and what is fixed only after it.
import { t } from "../labels";
import { el, need } from "../site";
import { type Exposure, type Span, exposure, isVersion, nextFix } from "../upgrade/exposure";
import { bare, upstream } from "../versions";

interface Listed {
  element: HTMLElement;
  spans: Span[];
  fixes: string[];
  verdict: HTMLElement;
}

function versionsIn(element: Element | null): string[] {
  return (element?.textContent.split(/[\s,]+/) ?? []).filter(isVersion);
}

/** Returns the advisories, and each release's fixes that name none. */
function listed(): Listed[] {
  const advisories = [...document.querySelectorAll<HTMLElement>("[data-ranges]")].map((element) => {
    const verdict = el("p", { class: "remark", hidden: "" });
    element.append(verdict);
    const spans = JSON.parse(element.dataset.ranges ?? "[]") as Span[];
    return { element, spans, fixes: versionsIn(element.querySelector("dd")), verdict };
  });
  const unnamed = [...document.querySelectorAll<HTMLElement>("[data-unnamed] > section")].map((element) => {
    const fixes = [...element.querySelectorAll(":scope > :is(h3, .caption) > a")].flatMap(versionsIn);
    return { element, spans: [], fixes, verdict: el("p") };
  });
  return [...advisories, ...unnamed];
}

function judge({ element, spans, fixes, verdict }: Listed, version: string): Exposure {
  const found = exposure(version, spans, fixes);
  const fix = nextFix(version, fixes);
  element.hidden = found === "clear";
  element.dataset.exposure = found;
  element.toggleAttribute("data-affected", found === "affected");
  const sentences = [
    found === "affected" && t("security_is_listed", { Version: version }),
    found === "later" && spans.length > 0 && t("security_is_not_listed", { Version: version }),
    fix !== undefined && t("security_next_fix", { Version: version, Fix: fix }),
  ];
  verdict.textContent = sentences.filter(Boolean).join(" ");
  verdict.hidden = verdict.textContent === "";
  return found;
}

function clear({ element, verdict }: Listed): void {
  element.hidden = false;
  element.removeAttribute("data-exposure");
  element.removeAttribute("data-affected");
  verdict.hidden = true;
}

function summary(entries: Listed[], version: string): string {
  const counts = { affected: 0, later: 0, unknown: 0, clear: 0 };
  for (const entry of entries) counts[judge(entry, version)] += entry.element.querySelectorAll(".note").length || 1;
  const sentences = [
    t(counts.affected > 0 ? "security_listed" : "security_none_listed", { Count: counts.affected, Version: version }),
    counts.later > 0 && t("security_later", { Count: counts.later, Version: version }),
    counts.unknown > 0 && t("security_unknown", { Count: counts.unknown }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Moves nothing where the order is right, as that would lose the place of an address's anchor. */
function putAffectedFirst(elements: HTMLElement[]): void {
  const advisories = elements.filter((element) => element.matches("[data-ranges]"));
  const rank = (element: Element): number => Number(!element.hasAttribute("data-affected"));
  const wanted = [...advisories].sort((a, b) => rank(a) - rank(b));
  const list = advisories[0]?.parentElement;
  if (wanted.some((element, i) => list?.children[i] !== element)) list?.append(...wanted);
}

export function securityPage(): void {
  const input = document.querySelector<HTMLInputElement>("input[name=version]");
  if (!input) return; // the project has no security notes
  const status = need("[data-status]", HTMLElement);
  const entries = listed();

  const check = (): void => {
    const version = upstream(bare(input.value));
    if (isVersion(version)) {
      status.textContent = summary(entries, version);
    } else {
      entries.forEach(clear);
      status.textContent = version && t("security_enter");
    }
    putAffectedFirst(entries.map(({ element }) => element));
  };
  input.addEventListener("input", () => {
    const url = new URL(location.href);
    url.search = input.value && new URLSearchParams({ version: input.value }).toString();
    history.replaceState(null, "", url);
    check();
  });
  input.form?.addEventListener("submit", (event) => {
    event.preventDefault();
  });
  input.value = new URLSearchParams(location.search).get("version") ?? "";
  check();
}
