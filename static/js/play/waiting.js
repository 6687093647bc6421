// Sends, from any page, whatever play pages have left unsent.
/** @import { Post } from "./api.js" */
/** @import { Moment } from "./clock.js" */
import { connect } from "./api.js";
import { Outbox } from "./outbox.js";
import { Saver } from "./saver.js";

/** The latest sending. Two at once take marks from each other, so one could end with them unsent.
 * @type {Promise<unknown>} */
let sending = Promise.resolve();

const account = () => document.documentElement.dataset.account ?? "";

/** The slugs of the puzzles that have unsent marks in this browser. */
export const waiting = () => new Outbox(account(), "").withMarks();

/** Resolves to the slugs of the puzzles that it finished.
 * @param {(slug: string) => Outbox} outboxOf @param {Post} post @param {string} except
 * @param {() => Moment} [now] */
export async function sendAll(outboxOf, post, except, now) {
  const finished = [];
  const slugs = new Set(
    outboxOf("")
      .list()
      .map(({ slug }) => slug),
  );
  slugs.delete(except);
  for (const slug of slugs) {
    const outbox = outboxOf(slug);
    const wasSolved = outbox.peek().some(({ unsent }) => unsent.wall);
    const saver = new Saver(outbox, post, now);
    saver.restore();
    await saver.sync();
    if (wasSolved && saver.state?.result) finished.push(slug);
    if (saver.trouble?.code === "offline") break;
  }
  return finished;
}

/** As `sendAll`, for whoever this page is for. It never rejects, and starts no clock.
 * @param {string} api the URL of the route that opens an attempt
 * @param {string} except a puzzle that this page saves by itself */
export async function sendWaiting(api, except = "") {
  const send = () => sendAll((slug) => new Outbox(account(), slug), connect(api), except);
  const own = sending.then(send, send);
  sending = own;
  const finished = await own;
  if (finished.length) document.dispatchEvent(new Event("tapa:finished"));
  return finished;
}
