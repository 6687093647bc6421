// The marks on the tabs of a day's five, and the way back to yesterday's puzzle.
/** @import { Config } from "./finish.js" */
/** @import { Progress } from "./progress.js" */
import { gettext } from "../language.js";
import { fetchGrids, fetchProgress, latestCards, serverCards, store, stored } from "./progress.js";

const root = document.documentElement;
const { ownDay = "" } = root.dataset;

/** A solved tab stays so, also during a replay. @param {string} slug @param {boolean} isSolved */
export function markLevel(slug, isSolved) {
  const tab = /** @type {HTMLElement | null} */ (
    document.querySelector(`.levels [data-slug="${CSS.escape(slug)}"]:not([data-status=solved])`)
  );
  const status = isSolved ? "solved" : "begun";
  if (!tab || tab.dataset.status === status) return;
  tab.dataset.status = status;
  if (isSolved && tab.hasAttribute("aria-current"))
    tab.closest(".play")?.setAttribute("data-solved-before", "");
  tab.title = isSolved ? gettext("solved") : gettext("begun");
}

/** Returns whether the browser knows how far the player is with this puzzle.
 * @param {Config} config @param {Progress} [fresh] from the reply to opening */
export function drawProgress(config, fresh, mayMoveGrid = true) {
  if (fresh) store("tabs", fresh);
  const cards = latestCards(stored(ownDay), fresh ?? stored("tabs"));
  for (const [slug, { status }] of cards) if (status !== "unplayed") markLevel(slug, status !== "begun");

  const notice = document.getElementById("unfinished");
  // An address without a date showed that other puzzle until midnight.
  if (notice && mayMoveGrid && location.pathname !== config.url) {
    const status = (slug = "") => cards.get(slug)?.status ?? "unplayed";
    notice.hidden = status(notice.dataset.slug) !== "begun" || status(config.slug) !== "unplayed";
  }
  return cards.has(config.slug);
}

/** @param {string} slug */
export const statusOnServer = (slug) => serverCards(stored(ownDay), stored("tabs")).get(slug)?.status;

/** Where pages open offline, the other tabs then do so as they are marked.
 * @param {Progress} progress @param {string} own this page's slug */
export function fetchAhead(progress, own) {
  if (navigator.serviceWorker?.controller) fetchGrids(progress, own);
}

/** Likewise, once a day and when the streak has grown: Today then has it even if it was not visited.
 * @param {string} today @param {string | null} solved the date of a puzzle that is solved */
export async function fetchDayAhead(today, solved) {
  const known = stored(ownDay);
  const isKnown = known?.today === today && (solved !== today || known.streak.days.includes(today));
  const day = navigator.serviceWorker?.controller && !isKnown && (await fetchProgress(ownDay));
  if (day) await fetchGrids(day);
}

/** The first after this one, or else before it. @returns {HTMLAnchorElement | null} */
export function nextUnsolvedLevel() {
  const unsolved = "[data-slug]:not([data-status=solved], [aria-current])";
  return (
    document.querySelector(`.levels [aria-current] ~ ${unsolved}`) ??
    document.querySelector(`.levels ${unsolved}`)
  );
}
