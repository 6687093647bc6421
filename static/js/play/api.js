// The page's side of docs/developers/api.md.
/** @import { Hint } from "../coach/explanation.js" */
/** @import { Stroke } from "../grid/board.js" */
/** @import { Progress } from "./progress.js" */
/** @typedef {Stroke & {id: string, at: number}} LoggedStroke */
/** @typedef {{seconds: number | null, hints: number, first: boolean, on_paper: boolean, by_setter: boolean,
 *   level_code?: string | null, theme: string, themes?: Record<string, string>,
 *   next: {url: string, level?: string, is_today?: boolean}, review_url: string | null,
 *   walkthrough_url?: string | null, gave_up?: boolean,
 *   pace?: {usual: number | null, solves: number, needed: number, is_best: boolean} | null,
 *   score: number | null, base: number, penalty: number, bonus: number, par: number, best: number,
 *   credit: number}} Result */
/** @typedef {{attempt: number, result: Result}} Finish */
/** @typedef {{attempt: number, player: string, former: string[], strokes: LoggedStroke[], ms: number, now: number,
 *   paused: boolean, windows: number, today: string, next_day_in: number, hints: number, hint: Hint | null,
 *   hint_cost: {points: number | null, bonus: boolean} | null, fault: string | null,
 *   offer: {black: number[], white: number[]} | null, other_grid?: string | null,
 *   other_notes?: Record<string, string> | null, settings?: Record<string, unknown> | null, result: Result | null,
 *   set?: Record<string, boolean>, round?: {entrant: number, left: number, is_over: boolean, is_late: boolean},
 *   earlier?: Finish | null, progress?: Progress | null, interval: number, came?: number}} State */
/** `keepalive` lets the request outlive the page.
 * @typedef {(path: string, body: object, keepalive?: boolean) => Promise<State>} Post */
import { gettext } from "../language.js";

const TIMEOUT_MS = 15_000;

export class Refusal extends Error {
  /** @param {string} code @param {string} message @param {number} wait in seconds */
  constructor(code, message, wait = 0) {
    super(message);
    this.code = code;
    this.wait = wait;
  }
}

/** It never rejects: without a connection there is no `response`, and without JSON no `reply`.
 * A page that was opened offline may lack the CSRF cookie. The refusal brings one, so it tries once more.
 * @param {string} url @param {object} body @param {number} timeoutMs
 * @returns {Promise<{response: Response | null, reply: any}>} */
export async function postJson(url, body, timeoutMs, keepalive = false, isRetry = false) {
  const token = document.cookie.match(/(?:^|; )(?:__Host-)?csrftoken=([^;]*)/)?.[1] ?? "";
  const response = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": token },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(timeoutMs),
    keepalive,
  }).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (reply?.error === "csrf" && !isRetry) return postJson(url, body, timeoutMs, keepalive, true);
  return { response, reply };
}

/** @param {string} url @param {object} body @returns {Promise<State>} */
export async function send(url, body, keepalive = false) {
  const { response, reply } = await postJson(url, body, TIMEOUT_MS, keepalive);
  if (!response) throw new Refusal("offline", gettext("There is no connection."));
  const seconds = (/** @type {string} */ header) => Number(response.headers.get(header)) || 0;
  if (response.ok && reply?.player)
    return { ...reply, interval: seconds("Tapa-Save-Interval"), came: Date.now() };
  // A proxy's refusal has a status but none of our JSON.
  const code = reply?.error ?? (response.status === 413 ? "too_large" : "unavailable");
  throw new Refusal(code, reply?.message ?? gettext("The server is not answering."), seconds("Retry-After"));
}

/** @param {string} root the route that opens an attempt; the others lie under it @returns {Post} */
export function connect(root) {
  return async (path, body, keepalive = false) => {
    const request = () => send(root + path, body, keepalive);
    const mayMakeGuest = !path && !document.documentElement.dataset.account;
    return mayMakeGuest ? oneGuestAtATime(request) : request();
  };
}

/** Two tabs that asked at once would make two guests, and the browser would keep only one of them.
 * @template T @param {() => Promise<T>} request */
export async function oneGuestAtATime(request) {
  /** @type {Promise<T> | undefined} */
  let reply;
  // Locks are refused where storage is blocked.
  await navigator.locks
    ?.request("tapa:opening", () => {
      reply = request();
      return reply;
    })
    .catch(() => {});
  return reply ?? request();
}
