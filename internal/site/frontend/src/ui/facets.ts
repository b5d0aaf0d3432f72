// The filters beside the search page's results.
import { formatNumber, t } from "../labels";
import type { Facet, FacetValue } from "../search/facets";
import { toggled } from "../search/query";
import { el } from "../site";

const valuesShown = 8;

function nameOf(facet: string, { value, name }: FacetValue): string {
  if (facet === "kind") return t(`kind_${value}`);
  if (facet === "is") return t(`facet_mark_${value}`);
  return name ?? value;
}

export function facetGroup({ name, values }: Facet, query: string, choose: (query: string) => void): HTMLElement {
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
