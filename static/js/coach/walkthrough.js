// The walkthrough: each moment's pictures, and the whole solve to step through.
/** @import { State } from "../grid/board.js" */
/** @import { Hint, Picture } from "./explanation.js" */
import { marksFrom } from "../grid/board.js";
import { View } from "../grid/view.js";
import { part } from "../site/parts.js";
import { figures, unbroken } from "./pictures.js";
import { useWholeSolve } from "./whole_solve.js";

/** `own` has the player's grid at each moment. @type {{steps: Hint[], own: string[]}} */
const { steps, own } = JSON.parse(part("#walkthrough-data").textContent);
const { grid, show } = useWholeSolve(steps);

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

for (const [place, card] of document.querySelectorAll(".moment").entries())
  drawMoment(/** @type {HTMLElement} */ (card), own[place] ?? "");
