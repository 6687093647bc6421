// Keeps the browser's drafts and the server's in step. Where two devices have changed one, both versions are kept.
/** @import { Draft } from "./draft.js" */
import { gettext } from "../language.js";
import { oneGuestAtATime, postJson } from "../play/api.js";
import { account, forget, ids, newId, read, save, unsentIds, write } from "./storage.js";

/** @typedef {{id: string, draft: Draft | null, stamp: string, revision: number, changed: number}} OnServer */
/** `mayPass` says that sending the same again may work. @typedef {{message: string, mayPass: boolean}} Problem */

const TIMEOUT_MS = 15_000;
const MOST_EARLIER = 19;

export const listeners = {
  /** A copy has been replaced by the server's. If it had changes of its own, those are now the draft `fork`.
   * @type {(id: string, fork?: string) => void} */
  onReplaced: () => {},
};

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/** @template T @param {() => Promise<T>} job */
function inTurn(job) {
  const own = latest.then(job, job);
  latest = own;
  return own;
}

const url = () => document.documentElement.dataset.drafts ?? "";

export const hasPlayer = () => /(^|; )tapa_player=/.test(document.cookie);

/** @param {string[]} earlier @param {string} stamp */
const withStamp = (earlier, stamp) => [...new Set([...earlier, stamp])].slice(-MOST_EARLIER);

/** @param {OnServer} theirs */
function receive({ id, draft, stamp, revision, changed }) {
  const own = read(id);
  const known = { base: stamp, revision };
  if (own && (own.base === stamp || own.earlier.includes(stamp)) && own.stamp !== stamp) {
    write(id, { ...own, ...(revision > own.revision && known), isSent: false });
    return;
  }
  // A server that has gone back to a backup can have another version with a lower revision.
  const hasOwnWork = own?.draft && own.stamp !== stamp && (!own.isSent || revision <= own.revision);
  if (hasOwnWork && !draft) return write(id, { ...own, isSent: false });
  const fork = hasOwnWork ? newId() : undefined;
  if (fork && own) save(fork, own.draft, own.savedAt);
  const earlier = withStamp(fork ? [] : (own?.earlier ?? []), stamp);
  if (!draft) forget(id);
  else if (own?.stamp === stamp) write(id, { ...own, ...known, earlier, isSent: true });
  else write(id, { draft, savedAt: changed, stamp, ...known, earlier, isSent: true });
  if (own?.stamp !== stamp) listeners.onReplaced(id, fork);
}

/** @param {string} id @param {boolean} keepalive @returns {Promise<Problem | undefined>} */
async function send(id, keepalive) {
  const own = read(id);
  if (!own || own.isSent) return undefined;
  const { draft, stamp, base, earlier } = own;
  // The reply may be lost, and the next change must then be known to follow this one.
  write(id, { ...own, earlier: withStamp(earlier, stamp) });
  const body = { account: account(), id, draft, stamp, after: base ? [base, ...earlier] : earlier };
  const post = () => postJson(`${url()}save/`, body, TIMEOUT_MS, keepalive);
  const { response, reply } = await (hasPlayer() ? post() : oneGuestAtATime(post));
  if (!response?.ok || !reply) {
    const mayPass = !response || !reply || ![400, 409].includes(response.status);
    return { message: reply?.message ?? gettext("There is no connection."), mayPass };
  }
  // It is gone if its owner has signed out meanwhile.
  if (read(id)) receive(reply);
  return undefined;
}

/** Sends each unsent draft once, deletions first, as they may make room. Resolves to what went wrong, by draft. */
export const sendDrafts = (keepalive = false) =>
  inTurn(async () => {
    /** @type {Map<string, Problem>} */
    const problems = new Map();
    /** @type {Problem | undefined} */
    let problem;
    for (const id of unsentIds().sort((a, b) => Number(!!read(a)?.draft) - Number(!!read(b)?.draft))) {
      if (!problem?.mayPass) problem = await send(id, keepalive);
      if (problem) problems.set(id, problem);
    }
    return problems;
  });

/** Takes in what other devices have changed. Resolves to whether the server answered. */
export const fetchDrafts = () =>
  inTurn(async () => {
    const reply = await fetch(url(), { signal: AbortSignal.timeout(TIMEOUT_MS) })
      .then((response) => response.json())
      .catch(() => null);
    if (!reply?.drafts || reply.account !== account() || document.cookie.includes("tapa_player=leaving"))
      return false;
    /** @type {OnServer[]} */
    const found = reply.drafts;
    for (const each of found) receive(each);
    // The server has lost these, or this is a new guest.
    for (const id of ids().filter((id) => !found.some((each) => each.id === id))) {
      const own = read(id);
      if (own?.isSent) write(id, { ...own, revision: 0, isSent: false });
    }
    return true;
  });
