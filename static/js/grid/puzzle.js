import { format, gettext } from "../language.js";

/**
 * A variation, as the server's `Rules.as_json` writes it.
 * @typedef {"black" | "white"} Colour
 * @typedef {{rule: string, colour: Colour, width: number, height: number}} Shape
 * @typedef {{code: string, counts: Colour, errors: number[], shapes: Shape[], joined: Colour[]}} Rules
 */

/** For a grid that names no rules. @type {Rules} */
const CLASSIC = {
  code: "classic",
  counts: "black",
  errors: [0],
  shapes: [{ rule: "square", colour: "black", width: 2, height: 2 }],
  joined: ["black"],
};

/** Clockwise from the top left, as [down, right]. */
// biome-ignore format: one ring, one line
const RING = [[-1, -1], [-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1], [0, -1]];

/** A puzzle's clues and where they stand. A cell is its place in row order, from 0. */
export class Puzzle {
  /** @param {string[][]} rows each cell's clue, or "" @param {Rules} [rules] */
  constructor(rows, rules = CLASSIC) {
    this.rules = rules;
    this.width = rows[0].length;
    this.height = rows.length;
    this.clues = rows.flat();
    this.clueCells = [...this.clues.keys()].filter((cell) => this.clues[cell]);
    /** The eight cells around each; -1 where the ring leaves the grid. */
    this.rings = this.clues.map((_, cell) => RING.map(([down, right]) => this.step(cell, down, right)));
    /** The cells above, right of, below and left of each, likewise. */
    this.sides = this.rings.map((ring) => [ring[1], ring[3], ring[5], ring[7]]);
  }

  /** @param {number} cell @param {number} down @param {number} right */
  step(cell, down, right) {
    const y = Math.floor(cell / this.width) + down;
    const x = (cell % this.width) + right;
    return y >= 0 && y < this.height && x >= 0 && x < this.width ? y * this.width + x : -1;
  }

  /** @param {number} cell */
  rowAndColumn(cell) {
    return { row: Math.floor(cell / this.width) + 1, column: (cell % this.width) + 1 };
  }

  /** @param {number} cell */
  place(cell) {
    return format(gettext("row %(row)s, column %(column)s"), this.rowAndColumn(cell));
  }

  /** @param {number} cell */
  spell(cell) {
    return [...this.clues[cell]].join(" ");
  }
}
