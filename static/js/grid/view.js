/** @import { State } from "./board.js" */
/** @import { Breach } from "./rules.js" */
import { Puzzle } from "./puzzle.js";
import { isSpent, pieces } from "./rules.js";

/** Cells to outline, cells shown as about to be black or white, and cells shown as errors.
 * @typedef {{look?: number[], black?: number[], white?: number[], wrong?: number[]}} Highlight */
/** @typedef {{marks: State[], beforeTrial?: State[], broken: Breach[], highlight: Highlight,
 *   fade: boolean, tint: boolean}} Scene */

const TINTS = [1, 2, 3, 4, 5];

/** Reads a puzzle from its markup, and draws on it by patching the cells that differ. */
export class View {
  /** @type {string[]} */ #drawn = [];
  /** @type {number[]} */ #tints = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    const rows = [...element.children].map((row) => /** @type {HTMLElement[]} */ ([...row.children]));
    this.cells = rows.flat();
    this.puzzle = new Puzzle(rows.map((row) => row.map((cell) => cell.textContent.replace(/\s/g, ""))));
  }

  /** @param {Scene} scene */
  draw({ marks, beforeTrial = marks, broken, highlight, fade, tint }) {
    const { puzzle } = this;
    const errors = new Set([...broken.flatMap((breach) => breach.cells), ...(highlight.wrong ?? [])]);
    const [look, black, white] = [highlight.look, highlight.black, highlight.white].map(
      (cells) => new Set(cells),
    );
    this.#tints = tint ? this.#tinted(marks) : [];

    marks.forEach((state, cell) => {
      const notes = [];
      if (errors.has(cell)) notes.push("error");
      else if (fade && state === "clue" && isSpent(puzzle, marks, cell)) notes.push("met");
      if (state !== beforeTrial[cell]) notes.push("trial");
      const classes = [...notes];
      if (look.has(cell)) {
        notes.push("highlighted");
        classes.push("look", ...[..."nesw"].filter((_, side) => !look.has(puzzle.sides[cell][side])));
      }
      for (const [name, proposed] of /** @type {const} */ ([
        ["black", black],
        ["white", white],
      ])) {
        if (state !== "grey" || !proposed.has(cell)) continue;
        notes.push(`shown as ${name}`);
        classes.push(`to-${name}`);
      }
      if (this.#tints[cell]) classes.push(`piece-${this.#tints[cell]}`);

      const drawing = `${state} ${classes}`;
      if (drawing === (this.#drawn[cell] ?? `${this.cells[cell].dataset.state} `)) return;
      this.#drawn[cell] = drawing;
      const name = state === "clue" ? `clue ${puzzle.spell(cell)}` : state;
      const element = this.cells[cell];
      element.dataset.state = state;
      element.className = classes.join(" ");
      element.setAttribute("aria-label", [name, ...notes, puzzle.place(cell)].join(", "));
    });
  }

  /** The largest piece stays black. Each other keeps its tint, or takes the least used.
   * @param {State[]} marks */
  #tinted(marks) {
    /** @type {number[]} */
    const tints = [];
    const uses = [0, ...TINTS.map(() => 0)];
    const others = pieces(this.puzzle, marks).slice(1);
    const kept = others.map((piece) => piece.map((cell) => this.#tints[cell]).find(Boolean));
    for (const tint of kept) if (tint) uses[tint]++;
    others.forEach((piece, place) => {
      const tint = kept[place] ?? TINTS.reduce((best, next) => (uses[next] < uses[best] ? next : best));
      if (!kept[place]) uses[tint]++;
      for (const cell of piece) tints[cell] = tint;
    });
    return tints;
  }
}
