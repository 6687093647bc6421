// The service worker. Pages always come from the network when it answers; these copies are for when it does not.
// docs/developers/front-end.md describes what is kept, and when.

/** What /offline/list/ answers. `copies` maps an address to the pages that can stand for it.
 * @typedef {{version: string, seconds: number, files: string[], changing: string[],
 *   puzzles: string[], practice: string[], copies: Record<string, string[]>, fallback: string}} List */
/** The list as it is stored, with the puzzles that the player has opened, the latest last.
 * @typedef {List & {until: number, opened: string[]}} Index */
/** What a page says of itself. `version` is its language and release, and names the cache.
 * @typedef {{list: string, version: string, puzzle?: string, isFinished?: boolean, hasSignedOut?: boolean}} Visit */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const INDEX = "/offline/index";
const PATIENCE_MS = 4000;
const FETCH_AHEAD_MS = 20_000;
const MOST_OPENED = 30;
const LANGUAGE_FORM = "/language/";
// A cache holds one language, and its pages are the same for every player.
const ANY = { ignoreVary: true };

/** The index of the one complete cache. @returns {Promise<Index | undefined>} */
const storedIndex = async () => (await caches.match(INDEX))?.json();

/** @param {Index} index */
const cacheOf = (index) => caches.open(index.version);

/** @param {Cache} cache @param {Index} index */
const storeIndex = (cache, index) => cache.put(INDEX, new Response(JSON.stringify(index)));

/** @param {string} url */
async function fetchAhead(url) {
  const response = await fetch(url, {
    headers: { "Tapa-Ahead": "1" },
    signal: AbortSignal.timeout(FETCH_AHEAD_MS),
  });
  if (response.status >= 500) throw new Error(`${url} gave ${response.status}.`);
  return response;
}

/** @param {Cache} cache @param {string} url */
async function keepFile(cache, url) {
  if (await cache.match(url, ANY)) return;
  const response = await fetchAhead(url);
  if (response.ok) await cache.put(url, response);
}

/** @param {Cache} cache @param {string} url */
async function keepPage(cache, url) {
  const response = await fetchAhead(url);
  if (response.status === 200 && !response.redirected) await cache.put(url, response);
}

async function deleteCaches(except = "") {
  for (const name of await caches.keys()) if (name !== except) await caches.delete(name);
}

/** Brings the copies up to date. Those of an earlier release stay until the new ones are complete.
 * @param {string} listUrl @param {string[]} opened */
async function refresh(listUrl, opened) {
  /** @type {List} */
  const list = await (await fetchAhead(listUrl)).json();
  const index = { ...list, until: Date.now() + 1000 * list.seconds, opened };
  const cache = await cacheOf(index);
  // One at a time, so that fetching ahead never crowds out anyone's play.
  for (const url of list.files) await keepFile(cache, url);
  for (const url of [...list.puzzles, ...opened]) {
    if (!(await cache.match(url, ANY))) await keepPage(cache, url);
  }
  for (const url of list.changing) await keepPage(cache, url);
  await storeIndex(cache, index);

  const wanted = [INDEX, ...list.files, ...list.puzzles, ...list.changing, ...opened];
  const kept = new Set(wanted.map((url) => new URL(url, location.href).href));
  for (const request of await cache.keys()) if (!kept.has(request.url)) await cache.delete(request, ANY);
  await deleteCaches(list.version);
}

/** Which puzzles were opened, such as by a private link, is the account's own affair. */
async function forgetOpened() {
  const index = await storedIndex();
  if (!index) return;
  const cache = await cacheOf(index);
  for (const url of index.opened) if (!index.puzzles.includes(url)) await cache.delete(url, ANY);
  await storeIndex(cache, { ...index, opened: [] });
}

/** @param {Visit} visit */
async function onVisit({ list, version, puzzle, isFinished, hasSignedOut }) {
  if (hasSignedOut) await forgetOpened();
  const index = await storedIndex();
  const before = index?.opened ?? [];
  const opened = puzzle ? [...before.filter((url) => url !== puzzle), puzzle].slice(-MOST_OPENED) : before;
  if (index && puzzle) {
    const cache = await cacheOf(index);
    await storeIndex(cache, { ...index, opened });
    if (index.version === version && !(await cache.match(puzzle, ANY))) await keepPage(cache, puzzle);
  }
  const needsPractice = isFinished && index?.practice.includes(puzzle ?? "");
  if (!index || index.version !== version || needsPractice || Date.now() > index.until)
    await refresh(list, opened);
}

/** @param {Request} request @param {Index | undefined} index */
async function copyOf(request, index) {
  const path = new URL(request.url).pathname;
  const others = index?.copies[path] ?? [];
  // Of several, one that has not been opened; failing that, the one that was opened longest ago.
  const age = (/** @type {string} */ url) => index?.opened.indexOf(url) ?? -1;
  for (const url of [...others].sort((one, other) => age(one) - age(other))) {
    if (!(await caches.match(url, ANY))) continue;
    return others.length > 1 ? Response.redirect(new URL(url, location.href)) : caches.match(url, ANY);
  }
  return caches.match(path, ANY);
}

/** @param {Request} request */
async function openPage(request) {
  const asked = fetch(request).catch(() => undefined);
  /** @type {Promise<undefined>} */
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const prompt = await Promise.race([asked, patience]);
  if (prompt && prompt.status < 500) return prompt;
  const index = await storedIndex();
  const fallback = () => index && caches.match(index.fallback, ANY);
  return (await copyOf(request, index)) ?? (await asked) ?? (await fallback()) ?? Response.error();
}

/** A file whose address holds its hash never changes, so its copy is as good as the network's.
 * @param {Request} request */
async function openFile(request) {
  const copy = await caches.match(request, ANY);
  if (copy?.headers.get("Cache-Control")?.includes("immutable")) return copy;
  return fetch(request).catch(() => copy ?? Response.error());
}

/** On a slow line, a copy would otherwise bring the old language back. @param {Request} request */
async function switchLanguage(request) {
  const response = await fetch(request);
  await deleteCaches();
  return response;
}

worker.addEventListener("install", () => worker.skipWaiting());
// Another worker's copies may be in another form, or show a player's name.
worker.addEventListener("activate", (event) =>
  event.waitUntil(deleteCaches().then(() => worker.clients.claim())),
);

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "POST" && new URL(request.url).pathname === LANGUAGE_FORM)
    event.respondWith(switchLanguage(request));
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(openPage(request));
  else if (["script", "style", "image"].includes(request.destination)) event.respondWith(openFile(request));
});

let working = Promise.resolve();
worker.addEventListener("message", (event) => {
  // What fails for want of a network is done on a later visit.
  working = working.then(() => onVisit(event.data)).catch(() => {});
  event.waitUntil(working);
});
