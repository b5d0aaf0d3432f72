// The caches, and how files get into them.
import { type FileList, cacheName } from "../offline/protocol";
import { type PackData, shardOf } from "../search/packs";

declare const self: ServiceWorkerGlobalScope;
/** The names at the site's root, from the build. Anything else in scope belongs to someone else. */
declare const TOP_LEVEL: string[];

export const root = new URL(self.registration.scope);
export const indexCache = cacheName(root, "index");
export const visitedCache = cacheName(root, "visited");

export function at(path: string): string {
  return new URL(path, root).href;
}

export const manifestKey = at("search/index.js");
export const stampKey = at("search/stamp.js");

/** Whether a file's name changes with its content. */
export function isImmutable(key: string): boolean {
  return key.startsWith(at("assets/"));
}

export function isOfIndex(key: string): boolean {
  return key.startsWith(at("assets/search/"));
}

/** A URL's key in the caches, if it is one of the site's. */
export function keyOf(url: string): string | undefined {
  const key = url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const top = /^[^/]*\/?/.exec(key.slice(root.href.length))?.[0] ?? "";
  const isOurs = key.startsWith(root.href) && (top === "" || TOP_LEVEL.includes(top));
  return isOurs && !key.endsWith("/offline.json") ? key : undefined;
}

export function savedCache(project: string): string {
  return cacheName(root, `saved:${project}`);
}

/** The projects that the reader has asked to keep, whether or not they are complete. */
export async function savedProjects(): Promise<string[]> {
  const prefix = savedCache("");
  return (await caches.keys()).filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
}

export function matchIn(name: string, key: string): Promise<Response | undefined> {
  return caches.match(key, { cacheName: name, ignoreVary: true }).catch(() => undefined);
}

/** Cuts a shard of the index, HASH-3.js, out of its pack, HASH.js. */
async function shardFromPack(key: string): Promise<Response | undefined> {
  const [, packKey, index] = /^(.*)-(\d+)\.js$/.exec(key) ?? [];
  const script = packKey && (await (await matchIn(indexCache, `${packKey}.js`))?.text());
  if (!script) return undefined;
  const pack = JSON.parse(script.slice(script.indexOf("(") + 1, script.lastIndexOf(")"))) as PackData;
  return dataScript(shardOf(pack, Number(index)));
}

export function dataScript(data: unknown): Response {
  const headers = { "Content-Type": "text/javascript; charset=utf-8" };
  return new Response(`relnotesData(${JSON.stringify(data)})`, { headers });
}

export async function cached(key: string): Promise<Response | undefined> {
  if (isOfIndex(key)) return (await matchIn(indexCache, key)) ?? shardFromPack(key);
  for (const name of [...(await savedProjects()).map(savedCache), visitedCache, indexCache]) {
    const response = await matchIn(name, key);
    if (response) return response;
  }
  return undefined;
}

/**
 * Whether a success is not the file that was asked for: a sign-in page, or what a host gives for a missing file.
 * Every page of the site says where its root is.
 */
async function isForeign(url: string, response: Response): Promise<boolean> {
  if (!response.headers.get("Content-Type")?.includes("html")) return false;
  const isPage = url.endsWith("/") || url.endsWith(".html");
  return !isPage || !(await response.clone().text()).includes("data-root");
}

/** Keeps what a page has loaded. */
export async function keep(key: string, response: Response): Promise<void> {
  // Only the sync of the index stores the manifest, and only once all its packs are there.
  if (key === manifestKey || key === stampKey || response.status !== 200 || (await isForeign(key, response))) return;
  for (const name of key.endsWith("/") ? (await savedProjects()).map(savedCache) : []) {
    if (await matchIn(name, key)) await (await caches.open(name)).put(key, response.clone());
  }
  await (await caches.open(isOfIndex(key) ? indexCache : visitedCache)).put(key, response);
}

/** A download that has had no answer for so many milliseconds is given up, and tried again later. */
export const longestSilence = 20_000;
const checksumHeader = "X-Relnotes-Checksum";

export class MissingError extends Error {}

/** Downloads a file whole. A checksum from its list is kept with it, and tells later whether it is still current. */
export async function download(url: string, checksum = ""): Promise<Response> {
  const giveUp = new AbortController();
  let timer = 0;
  const expectMore = (): void => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      giveUp.abort();
    }, longestSilence);
  };
  try {
    expectMore();
    const response = await fetch(url, { cache: isImmutable(url) ? "default" : "no-cache", signal: giveUp.signal });
    if (response.status === 404) throw new MissingError(`${url} is gone`);
    if (!response.ok) throw new Error(`could not load ${url}`);
    const pieces: BlobPart[] = [];
    const reader = response.body?.getReader();
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      pieces.push(piece.value);
      expectMore();
    }
    const headers = new Headers(response.headers);
    headers.delete("Content-Encoding");
    headers.delete("Content-Length");
    headers.set(checksumHeader, checksum);
    // A new response also forgets any redirect, for which a browser would refuse it as the answer to a navigation.
    const whole = new Response(new Blob(pieces), { headers });
    if (await isForeign(url, whole)) throw new Error(`the host gave another page for ${url}`);
    return whole;
  } finally {
    clearTimeout(timer);
  }
}

/** Whether a cache has a listed file as it is now. */
export async function isCurrent(cache: Cache, key: string, checksum: string | undefined): Promise<boolean> {
  const known = await cache.match(key, { ignoreVary: true });
  return known !== undefined && (isImmutable(key) || known.headers.get(checksumHeader) === checksum);
}

export async function readList(response: Response | undefined): Promise<FileList | undefined> {
  return (await response?.json()) as FileList | undefined;
}

export async function downloadList(url: string): Promise<FileList> {
  return (await (await download(url)).json()) as FileList;
}

export function listResponse(list: FileList): Response {
  return new Response(JSON.stringify(list), { headers: { "Content-Type": "application/json" } });
}

const downloadsAtOnce = 4;

/** Runs a task for each item, a few at a time. After a failure it starts no more, and rejects once all have ended. */
export async function inTurn<T>(items: T[], task: (item: T, index: number) => Promise<unknown>): Promise<void> {
  const queue = [...items.entries()].reverse();
  const failures: unknown[] = [];
  const work = async (): Promise<void> => {
    for (let next = queue.pop(); next && failures.length === 0; next = queue.pop()) {
      await task(next[1], next[0]).catch((error: unknown) => failures.push(error));
    }
  };
  await Promise.all(Array.from({ length: downloadsAtOnce }, work));
  if (failures.length > 0) throw failures[0];
}
