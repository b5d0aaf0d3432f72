// "Save for offline". The service worker does the saving, so that it goes on when the reader follows a link.
import { formatNumber, t } from "../labels";
import { need, root } from "../site";
import { canCache, onStatus, send, sync } from "./client";
import { type FileList, type Progress, cacheName } from "./protocol";

/** How many milliseconds the host may take before a kept list is used. */
const longestWait = 3000;

/** A list as the host has it, or else as it was kept. */
async function listAt(path: string): Promise<FileList | undefined> {
  const url = new URL(path, root);
  const silence = new Promise<undefined>((resolve) => setTimeout(resolve, longestWait, undefined));
  const fetched = await Promise.race([fetch(url, { cache: "no-cache" }).catch(() => undefined), silence]);
  const response = fetched?.ok ? fetched : await caches.match(url);
  return (await response?.json().catch(() => undefined)) as FileList | undefined;
}

/** Whether the host compresses, going by the files of this page. Most do. */
function hostCompresses(): boolean {
  const entries = performance.getEntries().filter((entry) => entry instanceof PerformanceResourceTiming);
  // A service worker hides how a file came, but the lists go past it.
  const sized = entries.filter(
    ({ decodedBodySize, workerStart, name }) =>
      decodedBodySize > 1000 && (!workerStart || name.endsWith("offline.json")),
  );
  return sized.length === 0 || sized.some(({ encodedBodySize, decodedBodySize }) => encodedBodySize < decodedBodySize);
}

function sizeOf(lists: (FileList | undefined)[]): string {
  const isPacked = hostCompresses();
  const bytes = lists.reduce((sum, list) => sum + ((isPacked ? list?.packedBytes : undefined) ?? list?.bytes ?? 0), 0);
  if (bytes < 1e6) return t("offline_kilobytes", { Size: formatNumber(Math.ceil(bytes / 1e3)) });
  return t("offline_megabytes", {
    Size: (bytes / 1e6).toLocaleString(document.documentElement.lang, { maximumFractionDigits: 1 }),
  });
}

export async function attachSave(control: HTMLElement, project: string): Promise<void> {
  control.hidden = !canCache;
  if (!canCache) return;
  const button = need("button", HTMLButtonElement, control);
  const bar = need("progress", HTMLProgressElement, control);
  const status = need("[role=status]", HTMLElement, control);
  let progress: Progress | undefined;
  let size = "";

  const show = (): void => {
    const state = progress?.state;
    button.disabled = !state && size === "";
    if (!state) button.textContent = t("save_offline");
    else button.textContent = state === "ready" ? t("offline_remove") : t("offline_cancel");
    const text = state ? t(`offline_save_${state}`, { Size: size }) : size;
    // Setting the same text again would make a screen reader repeat it.
    if (status.textContent !== text) status.textContent = text;
    bar.hidden = !state || state === "ready";
    bar.max = 1;
    bar.value = progress?.share ?? 0;
  };
  onStatus(({ saves }) => {
    if (saves[project]?.state === "checking") return;
    progress = saves[project];
    show();
  });
  button.addEventListener("click", () => {
    const message = progress ? { remove: project } : { save: project };
    // The cache stands for the wish. Making it here lets the next page go on, should the reader leave at once.
    const wished = progress ? Promise.resolve() : caches.open(cacheName(root, `saved:${project}`));
    progress ??= { state: "loading", share: 0 };
    show();
    wished.then(() => send(message)).catch(() => (status.textContent = t("offline_unavailable")));
  });

  const [isWished, own, index, keptIndex] = await Promise.all([
    caches.has(cacheName(root, `saved:${project}`)),
    listAt(`${project}/offline.json`),
    listAt("search/offline.json"),
    caches.match(new URL("search/offline.json", root)),
  ]);
  if (own) size = sizeOf(keptIndex && !isWished ? [own] : [own, index]);
  if (isWished) await sync();
  else show();
}
