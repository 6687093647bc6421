// A whole solve, to step through.
/** @import { Hint, Picture } from "./explanation.js" */
import { mount } from "../grid/mount.js";
import { format, gettext } from "../language.js";
import { part } from "../site/parts.js";
import { Explanation } from "./explanation.js";
import { startFrom } from "./positions.js";

/** @param {Hint[]} steps @param {(place: number) => void} onShow */
export function useWholeSolve(steps, onShow = () => {}) {
  const grid = mount(part("[role=grid]"), { locked: true, check: false, fade: false });
  const view = new Explanation(part("#hint"), grid);
  const slider = /** @type {HTMLInputElement} */ (part("#step"));

  /** @param {number} wanted @param {Picture} [opened] */
  function show(wanted, opened) {
    const place = Math.max(0, Math.min(steps.length, wanted));
    const [done, step] = [steps.slice(0, place), steps[place]];
    const title = step
      ? format(gettext("Step %(number)s of %(count)s"), { number: place + 1, count: steps.length })
      : gettext("The end");
    onShow(place);
    slider.valueAsNumber = place;
    slider.setAttribute("aria-valuetext", title);
    part("#back").ariaDisabled = String(!place);
    part("#forward").ariaDisabled = String(!step);
    startFrom(grid, { black: done.flatMap(({ black }) => black), white: done.flatMap(({ white }) => white) });
    grid.set({ solved: !step && grid.isSolved });
    if (step) return view.explain(step, [], title, false, opened);
    const text = grid.isSolved ? gettext("The wall is complete.") : gettext("No further step was found.");
    view.show({ title, text }, false);
  }

  slider.addEventListener("input", () => show(slider.valueAsNumber));
  part("#back").addEventListener("click", () => show(slider.valueAsNumber - 1));
  part("#forward").addEventListener("click", () => show(slider.valueAsNumber + 1));
  show(0);
  return { grid, show };
}
