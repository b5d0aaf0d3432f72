// The filters beside the search page's results.
import { formatNumber, formatVersion, t } from "../labels";
import type { Facet, FacetValue, Facets } from "../search/facets";
import { leavesOutPrereleases } from "../search/filters";
import { parseQuery } from "../search/query";
import { boundsOf } from "../search/range";
import { isReplacedBy, rewritten, toggled } from "../search/rewrite";
import { el } from "../site";

const valuesShown = 8;

function nameOf(facet: string, { value, name }: FacetValue): string {
  if (facet === "kind") return t(`kind_${value}`);
  if (facet === "is") return t(`facet_mark_${value}`);
  if (facet === "has") return t(`filter_has_${value}`);
  if (facet === "version") return formatVersion(value.replace(/^un/, "Un"));
  return name ?? value;
}

type Choose = (query: string) => void;

function facetGroup({ name, values }: Facet, query: string, choose: Choose): HTMLElement {
  const controls = values.map((own) => {
    const { value, count, chosen } = own;
    const control = el(
      "button",
      { type: "button", "data-facet": `${name}:${value}`, "aria-pressed": String(chosen) },
      el("span", {}, nameOf(name, own)),
      " ",
      // A click on a chosen value takes it out, so a count beside it would not be what the click gives.
      chosen ? el("span", { "aria-hidden": "true" }, "×") : el("small", {}, formatNumber(count)),
    );
    control.addEventListener("click", () => {
      choose(toggled(query, name, value));
    });
    return control;
  });
  const rest = controls.slice(valuesShown);
  const open = values.slice(valuesShown).some(({ chosen }) => chosen) ? "" : undefined;
  const more = el("details", { open }, el("summary", {}, t("facet_more", { Count: rest.length })), ...rest);
  const title = el("legend", {}, t(`facet_title_${name}`));
  return el("fieldset", {}, title, ...controls.slice(0, valuesShown), rest.length > 0 && more);
}

/** Two menus for the first and the last line of a range. They show the range that the query has. */
function rangeControl(lines: string[], query: string, choose: Choose): HTMLElement {
  const bounds = parseQuery(query)
    .filters.filter((filter) => isReplacedBy("version", filter))
    .flatMap(({ value }) => boundsOf(value));
  const menu = (sign: string, end: string): HTMLSelectElement => {
    const chosen = bounds.find((bound) => bound.sign === sign)?.version ?? "";
    const values = ["", ...(chosen === "" || lines.includes(chosen) ? [] : [chosen]), ...lines];
    const options = values.map((value) => el("option", { value }, value || t("facet_range_any")));
    const select = el("select", { "data-facet": `version:${end}` }, ...options);
    select.value = chosen;
    return select;
  };
  const [from, to] = [menu(">=", "from"), menu("<=", "to")];
  const control = el(
    "fieldset",
    { class: "version-range" },
    el("legend", {}, t("facet_range")),
    el("label", {}, t("facet_range_from"), from),
    el("label", {}, t("facet_range_to"), to),
  );
  control.addEventListener("change", () => {
    const range = from.value || to.value ? [`version:${from.value}..${to.value}`] : [];
    choose(rewritten(query, (filter) => isReplacedBy("version", filter), range));
  });
  return control;
}

function finalsControl(checked: boolean, query: string, choose: Choose): HTMLElement {
  const box = el("input", { type: "checkbox", "data-facet": "finals" });
  box.checked = checked;
  box.addEventListener("change", () => {
    choose(rewritten(query, leavesOutPrereleases, box.checked ? ["-is:prerelease"] : []));
  });
  return el("label", { class: "only-finals" }, box, " ", t("filter_finals"));
}

export function facetControls({ lists, lines, hasPrereleases }: Facets, query: string, choose: Choose): HTMLElement[] {
  const onlyFinals = parseQuery(query).filters.some(leavesOutPrereleases);
  return [
    ...(lines.length > 1 ? [rangeControl(lines, query, choose)] : []),
    ...(hasPrereleases || onlyFinals ? [finalsControl(onlyFinals, query, choose)] : []),
    ...lists.map((facet) => facetGroup(facet, query, choose)),
  ];
}
