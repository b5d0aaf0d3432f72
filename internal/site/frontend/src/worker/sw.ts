// The service worker.
import type { Message } from "../offline/protocol";
import { markRenewed } from "./copies";
import { respond } from "./respond";
import { keyOf, visitedCache } from "./storage";
import { accept, idle, status } from "./sync";

declare const self: ServiceWorkerGlobalScope;

async function answer(message: Message, port: MessagePort | undefined): Promise<void> {
  await accept(message);
  port?.postMessage(await status());
  await idle();
}

async function install(): Promise<void> {
  const isFirstVisit = !(await caches.has(visitedCache));
  if (isFirstVisit) await markRenewed();
  await self.skipWaiting();
}

self.addEventListener("install", (event) => {
  event.waitUntil(install());
});
self.addEventListener("activate", (event) => {
  event.waitUntil(self.clients.claim());
});
self.addEventListener("message", (event) => {
  event.waitUntil(answer(event.data as Message, event.ports[0]));
});
self.addEventListener("fetch", (event) => {
  const key = event.request.method === "GET" ? keyOf(event.request.url) : undefined;
  if (key) event.respondWith(respond(event, key));
});
