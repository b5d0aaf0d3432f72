// "Save for offline": keeps every page of a project.
import { need, root } from "../site";
import { type FileList, cacheName, download, inTurn, readList } from "./caches";
import { canCache, searchOpened, worker } from "./client";

export async function attachSave(control: HTMLElement, project: string): Promise<void> {
  control.hidden = !canCache;
  if (!canCache) return;
  const button = need("button", HTMLButtonElement, control);
  const progress = need("progress", HTMLProgressElement, control);
  const status = need("[role=status]", HTMLElement, control);
  const name = cacheName(root, `saved:${project}`);
  const listURL = new URL(`${project}/offline.json`, root);
  // The list goes into the cache last, so a cache that has it is complete.
  let saved = await readList(await caches.match(listURL, { cacheName: name }));
  let saving: AbortController | undefined;
  const latest = await readList(await download(listURL).catch(() => undefined));

  const show = (problem?: string): void => {
    const bytes = (saved ?? latest)?.bytes ?? 0;
    const size = bytes < 1e6 ? `${String(Math.ceil(bytes / 1e3))} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
    button.disabled = !saved && !latest;
    button.textContent = saving ? "Cancel" : saved ? "Remove offline copy" : "Save for offline";
    status.textContent = problem ?? (saving ? `Saving ${size}…` : saved ? `Saved, ${size}` : size);
    progress.hidden = !saving;
  };
  const save = async (list: FileList): Promise<void> => {
    const { signal } = (saving = new AbortController());
    let problem: string | undefined;
    progress.max = list.files.length;
    progress.value = 0;
    show();
    try {
      await worker();
      searchOpened();
      const cache = await caches.open(name);
      const urls = list.files.map((file) => new URL(file, root).href);
      await inTurn(urls, async (url) => {
        signal.throwIfAborted();
        if (!url.includes("/assets/") || !(await cache.match(url))) await cache.put(url, await download(url));
        progress.value++;
      });
      await cache.put(listURL, Response.json(list));
      const wanted = new Set([...urls, listURL.href]);
      for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
      saved = list;
    } catch {
      if (!saved) await caches.delete(name);
      if (!signal.aborted) problem = "Saving failed: the network dropped or storage is full.";
    }
    saving = undefined;
    show(problem);
  };
  const remove = async (): Promise<void> => {
    await caches.delete(name);
    saved = undefined;
    show();
  };

  button.addEventListener("click", () => {
    if (saving) saving.abort();
    else if (saved) void remove();
    else if (latest) void save(latest);
  });
  show();
  if (saved && latest && saved.id !== latest.id) await save(latest);
}
