/** @import { LoggedStroke } from "./api.js" */
import { changesOf, MARKS, noting, placesOf } from "../grid/board.js";
import { only } from "../grid/notes.js";

const BEGINS = ["trial", "deeper"];
const ENDS = ["keep", "drop", "fail"];

export const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

/** Where strokes leave each cell and note that they touch. @param {LoggedStroke[]} strokes */
export function outcome(strokes) {
  /** @type {Map<number, typeof MARKS[number]>} */
  const marks = new Map();
  for (const stroke of strokes)
    for (const mark of MARKS) for (const cell of stroke[mark] ?? []) marks.set(cell, mark);
  const notes = Object.fromEntries(strokes.flatMap((stroke) => Object.entries(stroke.notes ?? {})));
  return { ...changesOf(marks.keys(), (cell) => marks.get(cell)), ...noting(notes) };
}

/** Strokes with some cells and notes taken from them. @param {LoggedStroke[]} strokes @param {(number | string)[]} places
 * @returns {LoggedStroke[]} */
function without(strokes, places) {
  const taken = new Set(places);
  if (!taken.size) return strokes;
  return strokes.flatMap((stroke) => {
    // The step that an undo or redo would move in the history is no longer the one that it meant.
    const rest = { ...stroke, kind: stroke.kind === "undo" || stroke.kind === "redo" ? "mark" : stroke.kind };
    for (const mark of MARKS) rest[mark] = stroke[mark]?.filter((cell) => !taken.has(cell));
    rest.notes &&= only(rest.notes, (place) => !taken.has(place));
    return placesOf(rest).length || [...BEGINS, ...ENDS].includes(rest.kind) ? [rest] : [];
  });
}

/** Those of the strokes that end a trial which was open before them all. @param {LoggedStroke[]} strokes */
function endingEarlierTrials(strokes) {
  const ending = [];
  let begun = 0;
  for (const stroke of strokes) {
    if (BEGINS.includes(stroke.kind)) begun++;
    if (!ENDS.includes(stroke.kind)) continue;
    if (begun) begun--;
    else ending.push(stroke);
  }
  return ending;
}

/** What is left of our strokes once the server has stored these from the same point on: its log wins.
 * @param {LoggedStroke[]} ours @param {LoggedStroke[]} stored */
function rebase(ours, stored) {
  const [ourIds, storedIds] = [ours, stored].map((strokes) => new Set(strokes.map(({ id }) => id)));
  const unsent = ours.filter(({ id }) => !storedIds.has(id));
  const theirs = stored.filter(({ id }) => !ourIds.has(id));
  // A trial that both sides ended must not take the one around it along.
  const twice = endingEarlierTrials(unsent).slice(0, endingEarlierTrials(theirs).length);
  return without(
    unsent.map((stroke) => (twice.includes(stroke) ? { ...stroke, kind: "mark" } : stroke)),
    theirs.flatMap(placesOf),
  );
}

/** An attempt's strokes: those that the server has stored, and then those that it has not. A value. */
export class Journal {
  /** @param {LoggedStroke[]} stored @param {LoggedStroke[]} unsent */
  constructor(stored = [], unsent = []) {
    this.stored = stored;
    this.unsent = unsent;
    Object.freeze(this);
  }

  get strokes() {
    return [...this.stored, ...this.unsent];
  }

  get black() {
    return outcome(this.strokes).black ?? [];
  }

  /** @param {LoggedStroke[]} strokes */
  add(strokes) {
    return new Journal(this.stored, [...this.unsent, ...strokes]);
  }

  /** Takes in the server's log from `base` on. Any strokes that the server has lost become unsent again.
   * @param {number} base @param {LoggedStroke[]} tail */
  receive(base, tail) {
    return new Journal([...this.stored.slice(0, base), ...tail], rebase(this.strokes.slice(base), tail));
  }

  /** Adds strokes that a page made when the log was `base` long.
   * @param {number} base @param {LoggedStroke[]} strokes */
  adopt(base, strokes) {
    const known = new Set(this.strokes.map(({ id }) => id));
    return this.add(rebase(strokes, this.stored.slice(base)).filter(({ id }) => !known.has(id)));
  }

  /** Adds strokes that were made before the log was known, on the cells that it leaves grey.
   * @param {LoggedStroke[]} strokes */
  adoptEarly(strokes) {
    const ours = new Set(strokes.map(({ id }) => id));
    const { black, white, notes = {} } = outcome(this.stored.filter(({ id }) => !ours.has(id)));
    return this.adopt(
      this.stored.length,
      without(strokes, placesOf({ black, white, notes: only(notes, (_, note) => note) })),
    );
  }

  /** Adds a stroke, if one is needed, after which just these cells are black.
   * @param {number[]} wall @param {number} at */
  restore(wall, at) {
    const now = this.black;
    const black = wall.filter((cell) => !now.includes(cell));
    const grey = now.filter((cell) => !wall.includes(cell));
    return black.length + grey.length ? this.add([{ id: newId(), kind: "mark", black, grey, at }]) : this;
  }

  /** Makes one stroke of the unsent ones. */
  squash() {
    if (this.unsent.length < 2) return this;
    const { at } = this.unsent[this.unsent.length - 1];
    return new Journal(this.stored, [{ id: newId(), kind: "mark", at, ...outcome(this.unsent) }]);
  }
}
