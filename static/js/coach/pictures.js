// A hint's pictures: the part of the grid that matters, once for each placement.
/** @import { State } from "../grid/board.js" */
/** @import { Puzzle } from "../grid/puzzle.js" */
/** @import { Hint, Picture } from "./explanation.js" */
/** @import { Area } from "../grid/picture.js" */
import { picture as drawPicture } from "../grid/picture.js";
import { gettext } from "../language.js";
import { make } from "../site/parts.js";

/** A larger window is there for one long piece of wall, which the other reasons do not need. */
const LARGEST_SHARED_SIDE = 6;

/** A clue's numbers stay on one line. @param {string} text */
export const unbroken = (text) => text.replace(/([\d?]) (?=[\d?])/g, "$1\u00a0");

/** The colour that a picture gives a cell, and its class. @param {Picture} picture @param {number} cell */
function supposedAt({ black, white, then_black, then_white }, cell) {
  if (black.includes(cell)) return ["black", "tried"];
  if (white.includes(cell)) return ["white", "tried"];
  if (then_black.includes(cell)) return ["black", "tried forced"];
  return then_white.includes(cell) ? ["white", "tried forced"] : [];
}

/** @param {Hint} hint @param {Picture[]} group @param {number} width the grid's @returns {Area} */
function areaOf({ window: [top, left, rows, columns] }, group, width) {
  const whole = { top, left, bottom: top + rows, right: left + columns };
  const cells = group.flatMap((each) =>
    [each.black, each.white, each.then_black, each.then_white, each.fault].flat(),
  );
  if (Math.max(rows, columns) <= LARGEST_SHARED_SIDE || !cells.length) return whole;
  const [ys, xs] = [cells.map((cell) => Math.floor(cell / width)), cells.map((cell) => cell % width)];
  return {
    top: Math.max(top, Math.min(...ys) - 1),
    left: Math.max(left, Math.min(...xs) - 1),
    bottom: Math.min(whole.bottom, Math.max(...ys) + 2),
    right: Math.min(whole.right, Math.max(...xs) + 2),
  };
}

/** @param {Puzzle} puzzle @param {State[]} marks @param {Picture} picture @param {Area} area */
function draw(puzzle, marks, picture, area) {
  /** @param {HTMLElement} square @param {number} cell */
  const paint = (square, cell) => {
    const [state, how = ""] = supposedAt(picture, cell);
    if (state !== marks[cell]) square.className = how;
    square.dataset.state = state ?? marks[cell];
    square.classList.toggle("fault", picture.fault.includes(cell));
  };
  return drawPicture(puzzle, picture.spoken, paint, area);
}

/** One figure for each reason, with the placements that share it; and then a key.
 * @param {Puzzle} puzzle @param {State[]} marks @param {Hint} hint */
export function figures(puzzle, marks, hint) {
  const { pictures } = hint;
  if (!pictures.length) return [];
  const drawn = [...new Set(pictures.map((picture) => picture.text))].map((text) => {
    const group = pictures.filter((picture) => picture.text === text);
    const area = areaOf(hint, group, puzzle.width);
    const figure = make("figure", "", group[0].fails ? "fails" : "fits");
    const row = make("div", "");
    row.append(...group.map((picture) => draw(puzzle, marks, picture, area)));
    figure.append(row, make("figcaption", unbroken(text)));
    return figure;
  });
  const key = pictures.some((picture) => picture.then_black.length + picture.then_white.length)
    ? gettext("Blue cells are tried out. Striped cells follow from them.")
    : gettext("Blue cells are tried out.");
  const legend = make("small", key, "muted");
  legend.setAttribute("aria-hidden", "true");
  return [...drawn, legend];
}
