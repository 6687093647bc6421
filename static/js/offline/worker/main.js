// The service worker. docs/developers/front-end.md describes what is kept, and when.
import { onVisit } from "./ahead.js";
import { awaitNewDay, openPage } from "./pages.js";
import { ANY, deleteCopies, languageOf } from "./stored.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const LANGUAGE_FORM = "/language/";

/** A file whose address holds its hash never changes, so its copy is as good as the network's.
 * @param {Request} request */
async function openFile(request) {
  const copy = await caches.match(request, ANY);
  if (copy?.headers.get("Cache-Control")?.includes("immutable")) return copy;
  return fetch(request).catch(() => copy ?? Response.error());
}

/** On a slow line, a copy would otherwise bring the old language back. @param {Request} request */
async function switchLanguage(request) {
  const chosen = (await request.clone().formData()).get("language");
  const response = await fetch(request);
  if (response.type === "opaqueredirect") await deleteCopies((version) => languageOf(version) === chosen);
  return response;
}

worker.addEventListener("install", () => worker.skipWaiting());
// The copies of version 1.1 show a player's name.
worker.addEventListener("activate", (event) =>
  event.waitUntil(deleteCopies(() => true).then(() => worker.clients.claim())),
);

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "POST" && new URL(request.url).pathname === LANGUAGE_FORM)
    event.respondWith(switchLanguage(request));
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(openPage(event).catch(() => fetch(request)));
  else if (["script", "style", "image"].includes(request.destination)) event.respondWith(openFile(request));
});

worker.addEventListener("message", (event) => {
  if (event.data === "new day") awaitNewDay();
  else event.waitUntil(onVisit(event.data));
});
