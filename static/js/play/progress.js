// How far the player has come: what the server last said, kept under their key, and what has happened here since.
import { Outbox, prefixOf, tryTo } from "./outbox.js";

/** A solve is "waiting" until the server has it. `seconds` is null for one on paper. `picture` is SVG.
 * @typedef {{status: "unplayed" | "begun" | "waiting" | "solved", seconds?: number | null, hints?: number,
 *   points?: number | null, percent?: number, picture?: string, titles?: Record<string, string>,
 *   attempt?: number, count?: number}} Card */
/** Cards by slug, as the server had them at `now`. @typedef {{now: number, cards: Record<string, Card>}} Progress */

const VERSION = 1;
const ORDER = ["unplayed", "begun", "waiting", "solved"];

const account = () => document.documentElement.dataset.account ?? "";

/** @param {string} name @param {Progress} progress */
export function store(name, progress) {
  const text = JSON.stringify({ version: VERSION, ...progress, html: undefined });
  tryTo(() => localStorage.setItem(`${prefixOf(account())}progress:${name}`, text));
}

/** @param {string} name */
export function stored(name) {
  const value = tryTo(() => JSON.parse(localStorage.getItem(`${prefixOf(account())}progress:${name}`) ?? ""));
  return value?.version === VERSION && value.cards ? value : undefined;
}

/** Asks the server, and stores the answer under its address. Resolves to nothing if there is none.
 * @param {string} url */
export async function fetchProgress(url) {
  const reply = await fetchJson(url);
  if (!reply) return undefined;
  // The reply has corrected the cookie, so the page comes back as the right player's.
  if (reply.account !== account()) return location.reload();
  store(url, reply);
  return reply;
}

/** @param {string} url */
const fetchJson = (url) =>
  fetch(url, { signal: AbortSignal.timeout(15_000) })
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);

/** Fetches what was played on another device, so that a card's puzzle opens offline as the card shows it.
 * @param {Progress} progress @param {string} [except] a slug */
export async function fetchGrids({ cards }, except) {
  for (const [slug, { status, attempt, count = 0 }] of Object.entries(cards)) {
    const outbox = new Outbox(account(), slug);
    const known = outbox.recall();
    const isBehind =
      !known || (known.attempt === attempt && (known.strokes.length < count || status === "solved"));
    if (!attempt || slug === except || known?.result || !isBehind) continue;
    const state = await fetchJson(`${document.documentElement.dataset.api}${attempt}/state/`);
    if (!state) return;
    if (outbox.recall()?.now === known?.now) outbox.remember(state);
  }
}

/** By slug, the server's latest word on each puzzle. @param {(Progress | undefined)[]} sources */
export function serverCards(...sources) {
  /** @type {Map<string, Card & {now: number}>} */
  const found = new Map();
  for (const { now, cards } of sources.filter((each) => !!each).sort((a, b) => a.now - b.now))
    for (const [slug, card] of Object.entries(cards)) found.set(slug, { ...card, now });
  return found;
}

/** Likewise, with what has happened in this browser since. @param {(Progress | undefined)[]} sources */
export function latestCards(...sources) {
  const found = serverCards(...sources);
  /** @param {string} slug @param {number} now @param {Card} card */
  const advance = (slug, now, card) => {
    const known = found.get(slug) ?? { status: "unplayed", now: 0 };
    if (now >= known.now && ORDER.indexOf(card.status) > ORDER.indexOf(known.status))
      found.set(slug, { ...known, ...card, now });
  };
  const outbox = new Outbox(account(), "");
  for (const { slug, state } of outbox.recallAll()) {
    const result = state.result ?? state.earlier?.result;
    if (result) {
      const { seconds, hints, best: points, themes: titles } = result;
      advance(slug, state.now, { status: "solved", seconds, hints, points, titles });
    } else if (state.strokes.length) advance(slug, state.now, { status: "begun", seconds: state.ms / 1000 });
  }
  for (const { slug, unsent } of outbox.list()) {
    const status = unsent.wall ? "waiting" : unsent.strokes.length ? "begun" : "unplayed";
    advance(slug, Number.POSITIVE_INFINITY, { status, seconds: unsent.ms / 1000 });
  }
  return found;
}
