/** @import { Changes, Kind, Stroke } from "./board.js" */
/** @import { MICE } from "./gestures.js" */
/** @import { Breach } from "./rules.js" */
/** @import { Highlight } from "./view.js" */
import { gettext, joinSentences } from "../language.js";
import { Board, cellsOf, MARKS, marksAfter } from "./board.js";
import { RingDots } from "./dots.js";
import { listenToKeys } from "./keys.js";
import { useNoteTools } from "./note_tools.js";
import { withChanges } from "./notes.js";
import { listenToPointer } from "./pointer.js";
import { breaches, isSolved } from "./rules.js";
import { announcer, describeStroke } from "./speech.js";
import { View } from "./view.js";

const DEFAULTS = {
  /** What a click does. */
  mode: /** @type {"cycle" | "black" | "white"} */ ("cycle"),
  mouse: /** @type {keyof typeof MICE} */ ("cycle"),
  /** The note that a click writes instead of a mark, if any. */
  note: "",
  /** Dot the rest of a met clue's ring. */
  dots: false,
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
  /** Cells that the player cannot change. Their own marks then stand out. */
  given: /** @type {Set<number> | null} */ (null),
};

/** A board, its drawing and its input. It knows no server. */
export class GridWidget {
  options = { ...DEFAULTS };
  /** The cell that has, or last had, the focus. */
  cursor = 0;
  /** The first of two cells to link, or -1. */
  anchor = -1;
  /** A drag in progress: drawn, but not yet on the board. @type {Changes} */
  draft = {};
  /** The broken rules on show. @type {Breach[]} */
  broken = [];
  /** Called after each move by the player. @type {(stroke: Stroke) => void} */
  onStroke = () => {};
  /** Called when the player switches to another note, or back to marks. */
  onTool = () => {};
  /** For the listeners outside its own elements. */
  #mounted = new AbortController();
  signal = this.#mounted.signal;
  #view;
  #dots = new RingDots();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.#view = new View(element);
    this.cells = this.#view.cells;
    this.puzzle = this.#view.puzzle;
    this.board = new Board(this.puzzle);
    this.announce = announcer(element.parentElement ?? element);
  }

  /** For a page that goes on to another grid. */
  unmount() {
    this.#mounted.abort();
  }

  get isSolved() {
    return isSolved(this.puzzle, this.board.marks);
  }

  /** @param {Partial<typeof DEFAULTS>} options */
  set(options) {
    Object.assign(this.options, options);
    this.element.setAttribute("aria-readonly", String(this.options.locked));
    this.element.classList.toggle("noting", !!this.options.note);
    this.element.classList.toggle("solved", this.options.solved);
    this.draw();
  }

  /** Shows the position after these strokes, with their undo history. @param {Stroke[]} log */
  load(log) {
    this.board = new Board(this.puzzle, log);
    this.anchor = -1;
    this.draw();
  }

  /** Makes a move for the player, as Board.plan describes it, and says whether it did anything.
   * @param {Kind} kind @param {Changes} [changes] @param {number} [length] */
  play(kind, changes, length) {
    const stroke = this.options.locked ? null : this.board.plan(kind, changes, length);
    if (!stroke) return false;
    const known = this.broken.map((breach) => breach.message);
    this.board.apply(stroke);
    this.anchor = -1;
    this.draw();
    const fresh = this.broken.map((breach) => breach.message).filter((message) => !known.includes(message));
    this.announce(joinSentences(describeStroke(this.board, stroke), ...fresh.slice(0, 3)));
    this.onStroke(stroke);
    return true;
  }

  /** Outlines a clue's ring. @param {EventTarget | null} target its cell; anything else takes the outline away */
  showRing(target) {
    const cell = this.cells.indexOf(/** @type {HTMLElement} */ (target));
    this.#view.overlay.drawRing(this.puzzle.clues[cell] ? cell : -1);
  }

  /** A mark by the player's own hand. @param {Changes} changes */
  mark(changes) {
    this.play(
      "mark",
      this.#free(this.options.dots && !this.options.locked ? this.#dots.add(this.board, changes) : changes),
    );
  }

  /** @param {Changes} changes @returns {Changes} */
  #free(changes) {
    const { given } = this.options;
    if (!given) return changes;
    return Object.fromEntries(MARKS.map((mark) => [mark, changes[mark]?.filter((cell) => !given.has(cell))]));
  }

  /** @param {number} cell */
  setAnchor(cell) {
    this.anchor = cell;
    this.draw();
    if (cell >= 0) this.announce(gettext("Now choose a cell that touches it."));
  }

  draw() {
    const { board, draft, options } = this;
    const marks = marksAfter(board.marks, this.#free(draft));
    if (!cellsOf(draft).length && !draft.notes)
      this.broken = options.check ? breaches(this.puzzle, marks) : [];
    const notes = draft.notes ? withChanges(board.notes, draft.notes) : board.notes;
    const beforeTrials = board.trials.map((trial) => trial.marks);
    const extras = options.solved
      ? {}
      : { notes, beforeTrials, supposed: board.supposed, anchor: this.anchor };
    this.#view.draw({ ...options, ...extras, marks, broken: this.broken });
  }
}

/** Makes the markup of a {% grid %} playable. The page needs the sheets of css/grid/.
 * @param {HTMLElement} element the one with role="grid"
 * @param {Partial<typeof DEFAULTS>} options
 * @param {HTMLElement} scope where undo and redo are heard, and the tools for notes stand */
export function mount(element, options = {}, scope = element) {
  const grid = new GridWidget(element);
  listenToPointer(grid);
  listenToKeys(grid, scope);
  useNoteTools(grid, scope);
  for (const type of ["pointerover", "focusin"])
    element.addEventListener(type, ({ target }) => grid.showRing(target));
  element.addEventListener("pointerleave", () => grid.showRing(document.activeElement));
  element.addEventListener("focusout", () => grid.showRing(null));
  grid.set(options);
  return grid;
}
