/** @import { Board, Changes } from "./board.js" */
import { cellsOf, marksAfter } from "./board.js";
import { isSpent } from "./rules.js";

/** Dots the rest of a clue's ring once it is met. A cell on its way to white passes through black and may meet a
 * clue by chance, so its own dots go again when their clue is no longer met. */
export class RingDots {
  /** @type {Set<number>} */ #placed = new Set();

  /** A player's changes, with the dots that come and go by them. @param {Board} board @param {Changes} changes */
  add({ puzzle, marks: before }, changes) {
    const marks = marksAfter(before, changes);
    const near = (/** @type {number[]} */ cells) => [...new Set(cells.flatMap((cell) => puzzle.rings[cell]))];
    const met = (/** @type {number[]} */ cells) =>
      near(cells).filter((cell) => marks[cell] === "clue" && isSpent(puzzle, marks, cell));
    for (const cell of cellsOf(changes)) this.#placed.delete(cell);

    const unblacked = cellsOf(changes).filter((cell) => before[cell] === "black" && marks[cell] !== "black");
    const wereMet = near(unblacked).filter((cell) => marks[cell] === "clue");
    const stale = near(wereMet).filter(
      (cell) => this.#placed.has(cell) && marks[cell] === "white" && !met([cell]).length,
    );
    const fresh = near(met((changes.black ?? []).filter((cell) => before[cell] !== "clue"))).filter(
      (cell) => marks[cell] === "grey",
    );
    for (const cell of fresh) this.#placed.add(cell);
    return {
      ...changes,
      white: [...(changes.white ?? []), ...fresh],
      grey: [...(changes.grey ?? []), ...stale],
    };
  }
}
