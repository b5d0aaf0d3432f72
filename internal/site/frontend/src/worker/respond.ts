// Answers a page's requests. Files named by their content come from the cache first;
// all else comes from the network first, so no reader or author sees a stale page.
import { keptIndex } from "./copies";
import { partOf } from "./range";
import {
  at,
  cached,
  dataScript,
  isImmutable,
  isOfIndex,
  keep,
  longestSilence,
  root,
  stampKey,
  visitedCache,
} from "./storage";

// All in milliseconds: how long the network may be silent before a kept copy is used, and before the offline page is.
export const patience = 3000;
const patienceWithoutCopy = 6000;
/** After such a silence, kept copies are used at once for this long, or until the network answers. */
const distrustedFor = 15_000;
let distrustedUntil = 0;

export function delay(milliseconds: number): Promise<"silent"> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds, "silent"));
}

/** The page that shows a release from the index, with its links made to work at any depth. */
async function offlinePage(isSilent: boolean): Promise<Response | undefined> {
  const page = await cached(at("offline/"));
  if (!page) return undefined;
  const html = (await page.text()).replaceAll('="../', `="${root.pathname}`);
  return new Response(isSilent ? html.replace("<html", "<html data-silent") : html, {
    headers: {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Security-Policy": page.headers.get("Content-Security-Policy") ?? "",
    },
  });
}

/**
 * The request, made to check the browser's HTTP cache with the host. It is a new one, because while the worker
 * starts, a browser may answer the page's own request from that cache whatever the worker asks for.
 */
function revalidating({ url, headers, redirect }: Request): Request {
  return new Request(url, { headers, redirect, cache: "no-cache" });
}

/** How many more milliseconds to wait for a silent host, when there is no copy of a file. */
async function furtherPatience(request: Request, key: string): Promise<number> {
  if (request.mode === "navigate") return patienceWithoutCopy - patience;
  // A tab that is refused a shard turns to the index that is kept.
  const hasOtherIndex = isOfIndex(key) && (await keptIndex()) !== undefined;
  return hasOtherIndex ? 0 : longestSilence - patience;
}

async function fromNetwork(event: FetchEvent, key: string): Promise<Response | "failed"> {
  const { request } = event;
  const response = await fetch(isImmutable(key) ? request : revalidating(request)).catch(() => undefined);
  if (!response) return "failed";
  distrustedUntil = 0;
  // What a page fetches for itself it also keeps for itself, but for the pages that an upgrade takes its notes from.
  const isForShow = request.destination !== "" || request.headers.get("Accept") === "text/html";
  if (response.ok && !response.redirected && isForShow)
    event.waitUntil(keep(key, response.clone()).catch(() => undefined));
  if (response.status === 404) event.waitUntil(caches.open(visitedCache).then((cache) => cache.delete(key)));
  return response;
}

export async function respond(event: FetchEvent, key: string): Promise<Response> {
  const known = isImmutable(key) ? await cached(key) : undefined;
  if (known) return partOf(known, event.request);
  const network = fromNetwork(event, key);
  event.waitUntil(network);
  const first = await Promise.race([network, delay(Date.now() < distrustedUntil ? 0 : patience)]);
  if (first instanceof Response && first.status < 500) return first;
  if (first === "silent" && Date.now() >= distrustedUntil) distrustedUntil = Date.now() + distrustedFor;

  // Without the host, nobody can say that there is a newer index.
  const copy = key === stampKey ? dataScript(null) : await cached(key);
  if (copy) return copy;
  const second = await Promise.race([network, delay(await furtherPatience(event.request, key))]);
  // The host's own error says more than "You are offline" would.
  if (second instanceof Response) return second;
  if (event.request.mode !== "navigate") return Response.error();
  const last = (await offlinePage(second === "silent")) ?? (await network);
  return last === "failed" ? Response.error() : last;
}
