// A hint's pictures: the part of the grid that matters, once for each case.
/** @import { State } from "../grid/board.js" */
/** @import { Puzzle } from "../grid/puzzle.js" */
/** @import { Picture } from "./explanation.js" */
import { picture as drawPicture } from "../grid/picture.js";
import { outlined } from "../grid/view.js";
import { gettext, joinSentences } from "../language.js";
import { make } from "../site/parts.js";

/** A clue's numbers stay on one line. @param {string} text */
export const unbroken = (text) => text.replace(/([\d?]) (?=[\d?])/g, "$1\u00a0");

/** The colour that a picture gives a cell, and its class. @param {Picture} picture @param {number} cell */
function supposedAt({ black, white, then_black, then_white }, cell) {
  if (black.includes(cell)) return ["black", "tried"];
  if (white.includes(cell)) return ["white", "tried"];
  if (then_black.includes(cell)) return ["black", "tried forced"];
  return then_white.includes(cell) ? ["white", "tried forced"] : [];
}

/** @param {Puzzle} puzzle @param {State[]} marks @param {Picture} picture */
function draw(puzzle, marks, picture) {
  const [top, left, rows, columns] = picture.window;
  const moves = picture.chain.map(({ black, white }) => [...black, ...white]).filter((cells) => cells.length);
  const look = new Set(picture.look);
  /** @param {HTMLElement} square @param {number} cell */
  const paint = (square, cell) => {
    const [state, how = ""] = supposedAt(picture, cell);
    const move = moves.findIndex((cells) => cells.includes(cell));
    square.className = `${how} ${look.has(cell) ? outlined(puzzle, look, cell) : ""}`;
    square.dataset.state = state ?? marks[cell];
    // The style sheet writes it as a letter, since a number would look like a clue.
    if (move >= 0 && moves.length > 1) square.style.counterReset = `move ${move + 1}`;
    square.classList.toggle("lettered", move >= 0 && moves.length > 1);
    square.classList.toggle("fault", picture.fault.includes(cell));
  };
  return drawPicture(puzzle, picture.spoken, paint, { top, left, bottom: top + rows, right: left + columns });
}

/** One figure for each reason, with the cases that share it; and then a key.
 * @param {Puzzle} puzzle @param {State[]} marks @param {Picture[]} pictures
 * @param {(picture: Picture) => void} [open] makes each a button */
export function figures(puzzle, marks, pictures, open) {
  if (!pictures.length) return [];
  /** @param {Picture} picture */
  const shown = (picture) => {
    if (!open) return draw(puzzle, marks, picture);
    const button = make("button", "", "case");
    button.append(draw(puzzle, marks, picture));
    button.addEventListener("click", () => open(picture));
    return button;
  };
  const drawn = [...new Set(pictures.map((picture) => picture.text))].map((text) => {
    const group = pictures.filter((picture) => picture.text === text);
    const figure = make("figure", "", group[0].fails ? "fails" : "fits");
    const row = make("div", "");
    row.append(...group.map(shown));
    figure.append(row, make("figcaption", unbroken(text)));
    return figure;
  });
  const key = pictures.some((picture) => picture.then_black.length + picture.then_white.length)
    ? gettext("Blue cells are tried out. Striped cells follow from them.")
    : gettext("Blue cells are tried out.");
  const offer = open && gettext("Choose a picture to follow it on the grid.");
  return [...drawn, make("small", joinSentences(key, offer), "muted")];
}
