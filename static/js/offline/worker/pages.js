// Answers with the network's page if that comes whole and in time, and otherwise with a copy.
import { copyOf, fallbackFor } from "./copies.js";
import { changeNotes, storedNotes } from "./stored.js";

const PATIENCE_MS = 4000;
/** A line that brings nothing for this long is dead. */
const SILENCE_MS = 11_000;
/** The server itself gives up on heavy work sooner. */
const LONGEST_MS = 60_000;
/** For so long after a page came too late, a copy does not wait for the network. */
const BAD_LINE_MS = 10 * 60_000;
const SMALL_PAGE = "/robots.txt";

/** Until when a page that has heard of a new day would rather wait than have its copy again. */
let awaitedUntil = 0;

/** @param {number} ms @returns {Promise<undefined>} */
const after = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {boolean} isBad */
async function noteLine(isBad) {
  if (isBad || (await storedNotes()).stalledAt)
    await changeNotes(() => ({ stalledAt: isBad ? Date.now() : 0 }));
}

export function awaitNewDay() {
  awaitedUntil = Date.now() + LONGEST_MS;
}

/** Null if it fails. A page whose body stalls would leave the browser with half of it. @param {Request} request */
async function fetchWhole(request) {
  try {
    const response = await fetch(request);
    const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
    const reader = isPage && response.clone().body?.getReader();
    while (reader) {
      const piece = await Promise.race([reader.read(), after(SILENCE_MS)]);
      if (!piece) return null;
      if (piece.done) break;
    }
    return response;
  } catch {
    return null;
  }
}

/** @param {URL | string} url @param {number} ms */
const comesWithin = (url, ms) =>
  fetch(url, { cache: "no-store", signal: AbortSignal.timeout(ms) })
    .then((response) => response.blob())
    .then(Boolean, () => false);

/** A page may rightly take long, so it is awaited while the line is alive. @param {Promise<Response | null>} asked */
function whileAlive(asked) {
  const dead = comesWithin(SMALL_PAGE, SILENCE_MS).then((isAlive) => after(isAlive ? LONGEST_MS : 0));
  return Promise.race([asked, dead]);
}

/** @param {FetchEvent} event */
export async function openPage(event) {
  const [url, isAwaited] = [new URL(event.request.url), Date.now() < awaitedUntil];
  awaitedUntil = 0;
  const isBad = Math.abs(Date.now() - (await storedNotes()).stalledAt) < BAD_LINE_MS;
  const atOnce = isBad && !isAwaited && (await copyOf(url));
  if (atOnce) {
    event.waitUntil(comesWithin(url, PATIENCE_MS).then((isGood) => noteLine(!isGood)));
    return atOnce;
  }
  const asked = fetchWhole(event.request);
  let page = await Promise.race([asked, after(PATIENCE_MS)]);
  if (page && page.status < 500) {
    event.waitUntil(noteLine(false));
    return page;
  }
  const copy = await copyOf(url);
  if (page === undefined && (isAwaited || !copy)) page = await whileAlive(asked);
  if (page === undefined) await noteLine(true);
  if (page && page.status < 500) return page;
  return copy ?? page ?? (await fallbackFor(url)) ?? Response.error();
}
