// Registers the service worker, tells it what the reader wants kept, and passes on how far it has got.
import { href, onDisk, root, stored } from "../site";
import type { Message, Status } from "./protocol";

export const canCache = !onDisk && "serviceWorker" in navigator;

// All in milliseconds. Background downloads wait for a pause, so that they never compete with the first results.
const pause = 1200;
const pollInterval = 300;
const firstRetry = 2000;
const longestRetry = 60_000;
const mostUnseen = 500;

const listeners: ((status: Status) => void)[] = [];
let timer = 0;
let lastSearch: Promise<unknown> | undefined;
/** Storage may be blocked. */
let searchedHere = false;
let retryAfter = firstRetry;
let registered: Promise<ServiceWorkerRegistration> | undefined;

export function onStatus(listener: (status: Status) => void): void {
  listeners.push(listener);
}

/**
 * Asks for the whole index, once a search that is under way has its results. The wish
 * is stored at once, so that the next page fetches the index if the reader leaves this one.
 */
export function searchOpened(search?: Promise<unknown>): void {
  searchedHere = true;
  stored.set("searched", ["yes"]);
  lastSearch = search;
  if (!document.documentElement.dataset.offline) after(pause, sync);
}

function after(delay: number, task: () => Promise<void>): void {
  clearTimeout(timer);
  if (canCache) timer = window.setTimeout(() => void task().catch(() => undefined), delay);
}

async function registration(): Promise<ServiceWorkerRegistration> {
  // Registering may wait for the network, which may hang.
  const known = await navigator.serviceWorker.getRegistration(root.href);
  return known?.scope === root.href && known.active ? known : navigator.serviceWorker.register(href("sw.js"));
}

async function worker(): Promise<ServiceWorker | null> {
  registered ??= registration();
  const own = await registered.catch((error: unknown) => {
    registered = undefined;
    throw error;
  });
  // serviceWorker.ready could answer with the worker of another site further up the path.
  const newest = own.installing ?? own.waiting ?? own.active;
  while (newest && newest.state !== "activated" && newest.state !== "redundant") {
    await new Promise((resolve) => {
      newest.addEventListener("statechange", resolve, { once: true });
    });
  }
  return own.active;
}

/** Sends a message, and then keeps asking for the status until the worker is done. */
export async function send(message: Message): Promise<void> {
  const active = await worker();
  const channel = new MessageChannel();
  channel.port1.onmessage = ({ data }: MessageEvent<Status>) => {
    channel.port1.close();
    received(message, data);
  };
  active?.postMessage(message, [channel.port2]);
}

function received(message: Message, status: Status): void {
  if (message.seen) stored.set("unseen", []);
  if (status.index?.state === "ready") document.documentElement.dataset.offline = "ready";
  if (!status.index) delete document.documentElement.dataset.offline;
  for (const listener of listeners) listener(status);
  const isPaused = [status.index, ...Object.values(status.saves)].some((progress) => progress?.state === "paused");
  if (status.busy) {
    after(pollInterval, () => send({}));
  } else if (isPaused) {
    after(retryAfter, sync);
    retryAfter = Math.min(2 * retryAfter, longestRetry);
  } else if (!status.index && !message.sync?.index && wantsIndex() && !savesData()) {
    // The reader opened search while this answer was on its way.
    after(pause, sync);
  }
}

/** Whether the reader has removed the index. A search does not bring it back then. */
export function isIndexRemoved(): boolean {
  return stored.get("index-removed").length > 0;
}

export function removeIndex(): Promise<void> {
  stored.set("index-removed", ["yes"]);
  return send({ removeIndex: true });
}

export function restoreIndex(): Promise<void> {
  stored.set("index-removed", []);
  return sync();
}

function wantsIndex(): boolean {
  const hasSearched = searchedHere || stored.get("searched").length > 0;
  return hasSearched && !isIndexRemoved();
}

function savesData(): boolean {
  return (navigator as { connection?: { saveData?: boolean } }).connection?.saveData ?? false;
}

function loadedFiles(): string[] {
  const entries = performance.getEntriesByType("resource") as PerformanceResourceTiming[];
  // The upgrade page fetches the pages that it takes its notes from.
  const isUpgrade = document.body.dataset.page === "upgrade";
  return entries
    .filter(({ initiatorType, name }) => initiatorType !== "fetch" || (isUpgrade && name.endsWith("/")))
    .map(({ name }) => name);
}

export async function sync(): Promise<void> {
  await lastSearch;
  const seen = [...stored.get("unseen"), ...loadedFiles()];
  return send({ seen, sync: { index: wantsIndex(), saveData: savesData() } });
}

export function startOffline(): void {
  if (onDisk) document.documentElement.dataset.offline = "ready";
  if (!canCache) return;
  if (navigator.serviceWorker.controller?.scriptURL !== new URL("sw.js", root).href) {
    // No worker sees this visit. If the reader leaves before one starts, the next page passes it on.
    const remember = (): void => {
      const unseen = new Set([...stored.get("unseen"), location.href, ...loadedFiles()]);
      stored.set("unseen", [...unseen].slice(-mostUnseen));
    };
    remember();
    addEventListener("pagehide", remember);
  }
  const resume = (): void => {
    after(0, sync);
  };
  addEventListener("online", resume);
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    after(pause, sync);
  });
  after(wantsIndex() ? 0 : pause, sync);
}
