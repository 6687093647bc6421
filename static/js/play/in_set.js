// What a pack or a round adds to the play page: the way among its puzzles, and a round's countdown.
/** @import { Post } from "./api.js" */
/** @import { Config } from "./finish.js" */
/** @import { Saver } from "./saver.js" */
import { gettext } from "../language.js";
import { part, write } from "../site/parts.js";
import { markLevel, nextUnsolvedLevel } from "./levels.js";
import { duration } from "./timer.js";

const TICK_MS = 250;
const LAST_MINUTE_MS = 60_000;
const SLOW_PAGE_MS = 300;
const CROWD_MS = 2000;

/** A round's page that came slowly is one of a crowd. It waits a little, so that the others get their grids first.
 * @param {Post} post @returns {Post} */
export function afterTheCrowd(post) {
  const [visit] = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("navigation"));
  if (!(visit?.responseEnd > SLOW_PAGE_MS)) return post;
  const waited = new Promise((resolve) => setTimeout(resolve, CROWD_MS));
  return (...request) => waited.then(() => post(...request));
}

export class InSet {
  /** The grid is locked. A page that opens once the round is over can be played on. */
  isTimeUp = false;
  #hasRun = false;
  #wasHeld = false;

  /** @param {NonNullable<Config["set"]>} set @param {Saver} saver @param {() => void} redraw */
  constructor(set, saver, redraw) {
    this.set = set;
    this.saver = saver;
    part(".levels [aria-current]").scrollIntoView({ block: "nearest", inline: "center" });
    if (!set.round) return;
    // The other pages of a round have no copies, so leaving this one would leave the player with no grid.
    document.addEventListener("click", (event) => {
      const isLeaving =
        event.target instanceof Element && event.target.closest("[data-in-set], [data-part=next]");
      if (!isLeaving || saver.trouble?.code !== "offline") return;
      event.preventDefault();
      saver.sync();
      this.#wasHeld = true;
      redraw();
    });
    setInterval(() => {
      if (!this.#countDown()) return;
      redraw();
      saver.sync();
    }, TICK_MS);
  }

  get warning() {
    this.#wasHeld &&= this.saver.trouble?.code === "offline";
    if (this.#wasHeld) return gettext("The other pages open when the connection is back.");
    return this.saver.state?.round?.is_late ? gettext("This finish arrived after your time was up.") : "";
  }

  draw() {
    for (const [slug, isSolved] of Object.entries(this.saver.state?.set ?? {})) markLevel(slug, isSolved);
    const [link, next] = [document.querySelector("[data-part=next]"), !this.isTimeUp && nextUnsolvedLevel()];
    if (link) {
      link.setAttribute("href", next ? next.href : this.set.url);
      write(link, `${next ? next.getAttribute("aria-label") : this.set.label} →`);
    }
    document
      .getElementById("time-up")
      ?.toggleAttribute("hidden", !this.isTimeUp || this.saver.attempt.isSolved);
  }

  /** Returns whether the time has just run out, or come back. */
  #countDown() {
    const { round, came = 0 } = this.saver.state ?? {};
    if (!round) return false;
    const left = Math.max(0, Math.min(round.left, round.left - (Date.now() - came)));
    // What the browser remembers may be from before the end.
    this.#hasRun ||= left > 0 && this.saver.attempt.isOpen;
    const isTimed = this.#hasRun || left > 0 || !round.is_over;
    write(part("#left"), isTimed ? duration(Math.ceil(left / 1000)) : "");
    part("#left").classList.toggle("urgent", left < LAST_MINUTE_MS);
    const was = this.isTimeUp;
    this.isTimeUp = isTimed && !left;
    return was !== this.isTimeUp;
  }
}
