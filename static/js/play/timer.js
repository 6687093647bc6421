/** @import { Saver } from "./saver.js" */
import { secondsLeft } from "../site/day.js";
import { part, write } from "../site/parts.js";

const TICK_MS = 250;

/** m:ss, or h:mm:ss. @param {number} seconds */
export function duration(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (/** @type {number} */ count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(rest)}`;
}

/** Draws the timer and the countdown, and tells the saver when the grid is showing. */
export class Timer {
  #countdown = document.getElementById("countdown");

  /** @param {Saver} saver */
  constructor(saver) {
    this.saver = saver;
  }

  start() {
    const { saver } = this;
    let isLeaving = false;
    // A page that loads in the background opens its attempt when it is first looked at.
    const attend = () => saver.setVisible(!document.hidden && !isLeaving);
    document.addEventListener("visibilitychange", attend);
    for (const type of ["pagehide", "pageshow"]) {
      addEventListener(type, () => {
        isLeaving = type === "pagehide";
        attend();
      });
    }
    for (const type of ["online", "focus"]) {
      addEventListener(type, () => (saver.attempt.isOpen || !document.hidden) && saver.sync());
    }
    addEventListener("storage", () => saver.followOtherWindows());
    setInterval(() => {
      saver.tick();
      this.draw();
    }, TICK_MS);
    attend();
  }

  draw() {
    const { state, clock } = this.saver.attempt;
    const seconds = state?.result ? state.result.seconds : Math.floor(clock.ms / 1000);
    const timer = part("#timer");
    write(timer, seconds === null ? "" : duration(seconds));
    if (timer.dataset.seconds !== String(seconds ?? 0)) timer.dataset.seconds = String(seconds ?? 0);
    if (!this.#countdown) return;
    const left = secondsLeft();
    write(this.#countdown, duration(Math.max(left, 0)));
    part("#tomorrow").toggleAttribute("hidden", left <= 0);
    part("#new-day").toggleAttribute("hidden", left > 0);
  }
}
