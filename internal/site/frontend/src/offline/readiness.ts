// Tells the reader whether search will work without a network.
import { t } from "../labels";
import { el } from "../site";
import { onStatus } from "./client";

/** An element that keeps itself up to date. It is no live region: a screen reader need not hear each percent. */
export function readiness(): HTMLElement {
  const line = el("p", { class: "readiness" });
  onStatus(({ index }) => {
    if (index?.state === "checking") return;
    line.dataset.state = index?.state ?? "";
    line.textContent = index ? t(`offline_search_${index.state}`, { Percent: Math.floor(100 * index.share) }) : "";
  });
  return line;
}
