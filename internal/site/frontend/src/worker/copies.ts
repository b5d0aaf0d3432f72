// Downloads the search index and saved projects. Each file is kept as it comes, so an interrupted download resumes.
// A list goes into its cache last, so a cache that has its list is complete.
import type { FileList } from "../offline/protocol";
import { indexFormat } from "../search/packs";
import {
  MissingError,
  at,
  cached,
  download,
  downloadList,
  inTurn,
  indexCache,
  isCurrent,
  isImmutable,
  isOfIndex,
  keep,
  listResponse,
  matchIn,
  readList,
  savedCache,
  savedProjects,
  visitedCache,
} from "./storage";

/** Hears how much of a download is done, from 0 to 1. */
export type Report = (share: number) => void;

const indexListKey = at("search/offline.json");

function projectListKey(project: string): string {
  return at(`${project}/offline.json`);
}

export async function keptIndex(): Promise<FileList | undefined> {
  return readList(await matchIn(indexCache, indexListKey));
}

export async function keptProject(project: string): Promise<FileList | undefined> {
  return readList(await matchIn(savedCache(project), projectListKey(project)));
}

async function keysOf(cache: Cache): Promise<Set<string>> {
  return new Set((await cache.keys()).map(({ url }) => url));
}

/** Brings the kept index up to date. The old one stays whole until the new one is. */
export async function syncIndex(report: Report): Promise<void> {
  const list = await downloadList(indexListKey);
  const cache = await caches.open(indexCache);
  const keys = list.files.map(at);
  const present = await keysOf(cache);
  if (list.id === (await keptIndex())?.id && keys.every((key) => present.has(key))) return;
  const changed = new Map<string, Response>();
  let done = 0;
  report(0);
  await inTurn(keys, async (key, i) => {
    const checksum = list.checksums?.[i];
    const isWanted = !(await isCurrent(cache, key, checksum));
    if (isWanted && isImmutable(key)) await cache.put(key, (await cached(key)) ?? (await download(key)));
    else if (isWanted) changed.set(key, await download(key, checksum));
    report(++done / (keys.length + 1));
  });
  if ((await downloadList(indexListKey)).id !== list.id) throw new Error("a deploy came in between");
  const visited = await caches.open(visitedCache);
  for (const [key, response] of changed) {
    await cache.put(key, response);
    await visited.delete(key, { ignoreVary: true });
  }
  await cache.put(indexListKey, listResponse(list));
  // Styles and scripts stay, as pages visited earlier still name them.
  for (const key of present) if (isOfIndex(key) && !keys.includes(key)) await cache.delete(key, { ignoreVary: true });
}

/** Brings a saved project up to date. It stops if the reader removes the project meanwhile. */
export async function syncProject(project: string, report: Report): Promise<void> {
  const list = await downloadList(projectListKey(project));
  const isRemoved = async (): Promise<boolean> => !(await caches.has(savedCache(project)));
  if (list.id === (await keptProject(project))?.id || (await isRemoved())) return;
  const cache = await caches.open(savedCache(project));
  const keys = list.files.map(at);
  let done = 0;
  const fetchOne = async (key: string, i: number): Promise<void> => {
    if (await isRemoved()) throw new Error("the project was removed");
    const checksum = list.checksums?.[i];
    if (!(await isCurrent(cache, key, checksum))) await cache.put(key, await download(key, checksum));
    report(++done / (keys.length + 1));
  };
  // What pages need comes before the pages, so that every page that is there opens whole.
  await inTurn(keys, async (key, i) => isImmutable(key) && fetchOne(key, i));
  await inTurn(keys, async (key, i) => !isImmutable(key) && fetchOne(key, i));
  await cache.put(projectListKey(project), listResponse(list));
  const wanted = new Set([...keys, projectListKey(project)]);
  for (const key of await keysOf(cache)) if (!wanted.has(key)) await cache.delete(key, { ignoreVary: true });
}

/** Keeps the files that pages loaded before the worker could see them, and the offline page. */
export async function keepSeen(keys: string[]): Promise<void> {
  await inTurn([...new Set([...keys, at("offline/")])], async (key) => {
    const response = (await cached(key)) ? undefined : await download(key).catch(() => undefined);
    if (response) await keep(key, response);
  });
}

/** The visited cache has this once its pages read the current format of the index. */
const renewedKey = at(`search/format-${indexFormat}`);

export async function isRenewed(): Promise<boolean> {
  return (await matchIn(visitedCache, renewedKey)) !== undefined;
}

/**
 * Pages that were visited under another format of the index name scripts that cannot read this one. They are loaded
 * again, with the upgrade data of the projects that had some kept, and the pages from which an upgrade takes its notes.
 */
export async function renewVisited(): Promise<void> {
  const visited = await caches.open(visitedCache);
  const keys = [...(await keysOf(visited))];
  const upgraded = new Set(keys.flatMap((key) => /\/assets\/upgrade\/([^/]+)\//.exec(key)?.[1] ?? []));
  for (const project of await savedProjects()) upgraded.delete(project);
  const skipMissing = (error: unknown): undefined => {
    if (!(error instanceof MissingError)) throw error;
    return undefined;
  };
  const lists = await Promise.all(
    [...upgraded].map((project) => downloadList(projectListKey(project)).catch(skipMissing)),
  );
  const isUpgradeData = (key: string): boolean => key.startsWith(at("assets/upgrade/"));
  const keptData = await Promise.all(keys.filter(isUpgradeData).map(async (key) => (await cached(key))?.text() ?? ""));
  const showsKeptNotes = (file: string): boolean => keptData.some((data) => data.includes(`${file}#`));
  const listed = lists.flatMap((list) => list?.files ?? []);
  const needed = listed.filter((file) => isUpgradeData(at(file)) || showsKeptNotes(file)).map(at);
  await inTurn(needed, async (key) => (await cached(key)) ?? visited.put(key, await download(key)));
  await inTurn(
    keys.filter((key) => !isImmutable(key)),
    async (key) => {
      const response = await download(key).catch(skipMissing);
      if (response) await visited.put(key, response);
    },
  );
  await markRenewed();
}

export async function markRenewed(): Promise<void> {
  await (await caches.open(visitedCache)).put(renewedKey, new Response());
}
