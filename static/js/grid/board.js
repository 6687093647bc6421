/** @import { Notes } from "./notes.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @typedef {"black" | "white" | "grey"} Mark */
/** @typedef {Mark | "clue"} State */
/** @typedef {Partial<Record<Mark, number[]>> & {notes?: Notes}} Changes */
/** `deeper` begins a trial within another. `fail` drops one, and marks its supposed cell the other way.
 * @typedef {"mark" | "note" | "undo" | "redo" | "clear" | "rewind" | "trial" | "deeper" | "keep" | "drop" |
 *   "fail"} Kind */
/** @typedef {Changes & {kind: Kind}} Stroke */
/** The marks, the notes and the depth of the history when it began.
 * @typedef {{marks: State[], notes: Notes, depth: number}} Trial */
/** A stroke that can be undone. If it ended trials: those before it, how many it left, and how many Redo leaves.
 * @typedef {{before: Changes, after: Changes, ended: {trials: Trial[], left: number, open: number} | null}} Step */
import { at, cellsAt, difference, only, withChanges } from "./notes.js";

const MOST_TRIALS = 4;
/** @type {Mark[]} */
export const MARKS = ["black", "white", "grey"];

/** @param {Changes} changes */
export const cellsOf = (changes) => MARKS.flatMap((mark) => changes[mark] ?? []);

/** Its cells, and the places of its notes. @param {Changes} changes */
export const placesOf = (changes) => [...cellsOf(changes), ...Object.keys(changes.notes ?? {})];

/** @param {Notes} notes @returns {Changes} */
export const noting = (notes) => (Object.keys(notes).length ? { notes } : {});

/** @type {Record<string, Mark | undefined>} */
const SIGNS = { "#": "black", o: "white" };

/** From the server's text, a sign a cell. @param {Puzzle} puzzle @param {string} text @returns {State[]} */
export const marksFrom = (puzzle, text) =>
  puzzle.clues.map((clue, cell) => (clue ? "clue" : (SIGNS[text[cell]] ?? "grey")));

/** @param {State[]} marks @param {Changes} changes */
export function marksAfter(marks, changes) {
  const after = [...marks];
  for (const mark of MARKS) for (const cell of changes[mark] ?? []) after[cell] = mark;
  return after;
}

/** @param {Iterable<number>} cells @param {(cell: number) => State | undefined} stateOf */
export function changesOf(cells, stateOf) {
  /** @type {Changes} */
  const changes = {};
  for (const cell of cells) {
    const state = stateOf(cell);
    if (!state || state === "clue") continue;
    changes[state] ??= [];
    changes[state].push(cell);
  }
  return changes;
}

/** The marks, the notes, the undo history and the trials, all of which follow from a log of strokes. */
export class Board {
  /** @type {State[]} */ marks = [];
  /** Replaced, never changed. @type {Notes} */ notes = {};
  /** @type {Stroke[]} */ log = [];
  /** The outermost first. @type {Trial[]} */ trials = [];
  /** @type {Step[]} */ #done = [];
  /** @type {Step[]} */ #undone = [];

  /** @param {Puzzle} puzzle @param {Stroke[]} log */
  constructor(puzzle, log = []) {
    this.puzzle = puzzle;
    this.marks = puzzle.clues.map((clue) => (clue ? "clue" : "grey"));
    for (const stroke of log) this.apply(stroke);
  }

  /** Without those of any open trial. */
  get keptMarks() {
    return this.trials[0]?.marks ?? this.marks;
  }

