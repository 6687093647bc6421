/** @import { Card } from "../play/progress.js" */
/** @import { Shelves } from "./cards.js" */
/** `html` comes only from the server, never from storage.
 * @typedef {Shelves & {today: string, next_day_in: number, streak: {length: number, days: string[]},
 *   has_friends: boolean, unconfirmed: boolean, html?: {gap: string | null, friends: string | null}}} Day */
import { format, gettext, ngettext } from "../language.js";
import { fetchGrids } from "../play/progress.js";
import { useSignedOutNotice } from "../play/signed_out.js";
import { part } from "../site/parts.js";
import { share } from "../site/share.js";
import { isSolved, reset, showProgress, timeOf } from "./cards.js";

const SQUARES = [..."🟩🟦🟧🟥🟪"];
const { day: shownDay = "", date } = part(".today-head").dataset;

let shareText = "";
/** By the wall clock, as timers stop while a phone sleeps. Until the server has said, it is asked again. */
let dayEnds = 0;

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
  drawFive(cards, day?.streak.length ?? 0);
  if (!day) return;
  drawStreak(day);
  part("#unconfirmed").hidden = !day.unconfirmed;
  const friends = reset(part("#friends"));
  friends.hidden = day.has_friends && !day.html;
  if (!day.html) return;
  if (day.html.friends) friends.innerHTML = day.html.friends;
  if (day.today > shownDay) location.reload();
  dayEnds = Date.now() + 1000 * day.next_day_in;
  fetchGrids(day);
}

const refresh = showProgress(document.documentElement.dataset.ownDay ?? "", draw);
useSignedOutNotice();
part("#share").addEventListener("click", () => {
  share(shareText, part("#share span"), /** @type {HTMLTextAreaElement} */ (part("#shared")));
});

// An installed app is left open overnight.
const refreshIfOver = () => Date.now() >= dayEnds && !document.hidden && refresh();
document.addEventListener("visibilitychange", refreshIfOver);
setInterval(refreshIfOver, 5000);
