// A sprint's clock, and the words before and after one.
/** @import { Sprint } from "./server.js" */
import { format, gettext, joinSentences, ngettext } from "../language.js";
import { duration } from "../play/timer.js";
import { write } from "../site/parts.js";

/** @param {number} count */
export const solvedText = (count) =>
  format(ngettext("%(count)s solved", "%(count)s solved", count), { count });

export class Countdown {
  #ticking = 0;

  /** @param {HTMLElement} element @param {() => void} onEnd */
  constructor(element, onEnd) {
    this.element = element;
    this.onEnd = onEnd;
  }

  /** @param {number} ms 0 hides it */
  set(ms) {
    clearInterval(this.#ticking);
    this.element.hidden = !ms;
    if (!ms) return;
    // Not performance.now(), which may stand still while a phone sleeps.
    const end = Date.now() + ms;
    const tick = () => {
      const left = Math.max(0, end - Date.now());
      write(this.element, duration(Math.ceil(left / 1000)));
      if (left) return;
      clearInterval(this.#ticking);
      this.onEnd();
    };
    this.#ticking = setInterval(tick, 200);
    tick();
  }
}

/** @param {Sprint | null | undefined} sprint the last @param {boolean} hasJustEnded */
export function betweenSprints(sprint, hasJustEnded) {
  const best = sprint ? Math.max(sprint.solved, sprint.best_before) : 0;
  const record = best > 0 && format(gettext("Your best is %(count)s."), { count: best });
  if (sprint && hasJustEnded) {
    const isRecord = sprint.solved > sprint.best_before;
    return {
      title: format(gettext("Time is up: %(solved)s"), { solved: solvedText(sprint.solved) }),
      text: joinSentences(
        isRecord ? gettext("That is a new best!") : record,
        gettext("Any that you missed come back tomorrow."),
      ),
    };
  }
  const rules = gettext(
    "Solve as many positions as you can. They get harder as you go. A wrong mark or a pass costs ten seconds.",
  );
  return { title: gettext("Three minutes"), text: joinSentences(rules, record) };
}