  /** For each trial, the cell that has been marked in it for longest, or -1. */
  get supposed() {
    return this.trials.map((trial, place) => {
      const inner = this.trials[place + 1];
      /** @type {Set<number>} */ const cells = new Set();
      for (const changes of this.#standing(trial.depth, inner?.depth))
        for (const mark of MARKS)
          for (const cell of changes[mark] ?? [])
            if (mark === "grey" || mark === trial.marks[cell]) cells.delete(cell);
            else cells.add(cell);
      const { marks } = inner ?? this;
      return [...cells].find((cell) => marks[cell] !== "grey" && marks[cell] !== trial.marks[cell]) ?? -1;
    });
  }

  /** The changes in a part of the history, without those of trials that were dropped there. @param {number} from */
  #standing(from, to = Infinity) {
    const changes = [];
    for (let at = Math.min(to, this.#done.length) - 1; at >= from; at--) {
      const { after, ended } = this.#done[at];
      changes.push(after);
      if (ended) at = Math.min(at, ended.trials[ended.left].depth);
    }
    return changes.reverse();
  }

  /** puzzles_app/coach/history.py follows trials in the same way. @param {Stroke} stroke */
  apply(stroke) {
    const { kind, notes = {} } = stroke;
    const left = this.#trialsLeft(stroke);
    if (kind === "undo") {
      const ended = this.#done.at(-1)?.ended;
      // A Keep since then is no step of its own, and holds again after Redo.
      if (ended) [ended.open, this.trials] = [Math.min(ended.open, this.trials.length), ended.trials];
      this.#undone.push(...this.#done.splice(-1));
    } else if (kind === "redo") {
      this.trials = this.trials.slice(0, this.#undone.at(-1)?.ended?.open);
      this.#done.push(...this.#undone.splice(-1));
    } else if (placesOf(stroke).length) {
      const marked = changesOf(cellsOf(stroke), (cell) => this.marks[cell]);
      const before = { ...marked, notes: at(this.notes, Object.keys(notes)) };
      this.#done.push({
        before,
        after: stroke,
        ended: left < 0 ? null : { trials: this.trials, left, open: left },
      });
      this.#undone = [];
    }
    for (const mark of MARKS) for (const cell of stroke[mark] ?? []) this.marks[cell] = mark;
    if (stroke.notes) this.notes = withChanges(this.notes, notes);
    // What was undone within a trial must not come back once it is over.
    if (left >= 0) [this.trials, this.#undone] = [this.trials.slice(0, left), []];
    // Two pages may each have begun a first trial, and that makes one.
    if (this.trials.length < (kind === "deeper" ? MOST_TRIALS : Number(kind === "trial")))
      this.trials = [...this.trials, { marks: [...this.marks], notes: this.notes, depth: this.#done.length }];
    this.log.push(stroke);
  }

  /** How many stay open after a stroke that ends some, or -1. @param {Stroke} stroke */
  #trialsLeft(stroke) {
    if (["keep", "drop", "fail"].includes(stroke.kind)) return this.trials.length - 1;
    // A rewind ends a trial only if it reaches marks from before it.
    const cells = stroke.kind === "rewind" ? cellsOf(stroke) : [];
    return this.trials.findIndex(({ marks }) => cells.some((cell) => marks[cell] === this.marks[cell]));
  }

  /** The stroke that a move would make from here, or null if it would do nothing.
   * @param {Kind} kind
   * @param {Changes} changes for a mark or a note
   * @param {number} length for a rewind: the length that the log had
   * @returns {Stroke | null} */
  plan(kind, changes = {}, length = 0) {
    if (!this.can(kind)) return null;
    const trial = this.trials[this.trials.length - 1];
    if (kind === "trial") return { kind: trial ? "deeper" : kind };
    if (kind === "keep") return { kind };
    if (kind === "drop") return { kind, ...this.#toward(trial) };
    if (kind === "fail") {
      const [cell] = this.supposed.slice(-1);
      const marks = marksAfter(trial.marks, { [this.marks[cell] === "black" ? "white" : "black"]: [cell] });
      return { kind, ...this.#toward({ ...trial, marks }) };
    }
    if (kind === "undo") return { kind, ...this.#effective(this.#done[this.#done.length - 1].before) };
    if (kind === "redo") return { kind, ...this.#effective(this.#undone[this.#undone.length - 1].after) };
    const earlier = () => new Board(this.puzzle, this.log.slice(0, kind === "rewind" ? length : 0));
    const made = kind === "mark" || kind === "note" ? this.#effective(changes) : this.#toward(earlier());
    return placesOf(made).length ? { kind, ...made } : null;
  }

  /** Undo stops at the start of a trial, and a trial needs its supposed cell before another begins within it.
   * @param {Kind} kind */
  can(kind) {
    const { trials, marks } = this;
    if (kind === "undo") return this.#done.length > (trials.at(-1)?.depth ?? 0);
    if (kind === "redo") return this.#undone.length > 0;
    if (kind === "keep" || kind === "drop") return trials.length > 0;
    if (kind === "fail") return (this.supposed.at(-1) ?? -1) >= 0;
    if (kind === "trial") return trials.length < MOST_TRIALS && this.supposed.at(-1) !== -1;
    if (kind !== "clear") return true;
    return marks.includes("black") || marks.includes("white") || Object.keys(this.notes).length > 0;
  }

  /** Those of the changes that change something, in their order. @param {Changes} changes */
  #effective(changes) {
    const isFree = (/** @type {string} */ place) =>
      cellsAt(place).every((cell) => this.puzzle.clues[cell] === "");
    const notes = withChanges(this.notes, only(changes.notes ?? {}, isFree));
    return this.#toward({ marks: marksAfter(this.marks, changes), notes }, new Set(cellsOf(changes)));
  }

  /** @param {{marks: State[], notes: Notes}} target @param {Iterable<number>} cells @returns {Changes} */
  #toward({ marks, notes }, cells = this.marks.keys()) {
    const differs = (/** @type {number} */ cell) =>
      !this.puzzle.clues[cell] && marks[cell] !== this.marks[cell];
    return {
      ...changesOf([...cells].filter(differs), (cell) => marks[cell]),
      ...noting(difference(this.notes, notes)),
    };
  }
}

/** What a click makes of a cell.
 * @param {State} state @param {"cycle" | "black" | "white"} mode @returns {Mark} */
export function nextMark(state, mode) {
  if (mode !== "cycle") return state === mode ? "grey" : mode;
  if (state === "grey") return "black";
  return state === "black" ? "white" : "grey";
}
