/** @import { Changes, Kind, Stroke } from "./board.js" */
/** @import { Breach } from "./rules.js" */
/** @import { Highlight } from "./view.js" */
import { joinSentences } from "../language.js";
import { Board, MARKS } from "./board.js";
import { listenToKeys } from "./keys.js";
import { listenToPointer } from "./pointer.js";
import { breaches, isSolved } from "./rules.js";
import { announcer, describeStroke } from "./speech.js";
import { View } from "./view.js";

const DEFAULTS = {
  /** What a click does. */
  mode: /** @type {"cycle" | "black" | "white"} */ ("cycle"),
  /** Show broken rules. */
  check: true,
  /** Fade clues that are met. */
  fade: true,
  /** Tint the separate pieces of wall. */
  tint: false,
  /** Take no moves from the player. */
  locked: false,
  /** Draw it as finished. */
  solved: false,
  highlight: /** @type {Highlight} */ ({}),
};

/** A board, its drawing and its input. It knows no server. */
export class GridWidget {
  options = { ...DEFAULTS };
  /** The cell that has, or last had, the focus. */
  cursor = 0;
  /** A drag in progress: drawn, but not yet on the board. @type {Changes} */
  draft = {};
  /** The broken rules on show. @type {Breach[]} */
  broken = [];
  /** Called after each move by the player. @type {(stroke: Stroke) => void} */
  onStroke = () => {};
  #view;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.#view = new View(element);
    this.cells = this.#view.cells;
    this.puzzle = this.#view.puzzle;
    this.board = new Board(this.puzzle);
    this.announce = announcer(element.parentElement ?? element);
  }

  get isSolved() {
    return isSolved(this.puzzle, this.board.marks);
  }

  /** @param {Partial<typeof DEFAULTS>} options */
  set(options) {
    Object.assign(this.options, options);
    this.element.setAttribute("aria-readonly", String(this.options.locked));
    this.element.classList.toggle("solved", this.options.solved);
    this.draw();
  }

  /** Shows the position after these strokes, with their undo history. @param {Stroke[]} log */
  load(log) {
    this.board = new Board(this.puzzle, log);
    this.draw();
  }

  /** Makes a move for the player, as Board.plan describes it, and says whether it did anything.
   * @param {Kind} kind @param {Changes} [changes] @param {number} [length] */
  play(kind, changes, length) {
    const stroke = this.options.locked ? null : this.board.plan(kind, changes, length);
    if (!stroke) return false;
    const known = this.broken.map((breach) => breach.message);
    this.board.apply(stroke);
    this.draw();
    const fresh = this.broken.map((breach) => breach.message).filter((message) => !known.includes(message));
    this.announce(joinSentences(describeStroke(this.board, stroke), ...fresh.slice(0, 3)));
    this.onStroke(stroke);
    return true;
  }

  draw() {
    const marks = [...this.board.marks];
    const drafted = MARKS.filter((mark) => this.draft[mark]);
    for (const mark of drafted) for (const cell of this.draft[mark] ?? []) marks[cell] = mark;
    if (!drafted.length) this.broken = this.options.check ? breaches(this.puzzle, marks) : [];
    const beforeTrial = this.options.solved ? undefined : this.board.trial?.marks;
    this.#view.draw({ ...this.options, marks, beforeTrial, broken: this.broken });
  }
}

/** Makes the markup of a {% grid %} playable. The page needs css/grid/grid.css and css/grid/marks.css.
 * @param {HTMLElement} element the one with role="grid"
 * @param {Partial<typeof DEFAULTS>} options
 * @param {HTMLElement} undoScope where the keys for undo and redo are heard */
export function mount(element, options = {}, undoScope = element) {
  const grid = new GridWidget(element);
  listenToPointer(grid);
  listenToKeys(grid, undoScope);
  grid.set(options);
  return grid;
}
