// When the day that this page was made for is over.
import { awaitNewDay } from "../offline/keeping.js";

const { today = "", dayEnds = `${today}T24:00`, skew = 0 } = document.documentElement.dataset;

/** By the device's date, as timers stop while a phone sleeps. */
let endsAt = Date.parse(dayEnds) - Number(skew);

export const secondsLeft = () => Math.ceil((endsAt - Date.now()) / 1000);

/** Returns whether the server has another day than this page.
 * @param {{today: string, next_day_in: number}} said @param {number} at when it was said */
export function applyServerDay(said, at = Date.now()) {
  const isOver = said.today !== today;
  endsAt = isOver ? 0 : at + 1000 * said.next_day_in;
  if (isOver) awaitNewDay();
  return isOver;
}
