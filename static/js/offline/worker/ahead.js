// Fetches copies ahead, whenever a page says that it has been visited.
/** @import { Index, List } from "./stored.js" */
import {
  ANY,
  cacheOf,
  changeNotes,
  deleteCopies,
  INDEX,
  languageOf,
  storedIndex,
  storedNotes,
} from "./stored.js";

/** What a page says of itself. `version` is its language and release. `sort` is for a practice puzzle.
 * @typedef {{list: string, version: string, account: string, path: string, files: string[], puzzle?: string,
 *   sort: string, isSolved: boolean}} Visit */

const FETCH_MS = 20_000;
const MOST_COPIES_OF_OPENED = 30;
/** More than there are practice puzzles on the device, so that none is offered again. */
const MOST_OPENED = 100;
/** Less than this may be only the time that the list took to come. */
const LEAST_SKEW_MS = 60_000;

/** @param {string} url */
async function fetchAhead(url) {
  const headers = { "Tapa-Ahead": "1" };
  const response = await fetch(url, { headers, signal: AbortSignal.timeout(FETCH_MS) });
  if (response.status >= 500) throw new Error(`${url} gave ${response.status}.`);
  return response;
}

/** @param {Cache} cache @param {string} url @param {string} [version] that a page must have */
async function keep(cache, url, version) {
  const response = await fetchAhead(url);
  // A proxy may have led to its own sign-in.
  if (response.status !== 200 || response.redirected) return;
  if (version && !(await response.clone().text()).includes(`data-version="${version}"`))
    throw new Error("The language or the release has changed.");
  await cache.put(url, response);
}

/** @param {Cache} cache @param {string[]} urls @param {string} [version] */
async function keepMissing(cache, urls, version) {
  // One at a time, so that fetching ahead never crowds out anyone's play.
  for (const url of urls) if (!(await cache.match(url, ANY))) await keep(cache, url, version);
}

/** Those of the puzzles last opened that no day's pages stand for. @param {List} list */
async function openedBeside({ days }) {
  const urls = (await storedNotes()).opened.slice(-MOST_COPIES_OF_OPENED).map(({ url }) => url);
  return urls.filter((url) => !Object.values(days).some((pages) => pages[url]));
}

/** @param {Cache} cache @param {string[]} urls */
async function deleteAllBut(cache, urls) {
  const wanted = new Set(urls.map((url) => new URL(url, location.href).href));
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request, ANY);
}

/** Each copy can be used once it is there, and none is deleted until all are. @param {Visit} visit */
async function refresh(visit) {
  /** @type {List} */
  const list = await (await fetchAhead(visit.list)).json();
  const { version, days } = list;
  const skew = Math.abs(list.now - Date.now()) < LEAST_SKEW_MS ? 0 : list.now - Date.now();
  const index = { ...list, skew, account: visit.account, until: Date.now() + 1000 * list.seconds };
  await deleteCopies((other) => languageOf(other) === languageOf(version));
  const cache = await cacheOf(version);
  const store = (/** @type {Index} */ value) => cache.put(INDEX, new Response(JSON.stringify(value)));
  /** @type {Index | undefined} */
  const before = await (await cache.match(INDEX))?.json();
  const practice = { ...(before?.account === index.account && before.practice), ...list.practice };
  await store({ ...index, days: { ...before?.days, ...days }, practice, until: 0 });

  // The page in hand comes first, as the line may go at any moment.
  const inHand = Object.values(days)[0][visit.path] ?? visit.puzzle;
  const itsFiles = list.files.filter((url) => visit.files.includes(new URL(url, location.href).href));
  await keepMissing(cache, itsFiles);
  await keepMissing(cache, inHand ? [inHand] : [], version);
  await keepMissing(cache, list.files);
  const ofDays = [...new Set(Object.values(days).flatMap(Object.values))];
  const lasting = [
    list.fallback,
    ...ofDays,
    ...list.specials,
    list.no_practice,
    ...Object.keys(list.practice),
  ];
  // A page with no date in its address changes as its puzzles are made.
  const again = before ? ofDays.filter((url) => !/\d\/\?/.test(url)) : [];
  await keepMissing(cache, [...lasting, ...(await openedBeside(list))], version);
  for (const url of [...again, ...list.changing]) await keep(cache, url, version);
  await deleteAllBut(cache, [
    INDEX,
    ...list.files,
    ...lasting,
    ...list.changing,
    ...(await openedBeside(list)),
  ]);
  await store(index);
  await deleteCopies((other) => other === version);
}

/** @param {Visit} visit */
async function note({ account, puzzle, sort, isSolved }) {
  const before = await storedNotes();
  // Which puzzles were opened, such as by a private link, is the account's own affair.
  const forgotten = before.account && before.account !== account ? before.opened : [];
  await changeNotes(({ opened }) => {
    const own = forgotten.length ? [] : opened;
    if (!puzzle) return { account, opened: own };
    const wasSolved = own.some((each) => each.url === puzzle && each.isSolved);
    const latest = { url: puzzle, sort, isSolved: isSolved || wasSolved };
    return { account, opened: [...own.filter(({ url }) => url !== puzzle), latest].slice(-MOST_OPENED) };
  });
  const index = forgotten.length && (await storedIndex());
  if (!index) return;
  const cache = await cacheOf(index.version);
  for (const { url } of forgotten) if (!index.specials.includes(url)) await cache.delete(url, ANY);
}

/** @param {Visit} visit */
async function fetchWhatIsDue(visit) {
  const index = await storedIndex();
  const isFresh =
    index?.version === visit.version && index.account === visit.account && Date.now() < index.until;
  if (!isFresh || (visit.isSolved && index.practice[visit.puzzle ?? ""])) return refresh(visit);
  const own = (await openedBeside(index)).filter((url) => url === visit.puzzle);
  await keepMissing(await cacheOf(index.version), own, index.version);
}

let fetching = Promise.resolve();

/** @param {Visit} visit */
export async function onVisit(visit) {
  await note(visit);
  // What fails for want of a network is done on a later visit.
  fetching = fetching.then(() => fetchWhatIsDue(visit)).catch(() => {});
  await fetching;
}
