/** @import { State } from "./board.js" */
/** @import { Notes } from "./notes.js" */
/** @import { Extras } from "./overlay.js" */
/** @import { Breach } from "./rules.js" */
import { Overlay } from "./overlay.js";
import { Puzzle } from "./puzzle.js";
import { isSpent, pieces } from "./rules.js";
import { describeCell, describeNotes } from "./speech.js";

/** Cells to outline, cells shown as about to be black or white, faint dots, and cells shown as errors.
 * With `isNumbered`, rows and columns are numbered.
 * @typedef {{look?: number[], black?: number[], white?: number[], dots?: number[], wrong?: number[],
 *   isNumbered?: boolean}} Highlight */
/** @typedef {Extras & {marks: State[], beforeTrials?: State[][], broken?: Breach[], highlight?: Highlight,
 *   fade?: boolean, tint?: boolean, given?: Set<number> | null}} Scene */

const TINTS = [1, 2, 3, 4, 5];

/** The classes that outline a region, for one of its cells.
 * @param {Puzzle} puzzle @param {Set<number>} region @param {number} cell */
export const outlined = (puzzle, region, cell) =>
  `look ${[..."nesw"].filter((_, side) => !region.has(puzzle.sides[cell][side])).join(" ")}`;

/** Reads a puzzle from its markup, and draws on it by patching the cells that differ. */
export class View {
  #states;
  #classes;
  #isNamed;
  /** @type {Notes | undefined} */ #notes;
  /** By cell, its notes in words. @type {string[]} */ #noted = [];
  /** @type {number[]} */ #tints = [];

  /** @param {HTMLElement} element a grid, or a picture of one */
  constructor(element) {
    const rows = [...element.querySelectorAll(":scope > div")].map(
      (row) => /** @type {HTMLElement[]} */ ([...row.children]),
    );
    this.cells = rows.flat();
    this.#states = this.cells.map((cell) => cell.dataset.state);
    this.#classes = this.cells.map((cell) => cell.className);
    this.#isNamed = element.getAttribute("role") !== "img";
    const clues = rows.map((row) => row.map((cell) => cell.textContent.replace(/\s/g, "")));
    this.puzzle = new Puzzle(clues, element.dataset.rules ? JSON.parse(element.dataset.rules) : undefined);
    for (const drawn of element.querySelectorAll(".overlay")) drawn.remove();
    this.overlay = new Overlay(element, this.puzzle);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { marks, notes } = scene;
    const { look = [], isNumbered } = scene.highlight ?? {};
    const [classes, notedBefore] = [this.#classesOf(scene), this.#noted];
    if (notes !== this.#notes) this.#noted = describeNotes(this.puzzle, notes ?? {});
    this.#notes = notes;
    marks.forEach((state, cell) => {
      const isSame = state === this.#states[cell] && classes[cell] === this.#classes[cell];
      if (!isSame || this.#noted[cell] !== notedBefore[cell]) this.#patch(cell, state, classes[cell]);
    });
    this.overlay.draw({ ...scene, numbered: isNumbered ? look : undefined });
  }

  /** @param {Scene} scene */
  #classesOf({
    marks,
    notes = {},
    beforeTrials = [],
    supposed = [],
    broken = [],
    highlight = {},
    fade,
    tint,
    given,
  }) {
    const { puzzle } = this;
    const classes = marks.map(() => "");
    /** @param {Iterable<number>} cells @param {(cell: number) => string | false} name */
    const add = (cells, name) => {
      for (const cell of new Set(cells)) {
        const found = cell >= 0 && name(cell);
        if (found) classes[cell] += ` ${found}`;
      }
    };
    add([...broken.flatMap((breach) => breach.cells), ...(highlight.wrong ?? [])], () => "error");
    if (fade) add(puzzle.clueCells, (cell) => !classes[cell] && isSpent(puzzle, marks, cell) && "met");
    if (beforeTrials.length) {
      marks.forEach((state, cell) => {
        const depth = beforeTrials.findLastIndex((before) => before[cell] !== state) + 1;
        if (depth) classes[cell] += ` trial trial-${depth}`;
      });
    }
    add(supposed, () => "supposed");
    add(highlight.black ?? [], (cell) => marks[cell] === "grey" && "to-black");
    add(highlight.white ?? [], (cell) => marks[cell] === "grey" && "to-white");
    add(highlight.dots ?? [], (cell) => marks[cell] === "grey" && "faint-dot");
    if (given)
      add(marks.keys(), (cell) => !given.has(cell) && ["black", "white"].includes(marks[cell]) && "own");
    const look = new Set(highlight.look);
    add(look, (cell) => outlined(puzzle, look, cell));
    add(Object.keys(notes).map(Number), (cell) => notes[cell]);
    this.#tints = tint ? this.#tinted(marks) : [];
    this.#tints.forEach((piece, cell) => {
      classes[cell] += ` piece-${piece}`;
    });
    return classes;
  }

  /** @param {number} cell @param {State} state @param {string} classes */
  #patch(cell, state, classes) {
    const element = this.cells[cell];
    element.dataset.state = this.#states[cell] = state;
    element.className = this.#classes[cell] = classes;
    const name = describeCell(this.puzzle, cell, state, classes.split(" "));
    if (this.#isNamed) element.setAttribute("aria-label", name + (this.#noted[cell] ?? ""));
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
