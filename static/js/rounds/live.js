// Counts a round's page down, and keeps it in step with the server by asking every few seconds.
import { gettext } from "../language.js";
import { duration } from "../play/timer.js";
import { part, write } from "../site/parts.js";

const TICK_MS = 200;
/** For a host, and for a player who waits for the start. NOTICE in leaderboard/rounds/hosting.py is longer. */
const OFTEN_MS = 3000;
const SELDOM_MS = 15_000;
const TIMEOUT_MS = 10_000;
/** A longer wait is given as a date. */
const LONGEST_SHOWN_MS = 24 * 3600 * 1000;

/** @param {HTMLElement} clock */
function follow(clock) {
  const { state = "", stage, left, first } = clock.dataset;
  const live = document.getElementById("live");
  let endsAt = left ? Date.now() + Number(left) : Infinity;
  let [askAt, html, isAsking, isLeaving] = [0, "", false, false];
  const wait = () => (askAt = Date.now() + (live || stage === "waiting" ? OFTEN_MS : SELDOM_MS));

  /** @param {string} [url] */
  function leave(url) {
    isLeaving = true;
    if (url) location.assign(url);
    else location.reload();
  }

  /** What has the focus, or is scrolled, stays so. @param {HTMLElement} region @param {string} fresh */
  function redraw(region, fresh) {
    if (fresh === html || region.matches(":active")) return;
    const name = (/** @type {Element | null} */ each) =>
      each?.getAttribute("href") ?? each?.getAttribute("value");
    const focused = region.contains(document.activeElement) && name(document.activeElement);
    const scrolled = region.querySelector(".stuck")?.scrollTop ?? 0;
    region.innerHTML = html = fresh;
    region.querySelector(".stuck")?.scrollTo(0, scrolled);
    const again = focused && [...region.querySelectorAll("a, button")].find((each) => name(each) === focused);
    if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  }

  async function ask() {
    isAsking = true;
    wait();
    const response = await fetch(state, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
    const reply = await response?.json().catch(() => null);
    isAsking = false;
    write(part("#line"), reply?.stage ? "" : gettext("There is no connection."));
    if (isLeaving) return;
    if (reply?.stage ? reply.stage !== stage : response?.status === 404)
      return leave(reply?.stage === "playing" ? first : undefined);
    if (!reply?.stage) return;
    endsAt = reply.left === null ? Infinity : Date.now() + reply.left;
    if (live) redraw(live, reply.html);
  }

  function tick() {
    const ms = endsAt - Date.now();
    write(clock, ms > LONGEST_SHOWN_MS ? "" : duration(Math.max(0, Math.ceil(ms / 1000))));
    if (isAsking || isLeaving) return;
    // A whole room reaches this moment together, so it goes on without asking first.
    if (ms <= 0 && first && !part("#line").textContent) return leave(first);
    const isDue = ms <= 0 && !part("#line").textContent;
    if (isDue || (Date.now() >= askAt && !document.hidden)) ask();
  }

  wait();
  tick();
  setInterval(tick, TICK_MS);
  addEventListener("pageshow", ({ persisted }) => persisted && leave());
  addEventListener("online", () => (askAt = 0));
}

const clock = document.getElementById("countdown");
if (clock) follow(clock);
