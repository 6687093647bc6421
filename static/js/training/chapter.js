// Draws the cases of each example in a chapter.
/** @import { Hint } from "../coach/explanation.js" */
import { figures } from "../coach/pictures.js";
import { marksFrom } from "../grid/board.js";
import { View } from "../grid/view.js";
import { part } from "../site/parts.js";

/** @type {{marks: string, pictures: Hint["pictures"]}[]} */
const examples = JSON.parse(part("#examples").textContent);
for (const [place, card] of document.querySelectorAll(".example").entries()) {
  const { puzzle } = new View(part(".grid", card));
  const { marks, pictures } = examples[place];
  part(".placements", card).replaceChildren(...figures(puzzle, marksFrom(puzzle, marks), pictures));
}
