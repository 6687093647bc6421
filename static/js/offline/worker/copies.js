// Which copy stands for an address.
/** @import { Index } from "./stored.js" */
import { ANY, storedIndex, storedNotes } from "./stored.js";

/** @param {string} url */
const stored = (url) => caches.match(url, ANY);

/** The page knows the player's date, so it is told which days there are, and asks again if need be.
 * @param {URL} url @param {Index} index */
async function ofADay({ pathname, searchParams }, index) {
  /** @type {Record<string, Response>} */
  const found = {};
  for (const day of Object.keys(index.days).sort()) {
    const page = index.days[day][pathname];
    const copy = page && (await stored(page));
    if (copy) found[day] = copy;
  }
  const days = Object.keys(found);
  const copy = found[days.find((day) => day === searchParams.get("day")) ?? days[0]];
  if (!copy) return undefined;
  const marked = `<html data-copies="${days.join(" ")}" data-skew="${index.skew}"`;
  const headers = [...copy.headers].filter(
    ([name]) => !["content-encoding", "content-length"].includes(name),
  );
  return new Response((await copy.text()).replace("<html", marked), { headers });
}

/** As the server would: the unfinished one, or else a new one. Then one that was skipped, but never a solved one.
 * @param {string} sort @param {boolean} skips @param {Index} index */
async function practice(sort, skips, index) {
  const opened = (await storedNotes()).opened.filter((each) => each.sort === sort);
  const unsolved = (/** @type {typeof opened} */ some) =>
    some.flatMap((each) => (each.isSolved ? [] : each.url));
  const unopened = Object.keys(index.practice).filter(
    (url) => index.practice[url] === sort && !opened.some((each) => each.url === url),
  );
  for (const url of [
    ...unsolved(skips ? [] : opened.slice(-1)),
    ...unopened,
    ...unsolved(opened.slice(0, -1)),
  ])
    if (await stored(url)) return Response.redirect(new URL(url, location.href));
  return undefined;
}

/** With its query, if that names a sort of practice, or a puzzle for the editor. @param {URL} url */
const addressOf = ({ pathname, search }) =>
  pathname + (/[?&](size|technique|from|offer)=/.test(search) ? search : "");

/** @param {URL} url @param {Index} index */
const sortOf = (url, { sorts }) =>
  Object.keys(sorts).find((sort) => [sort, sorts[sort]].includes(addressOf(url)));

/** @param {URL} url */
export async function copyOf(url) {
  const index = await storedIndex();
  if (!index) return undefined;
  const sort = sortOf(url, index);
  if (sort) return practice(sort, sort !== addressOf(url), index);
  return (await ofADay(url, index)) ?? stored(addressOf(url));
}

/** The page that says why there is no copy. @param {URL} url */
export async function fallbackFor(url) {
  const index = await storedIndex();
  return index && ((sortOf(url, index) && (await stored(index.no_practice))) || stored(index.fallback));
}
