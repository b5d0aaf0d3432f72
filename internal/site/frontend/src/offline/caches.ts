// What the page and the service worker agree on.

/** A list that internal/hosting writes. */
export interface FileList {
  id: string;
  bytes: number;
  files: string[];
}

export interface Message {
  /** URLs that the page loaded before the worker could see them. */
  keep: string[];
  /** Whether to fetch the whole index. If not, only one that is already there is kept up to date. */
  index: boolean;
  saveData: boolean;
}

/** Every cache's name holds the site's path, so that two sites on one origin stay apart. */
export function cacheName(root: URL, kind: "index" | "visited" | `saved:${string}`): string {
  return `relnotes:${root.pathname}:${kind}`;
}

export async function readList(response: Response | undefined): Promise<FileList | undefined> {
  return (await response?.json()) as FileList | undefined;
}

/** A host may answer a missing script with a page, and call that a success. */
export function isPageForScript(url: string, response: Response): boolean {
  return url.endsWith(".js") && (response.headers.get("Content-Type")?.includes("html") ?? false);
}

export async function download(url: URL | string): Promise<Response> {
  const response = await fetch(url, { cache: String(url).includes("/assets/") ? "default" : "no-cache" });
  if (!response.ok || isPageForScript(String(url), response)) throw new Error(`could not load ${String(url)}`);
  // A browser refuses a redirected response as the answer to a navigation.
  return response.redirected ? new Response(await response.blob(), { headers: response.headers }) : response;
}

/** Runs a task for each item, a few at a time, and stops at the first failure. */
export async function inTurn<T>(items: T[], task: (item: T) => Promise<unknown>): Promise<void> {
  const queue = [...items];
  const work = async (): Promise<void> => {
    for (let item = queue.pop(); item !== undefined; item = queue.pop()) {
      await task(item).catch((error: unknown) => {
        queue.length = 0;
        throw error;
      });
    }
  };
  await Promise.all(Array.from({ length: 6 }, work));
}
