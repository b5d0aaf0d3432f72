// Says how a version stands to each advisory, and to each security fix that names none.
import { t } from "../labels";
import { failure } from "../load";
import { el, fill, href, need, turns } from "../site";
import {
  type Exposure,
  type Exposures,
  type Stretch,
  type Verdict,
  loadExposures,
  verdictAt,
} from "../upgrade/exposure";
import { type Location, locate, neighbours } from "../upgrade/locate";

interface Listed {
  element: HTMLElement;
  stretches: Stretch[];
  remark: HTMLElement;
}

/** The order in which advisories are shown. */
const mostPressingFirst: Exposure[] = ["affected", "later", "unknown", "presumed", "fixed", "clear"];

function listedOf({ cves, fixes }: Exposures): Listed[] {
  const byURL = new Map(fixes.flatMap(({ urls, stretches }) => urls.map((url) => [href(url), stretches] as const)));
  const advisories = cves.map(({ anchor, stretches }) => [document.getElementById(anchor), stretches] as const);
  const unnamed = [...document.querySelectorAll<HTMLAnchorElement>("[data-unnamed] .note a.copy")].map(
    (link) => [link.closest<HTMLElement>(".note"), byURL.get(new URL(link.href).href)] as const,
  );
  return [...advisories, ...unnamed].flatMap(([element, stretches]) => {
    const remark = el("p", { class: "remark", hidden: "" });
    element?.append(remark);
    return element && stretches ? { element, stretches, remark } : [];
  });
}

function sentencesOf({ exposure, fix, again }: Verdict, version: string, hasRange: boolean): (string | false)[] {
  const values = { Version: version, Fix: fix ?? "", Again: again ?? "" };
  switch (exposure) {
    case "affected":
      return [t("security_is_listed", values), fix !== undefined && t("security_next_fix", values)];
    case "later":
      return [hasRange && t("security_is_not_listed", values), t("security_next_fix", values)];
    case "unknown":
      return [fix !== undefined && t("security_may_lack", values)];
    case "fixed":
      return [t("security_has_fix", values), again !== undefined && t("security_named_again", values)];
    case "presumed":
      return [t("security_after_fix", values)];
    case "clear":
      return [t("security_is_not_listed", values)];
  }
}

function mark({ element, remark }: Listed, verdict: Verdict | undefined, version: string): void {
  const hasRange = (element.dataset.ranges ?? "[]") !== "[]";
  remark.textContent = verdict ? sentencesOf(verdict, version, hasRange).filter(Boolean).join(" ") : "";
  remark.hidden = remark.textContent === "";
  element.toggleAttribute("data-affected", verdict?.exposure === "affected");
  if (verdict) element.dataset.exposure = verdict.exposure;
  else delete element.dataset.exposure;
}

function summary(verdicts: Verdict[], version: string): (string | false)[] {
  const count = (...exposures: Exposure[]): number => verdicts.filter((v) => exposures.includes(v.exposure)).length;
  const sentence = (key: string, number: number): string | false =>
    number > 0 && t(key, { Count: number, Version: version });
  return [
    sentence("security_listed", count("affected")) || t("security_none_listed", { Version: version }),
    sentence("security_later", count("later")),
    sentence("security_undecided", count("unknown")),
    sentence("security_fixed", count("fixed", "presumed")),
  ];
}

/** Says that the changelog lacks a version, if it does, and which releases are nearest. */
function absence({ project, points }: Exposures, typed: string, at: Location): string | false {
  if (at.found && !points[at.index]?.skipped) return false;
  const releases = points.filter(({ skipped }) => !skipped);
  const nearest = neighbours(releases, locate(releases, typed)).map(({ version }) => version);
  const names = nearest.join(t("missing_between")) || "–";
  const sentence = t("upgrade_no_release", { Project: project, Version: at.version, Releases: names });
  return at.placed ? `${sentence} ${t("security_by_order")}` : sentence;
}

/** Moves nothing where the order is right, as that would lose the place of an address's anchor. */
function putPressingFirst(entries: Listed[]): void {
  const advisories = entries.map(({ element }) => element).filter((element) => !element.matches(".note"));
  const rank = ({ dataset }: HTMLElement): number => mostPressingFirst.findIndex((own) => own === dataset.exposure);
  const wanted = [...advisories].sort((a, b) => rank(a) - rank(b));
  const list = advisories[0]?.parentElement;
  if (wanted.some((element, i) => list?.children[i] !== element)) for (const element of wanted) list?.append(element);
}

/** Marks each entry, and returns what there is to say of them all. */
function judge(data: Exposures, entries: Listed[], typed: string): string {
  const at = locate(data.points, typed);
  const verdicts = at.placed ? entries.map(({ stretches }) => verdictAt(stretches, at.index)) : [];
  for (const [i, entry] of entries.entries()) mark(entry, verdicts[i], at.version);
  putPressingFirst(entries);
  if (!/\d/.test(typed)) return typed && t("security_enter");
  return [absence(data, typed, at), ...(at.placed ? summary(verdicts, at.version) : [])].filter(Boolean).join(" ");
}

export function securityPage(project: string): void {
  const input = document.querySelector<HTMLInputElement>("input[name=version]");
  if (!input) return; // the project has no security notes
  const status = need("[data-status]", HTMLElement);
  const begin = turns();
  let entries: Listed[] | undefined;

  const check = async (): Promise<void> => {
    const isCurrent = begin();
    const data = await loadExposures(project).catch(() => undefined);
    if (!isCurrent()) return;
    if (data) status.textContent = judge(data, (entries ??= listedOf(data)), input.value.trim());
    else fill(status, [failure(t("version_list"), () => void check())]);
  };
  input.addEventListener("input", () => {
    const url = new URL(location.href);
    url.search = input.value && new URLSearchParams({ version: input.value }).toString();
    history.replaceState(null, "", url);
    void check();
  });
  input.form?.addEventListener("submit", (event) => {
    event.preventDefault();
  });
  input.value = new URLSearchParams(location.search).get("version") ?? "";
  void check();
}
