// Registers the service worker, and asks it for the whole index once search is opened.
import { href, onDisk, root, stored } from "../site";
import type { Message } from "./caches";

export const canCache = !onDisk && "serviceWorker" in navigator;

/** Background downloads wait for a pause, so that they never compete with the first results. */
const pause = 1200;
let timer = 0;
let wanted = false;

export function searchOpened(): void {
  wanted = true;
  if (!document.documentElement.dataset.offline) schedule();
}

function schedule(): void {
  clearTimeout(timer);
  if (canCache) timer = window.setTimeout(() => void sync().catch(() => undefined), pause);
}

export async function worker(): Promise<ServiceWorker | null> {
  const registration = await navigator.serviceWorker.register(href("sw.js")).catch(() => navigator.serviceWorker.ready);
  // serviceWorker.ready could answer with the worker of another site further up the path.
  const starting = registration.active ?? registration.installing ?? registration.waiting;
  while (starting && starting.state !== "activated" && starting.state !== "redundant") {
    await new Promise((resolve) => {
      starting.addEventListener("statechange", resolve, { once: true });
    });
  }
  return registration.active;
}

function loadedFiles(): string[] {
  const entries = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
  return entries.filter(({ initiatorType }) => initiatorType !== "fetch").map(({ name }) => name);
}

async function sync(): Promise<void> {
  const active = await worker();
  const { connection } = navigator as { connection?: { saveData?: boolean } };
  const message: Message = {
    keep: [...stored.get("unseen"), ...loadedFiles()],
    index: wanted,
    saveData: connection?.saveData ?? false,
  };
  const channel = new MessageChannel();
  channel.port1.onmessage = ({ data }) => {
    stored.set("unseen", []);
    if (data === true) document.documentElement.dataset.offline = "ready";
  };
  active?.postMessage(message, [channel.port2]);
}

export function startOffline(): void {
  if (onDisk) document.documentElement.dataset.offline = "ready";
  if (!canCache) return;
  if (navigator.serviceWorker.controller?.scriptURL !== new URL("sw.js", root).href) {
    // No worker sees this visit. If the reader leaves before one starts, the next page passes it on.
    const remember = (): void => {
      stored.set("unseen", [...new Set([...stored.get("unseen"), location.href, ...loadedFiles()])].slice(-500));
    };
    remember();
    addEventListener("pagehide", remember);
  }
  addEventListener("online", schedule);
  schedule();
}
