// Positions that lessons, training and reviews set up on a grid, and say aloud.
/** @import { GridWidget } from "../grid/mount.js" */
/** @typedef {{black: number[], white: number[]}} Marks */
import { format, gettext, joinSentences } from "../language.js";

/** Starts a grid from these marks. No stroke makes them, so undo stops short of them.
 * @param {GridWidget} grid @param {Marks} marks */
export function startFrom(grid, { black, white }) {
  grid.load([]);
  for (const cell of black) grid.board.marks[cell] = "black";
  for (const cell of white) grid.board.marks[cell] = "white";
  grid.draw();
}

/** For a screen reader: the places of cells that words call "this" or "outlined", or show in a colour.
 * @param {GridWidget} grid @param {Partial<Marks> & {about?: number[]}} cells */
export function places({ puzzle }, { about = [], black = [], white = [] }) {
  /** @type {[string, number[]][]} */
  const lists = [
    [gettext("Look at: %(places)s."), about],
    [gettext("Black: %(places)s."), black],
    [gettext("White: %(places)s."), white],
  ];
  const sentences = lists
    .filter(([, cells]) => cells.length)
    .map(([sentence, cells]) =>
      format(sentence, { places: cells.map((cell) => puzzle.place(cell)).join("; ") }),
    );
  return joinSentences(...sentences);
}
