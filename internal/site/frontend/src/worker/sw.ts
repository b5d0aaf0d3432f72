// The service worker. Files named by their content come from the cache first;
// all else comes from the network first, so no reader or author sees a stale page.
import { type FileList, type Message, cacheName, download, inTurn, isPageForScript, readList } from "../offline/caches";

declare const self: ServiceWorkerGlobalScope;
/** The names at the site's root, from the build. Anything else in scope belongs to someone else. */
declare const TOP_LEVEL: string[];

const root = new URL(self.registration.scope);
const at = (path: string): string => new URL(path, root).href;
const indexCache = cacheName(root, "index");
const visitedCache = cacheName(root, "visited");
const manifest = at("search/index.js");
const indexList = at("search/offline.json");

/** A URL's key in the caches, if it is one of the site's. */
function keyOf(url: string): string | undefined {
  const key = url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const top = /^[^/]*\/?/.exec(key.slice(root.href.length))?.[0] ?? "";
  return key.startsWith(root.href) && (top === "" || TOP_LEVEL.includes(top)) && !key.endsWith("/offline.json")
    ? key
    : undefined;
}

async function savedCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(cacheName(root, "saved:")));
}

async function cached(key: string): Promise<Response | undefined> {
  for (const name of [...(await savedCaches()), visitedCache, indexCache]) {
    const response = await caches.match(key, { cacheName: name, ignoreVary: true });
    if (response) return response;
  }
  return undefined;
}

async function keep(key: string, response: Response): Promise<void> {
  // Only syncIndex stores the manifest, and only once all its shards are there.
  if (key === manifest || isPageForScript(key, response)) return;
  for (const name of key.endsWith("/") ? await savedCaches() : []) {
    if (await caches.match(key, { cacheName: name })) await (await caches.open(name)).put(key, response.clone());
  }
  await (await caches.open(key.startsWith(at("assets/search/")) ? indexCache : visitedCache)).put(key, response);
}

/** The page that shows a release from the index, with its links made to work at any depth. */
async function fallback(): Promise<Response | undefined> {
  const page = await cached(at("offline/"));
  return (
    page &&
    new Response((await page.text()).replaceAll('="../', `="${root.pathname}`), {
      headers: {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Security-Policy": page.headers.get("Content-Security-Policy") ?? "",
      },
    })
  );
}

async function answer(event: FetchEvent, key: string): Promise<Response> {
  const { request } = event;
  const immutable = key.startsWith(at("assets/"));
  const known = immutable ? await cached(key) : undefined;
  if (known) return known;
  const response = await fetch(request, immutable ? {} : { cache: "no-cache" }).catch(() => undefined);
  // What a page fetches for itself, as "Save for offline" does, it also keeps for itself.
  if (response?.ok && !response.redirected && request.destination !== "")
    event.waitUntil(keep(key, response.clone()).catch(() => undefined));
  if (response?.status === 404) event.waitUntil(caches.open(visitedCache).then((cache) => cache.delete(key)));
  if (response && response.status < 500) return response;
  return (
    (await cached(key)) ?? (request.mode === "navigate" ? await fallback() : undefined) ?? response ?? Response.error()
  );
}

/** Brings the cached index up to date. The old one stays whole until the new one is. */
async function syncIndex(cache: Cache, known: FileList | undefined): Promise<void> {
  const list = await readList(await download(indexList));
  const urls = list?.files.map(at) ?? [];
  const present = new Set((await cache.keys()).map(({ url }) => url));
  if (!list || (list.id === known?.id && urls.every((url) => present.has(url)))) return;
  const changing = new Map<string, Response>();
  await inTurn(urls, async (url) => {
    if (!url.startsWith(at("assets/"))) {
      const response = await download(url);
      changing.set(url, new Response(await response.blob(), { headers: response.headers }));
    } else if (!present.has(url)) await cache.put(url, (await cached(url)) ?? (await download(url)));
  });
  if ((await readList(await download(indexList)))?.id !== list.id) return; // a deploy came in between
  const visited = await caches.open(visitedCache);
  for (const [url, response] of changing) {
    await cache.put(url, response);
    if (url.endsWith("/")) await visited.delete(url);
  }
  await cache.put(indexList, Response.json(list));
  // Styles and scripts stay, as pages visited earlier still name them.
  for (const url of present) if (url.startsWith(at("assets/search/")) && !urls.includes(url)) await cache.delete(url);
}

/** Does what a page asks, and reports whether search now works without the network. */
async function handle({ keep: loaded, index, saveData }: Message): Promise<boolean> {
  const keys = [...new Set(loaded.flatMap((url) => keyOf(url) ?? []))].filter((key) => key !== manifest);
  await inTurn(
    [...keys, at("offline/")],
    async (key) =>
      (await cached(key)) ??
      download(key).then(
        (response) => keep(key, response),
        () => undefined,
      ),
  );
  const cache = await caches.open(indexCache);
  const known = await readList(await cache.match(indexList));
  if ((index || known) && !saveData) await syncIndex(cache, known).catch(() => undefined);
  return (await cache.match(indexList)) !== undefined;
}

let queue: Promise<unknown> = Promise.resolve();

self.addEventListener("install", () => void self.skipWaiting());
self.addEventListener("activate", (event) => {
  event.waitUntil(self.clients.claim());
});
self.addEventListener("message", (event) => {
  queue = queue
    .then(() => handle(event.data as Message))
    .catch(() => false)
    .then((ready) => event.ports[0]?.postMessage(ready));
  event.waitUntil(queue);
});
self.addEventListener("fetch", (event) => {
  const key = event.request.method === "GET" ? keyOf(event.request.url) : undefined;
  if (key) event.respondWith(answer(event, key));
});
