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

async function sync(): Promise<void> {
  const active = await worker();
  const { connection } = navigator as { connection?: { saveData?: boolean } };
  const loaded = (performance.getEntriesByType("resource") as PerformanceResourceTiming[]).filter(({ initiatorType }) => initiatorType !== "fetch").map(({ name }) => name);
  const message: Message = { keep: [...stored.get("unseen"), ...loaded], index: wanted, saveData: connection?.saveData ?? false };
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
  if (navigator.serviceWorker.controller?.scriptURL !== new URL("sw.js", root).href) stored.set("unseen", [...stored.get("unseen").slice(-50), location.href]);
  addEventListener("online", schedule);
  schedule();
}
