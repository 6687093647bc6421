/** @import { Card } from "../play/progress.js" */
/** @import { Shelves } from "./cards.js" */
/** `html` comes only from the server, never from storage.
 * @typedef {Shelves & {today: string, next_day_in: number, streak: {length: number, days: string[]},
 *   training_due?: number, has_friends: boolean, unconfirmed: boolean, html?: {gap: string | null, friends: string | null}}} Day */
import { format, gettext, ngettext } from "../language.js";
import { fetchGrids } from "../play/progress.js";
import { useSignedOutNotice } from "../play/signed_out.js";
import { applyServerDay, secondsLeft } from "../site/day.js";
import { part } from "../site/parts.js";
import { share } from "../site/share.js";
import { isSolved, reset, showProgress, timeOf } from "./cards.js";

const SQUARES = [..."🟩🟦🟧🟥🟪"];
const { date } = part(".today-head").dataset;
const { today: shownDay = "", ownDay = "", copies } = document.documentElement.dataset;
const DAY_MS = 24 * 3600_000;

let shareText = "";
let hasHeard = false;
/** Whether this page has been the right day's, so that a later day's may be on the device. */
let wasCurrent = secondsLeft() > 0;

/** @param {number} days */
const streakOf = (days) => format(ngettext("%(days)s-day streak", "%(days)s-day streak", days), { days });

/** @param {Card} card */
function resultOf(card) {
  const { hints } = card;
  const help = hints && format(ngettext("%(hints)s hint", "%(hints)s hints", hints), { hints });
  return [timeOf(card), help].filter(Boolean).join(" · ");
}

/** @param {Map<string, Card>} cards @param {number} streak */
function drawFive(cards, streak) {
  const lines = [...document.querySelectorAll(".upright > li")].map((item, place) => {
    const [card, name] = [cards.get(item.getAttribute("data-slug") ?? ""), part("h3", item).textContent];
    const isDone = part(".segments").children[place].classList.toggle("solved", !!card && isSolved(card));
    return card && isDone ? `${SQUARES[place]} ${name} ${resultOf(card)}` : `⬜ ${name}`;
  });
  const [solved, total] = [document.querySelectorAll(".segments .solved").length, lines.length];
  const heading = reset(part("#progress"));
  if (solved === total) heading.textContent = gettext("All five solved. See you tomorrow!");
  else if (solved) heading.textContent = format(gettext("%(solved)s of %(total)s solved"), { solved, total });
  part("#share").hidden = !solved;
  part("#share").classList.toggle("primary", solved === total);
  if (streak > 1) lines.push(`🔥 ${streakOf(streak)}`);
  shareText = [`Tapa · ${date}`, ...lines, location.origin + location.pathname].join("\n");
}

/** @param {Day} day */
function drawStreak({ streak, html }) {
  const card = reset(part(".streak"));
  if (streak.length) part("h2", card).textContent = streakOf(streak.length);
  if (html?.gap) part("p", card).innerHTML = html.gap;
  else if (streak.days.includes(shownDay))
    part("p", card).textContent = gettext("Today counts for your streak.");
  for (const day of streak.days) {
    const mark = card.querySelector(`[data-day="${day}"] span`);
    mark?.setAttribute("class", "tick");
    mark?.setAttribute("aria-label", gettext("Solved"));
  }
}

/** @param {Day | undefined} day @param {Map<string, Card>} cards */
function draw(day, cards) {
  // What was stored on an earlier day may tell of a streak that has ended since.
  const isAlive =
    day?.html || day?.streak.days.some((each) => Date.parse(shownDay) - Date.parse(each) <= DAY_MS);
  const length = isAlive ? (day?.streak.length ?? 0) : 0;
  drawFive(cards, length);
  if (!day) return;
  drawStreak({ ...day, streak: { ...day.streak, length } });
  const due = day.training_due ?? 0;
  part("#due").hidden = !due;
  part("#due span").textContent = format(
    ngettext("%(count)s position is due in training.", "%(count)s positions are due in training.", due),
    { count: due },
  );
  part("#unconfirmed").hidden = !day.unconfirmed;
  const friends = reset(part("#friends"));
  friends.hidden = day.has_friends && !day.html;
  if (!day.html) return;
  if (day.html.friends) friends.innerHTML = day.html.friends;
  // A copy may come again, if the server is busy.
  if (applyServerDay(day)) setTimeout(() => location.reload(), copies ? 3000 - performance.now() : 0);
  hasHeard = true;
  wasCurrent = secondsLeft() > 0;
  fetchGrids(day);
}

const refresh = showProgress(ownDay, draw);
useSignedOutNotice();
part("#share").addEventListener("click", () => {
  share(shareText, part("#share span"), /** @type {HTMLTextAreaElement} */ (part("#shared")));
});

/** An installed app is left open overnight, or carried into another time zone. @param {Event} [event] */
function follow(event) {
  const isOver = secondsLeft() <= 0;
  if (document.hidden || !(isOver || event || !hasHeard || !part("#offline").hidden)) return;
  if (isOver && wasCurrent && navigator.serviceWorker?.controller) {
    wasCurrent = false;
    location.reload();
  } else refresh();
}
document.addEventListener("visibilitychange", follow);
setInterval(follow, 5000);
