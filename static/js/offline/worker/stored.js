// What the service worker stores: a cache of copies for one language and release, and notes that outlast it.

/** What /offline/list/ answers. `days` gives, for each day, the page that an address then has. `practice` gives
 * each puzzle's sort, which is the address that leads to one, and `sorts` the address that skips to a new one.
 * @typedef {{version: string, now: number, seconds: number, files: string[],
 *   days: Record<string, Record<string, string>>, specials: string[], practice: Record<string, string>,
 *   sorts: Record<string, string>, changing: string[], fallback: string, no_practice: string}} List */
/** The list as it is stored. `skew` is how far the server's clock is ahead.
 * @typedef {List & {until: number, skew: number, account: string}} Index */
/** `opened` has the latest last. `stalledAt` is when a page last came too late, or 0 once one has come in time.
 * @typedef {{account: string, opened: {url: string, sort: string, isSolved: boolean}[], stalledAt: number}} Notes */

export const INDEX = "/offline/index";
const NOTES = "/offline/notes";
const PAGES = "pages ";
// A cache holds one language, and its pages are the same for every player.
export const ANY = { ignoreVary: true };

/** @param {string} version */
export const cacheOf = (version) => caches.open(PAGES + version);

/** @param {string} version */
export const languageOf = (version) => version.replace(/-\w+$/, "");

/** While a new release's copies are fetched, this is still the old one's. @returns {Promise<Index | undefined>} */
export const storedIndex = async () => (await caches.match(INDEX))?.json();

/** @param {(version: string) => boolean} isWanted */
export async function deleteCopies(isWanted) {
  for (const name of await caches.keys()) {
    const isKept = name === NOTES || (name.startsWith(PAGES) && isWanted(name.slice(PAGES.length)));
    if (!isKept) await caches.delete(name);
  }
}

/** @type {Promise<Notes> | undefined} */
let notes;

export function storedNotes() {
  notes ??= caches
    .match(NOTES)
    .then(async (found) => ({ account: "", opened: [], stalledAt: 0, ...(await found?.json()) }));
  return notes;
}

/** One change at a time. If the device is full, it holds while the worker runs.
 * @param {(notes: Notes) => Partial<Notes>} change */
export function changeNotes(change) {
  notes = storedNotes().then(async (before) => {
    const after = { ...before, ...change(before) };
    const stored = caches.open(NOTES).then((cache) => cache.put(NOTES, new Response(JSON.stringify(after))));
    await stored.catch(() => {});
    return after;
  });
  return notes;
}
