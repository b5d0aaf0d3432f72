// Tells the reader whether search will work without a network.
import { t } from "../labels";
import { button, el } from "../site";
import { isIndexRemoved, onStatus, removeIndex, restoreIndex } from "./client";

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

/** The readiness, with a button that removes the index from the device or brings it back. */
export function readinessControl(): HTMLElement {
  const line = readiness();
  const control = button("", () => void (isIndexRemoved() ? restoreIndex() : removeIndex()));
  control.hidden = true;
  onStatus(({ index, saves }) => {
    if (index?.state === "checking") return;
    // A saved project needs the index.
    const isOptional = Object.keys(saves).length === 0;
    control.hidden = !isOptional || (index?.state !== "ready" && !isIndexRemoved());
    control.textContent = t(isIndexRemoved() ? "offline_search_keep" : "offline_search_remove");
  });
  return el("div", { class: "keeping" }, line, control);
}
