// The walkthrough: each moment's pictures, and the whole solve to step through.
/** @import { State } from "../grid/board.js" */
/** @import { Hint, Picture } from "./explanation.js" */
import { marksFrom } from "../grid/board.js";
import { mount } from "../grid/mount.js";
import { View } from "../grid/view.js";
import { format, gettext } from "../language.js";
import { part } from "../site/parts.js";
import { Explanation } from "./explanation.js";
import { figures, unbroken } from "./pictures.js";
import { startFrom } from "./positions.js";

/** `own` has the player's grid at each moment. @type {{steps: Hint[], own: string[]}} */
const { steps, own } = JSON.parse(part("#walkthrough-data").textContent);
const grid = mount(part("[role=grid]"), { locked: true, check: false, fade: false });
const view = new Explanation(part("#hint"), grid);
const slider = /** @type {HTMLInputElement} */ (part("#step"));

/** @param {HTMLElement} card @param {string} ownMarks */
function drawMoment(card, ownMarks) {
  const place = Number(card.dataset.step);
  const { look, cells, black, white, chain } = steps[place];
  const picture = new View(part(".grid", card));
  const marks = picture.cells.map((cell) => /** @type {State} */ (cell.dataset.state));
  const theirs = marksFrom(grid.puzzle, ownMarks);
  const highlight = { look: [...look, ...cells], black, white, isNumbered: true };
  const draw = () =>
    picture.draw({ marks: card.querySelector("[value=own]:checked") ? theirs : marks, highlight });
  draw();
  card.addEventListener("change", draw);
  for (const text of card.querySelectorAll("header p, .why")) text.textContent = unbroken(text.textContent);
  /** @param {Picture} opened */
  const open = (opened) => {
    show(place, opened);
    part(".whole-solve").scrollIntoView();
  };
  part(".placements", card).replaceChildren(...figures(grid.puzzle, marks, steps[place].pictures, open));
  part("a.button", card).addEventListener("click", () => {
    show(place);
    if (chain.length) part("#hint-actions button").click();
  });
}

/** @param {number} wanted @param {Picture} [opened] */
function show(wanted, opened) {
  const place = Math.max(0, Math.min(steps.length, wanted));
  const [done, step] = [steps.slice(0, place), steps[place]];
  const title = step
    ? format(gettext("Step %(number)s of %(count)s"), { number: place + 1, count: steps.length })
    : gettext("The end");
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

for (const [place, card] of document.querySelectorAll(".moment").entries())
  drawMoment(/** @type {HTMLElement} */ (card), own[place] ?? "");
slider.addEventListener("input", () => show(slider.valueAsNumber));
part("#back").addEventListener("click", () => show(slider.valueAsNumber - 1));
part("#forward").addEventListener("click", () => show(slider.valueAsNumber + 1));
show(0);
