// The browser's copies of drafts, one to a key. docs/developers/front-end.md describes the keys.
/** @import { Draft } from "./draft.js" */
import { prefixOf, tryTo } from "../play/outbox.js";
import { emptyDraft, isWhole } from "./draft.js";

/** `draft` is null once it is deleted. Each change has a new `stamp`. `base` and `revision` are of the last that the
 * server is known to have, and `earlier` has the stamps of the last few from which this one was made.
 * @typedef {{draft: Draft | null, savedAt: number, stamp: string, base: string, revision: number, earlier: string[],
 *   isSent: boolean}} Copy */
/** @typedef {{id: string, savedAt: number, draft: Draft}} Stored */

const VERSION = 2;
const FIRST_PREFIX = "tapa-draft-";
const OPEN = "tapa-open-draft";

/** What the browser would not store lasts as long as the page. @type {Map<string, Copy>} */
const copies = new Map();
let theirOwner = "";

/** A guest's go on as the account's, but an account's go to nobody else. */
function inMemory() {
  if (theirOwner && theirOwner !== account()) copies.clear();
  theirOwner = account();
  return copies;
}

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** A guest's page carries on as the account that another tab signs in to. */
export const account = () =>
  document.documentElement.dataset.account ||
  (document.cookie.match(/(?:^|; )tapa_player=(account-\d+)/)?.[1] ?? "");

/** That of an unsent copy, then that of a sent one. @param {string} id */
export const keysOf = (id) => ["unsent-draft:", "draft:"].map((kind) => prefixOf(account()) + kind + id);

const storedKeys = () => tryTo(() => Object.keys(localStorage)) ?? [];

/** @param {string} key */
const parsed = (key) => tryTo(() => JSON.parse(localStorage.getItem(key) ?? ""));

/** @param {string} id @returns {Copy | undefined} */
export function read(id) {
  const isSound = (/** @type {any} */ value) =>
    value?.version === VERSION && Array.isArray(value.earlier) && (!value.draft || isWhole(value.draft));
  return inMemory().get(id) ?? keysOf(id).map(parsed).find(isSound);
}

/** @param {string} id @param {Copy} copy */
export function write(id, copy) {
  const [key, other] = copy.isSent ? keysOf(id).reverse() : keysOf(id);
  try {
    localStorage.setItem(key, JSON.stringify({ ...copy, version: VERSION }));
    localStorage.removeItem(other);
    inMemory().delete(id);
  } catch {
    inMemory().set(id, copy);
  }
}

/** @param {string} id */
export function forget(id) {
  inMemory().delete(id);
  for (const key of keysOf(id)) tryTo(() => localStorage.removeItem(key));
}

/** Whether it outlasts the page without the server. @param {string} id */
export const isInBrowser = (id) => !inMemory().has(id);

export function ids() {
  const own = storedKeys().filter((key) => keysOf("").some((prefix) => key.startsWith(prefix)));
  return [...new Set([...own.map((key) => key.split(":").at(-1) ?? ""), ...inMemory().keys()])];
}

export const unsentIds = () => ids().filter((id) => read(id)?.isSent === false);

/** @param {string} id @param {Draft | null} draft null deletes it */
export function save(id, draft, savedAt = Date.now()) {
  write(id, {
    base: "",
    revision: 0,
    earlier: [],
    ...read(id),
    draft,
    savedAt,
    stamp: newId(),
    isSent: false,
  });
}

/** @param {string} id @returns {Stored | null} */
export function load(id) {
  const copy = read(id);
  return copy?.draft ? { id, savedAt: copy.savedAt, draft: { ...emptyDraft(), ...copy.draft } } : null;
}

/** The latest first. */
export const loadAll = () =>
  ids()
    .flatMap((id) => load(id) ?? [])
    .sort((a, b) => b.savedAt - a.savedAt);

/** Version 1.1 kept drafts under nobody's name. They become those of whoever is here. */
export function takeInUnowned() {
  for (const key of storedKeys().filter((key) => key.startsWith(FIRST_PREFIX))) {
    const [id, { version, savedAt, draft } = /** @type {any} */ ({})] = [
      key.slice(FIRST_PREFIX.length),
      parsed(key) ?? undefined,
    ];
    if (version !== 1 || !isWhole(draft)) continue;
    const own = read(id) ? newId() : id;
    save(own, draft, savedAt);
    if (isInBrowser(own)) localStorage.removeItem(key);
  }
}

/** The draft that this tab had open last, as before a sign-in. */
export const lastOpen = () => tryTo(() => sessionStorage.getItem(OPEN)) ?? "";

/** @param {string} id */
export const noteOpen = (id) => tryTo(() => sessionStorage.setItem(OPEN, id));
