// Notes, as puzzles_app/models/notes.py has them. A place is a cell, "9", or two that touch, "9-10".
/** By place. In a stroke, "" takes a note away. @typedef {Record<string, string>} Notes */

export const LINKS = ["not-both", "at-least-one", "same", "different"];
export const NOTES = [...LINKS, "colour-1", "colour-2", "colour-3"];

/** @param {number} one @param {number} other */
export const placeOf = (one, other = one) =>
  one === other ? `${one}` : `${Math.min(one, other)}-${Math.max(one, other)}`;

/** @param {string} place */
export const cellsAt = (place) => place.split("-").map(Number);

/** @param {Notes} notes @param {(place: string, note: string) => unknown} isWanted @returns {Notes} */
export const only = (notes, isWanted) =>
  Object.fromEntries(Object.entries(notes).filter(([place, note]) => isWanted(place, note)));

/** @param {Notes} notes @param {Notes} changes */
export const withChanges = (notes, changes) => only({ ...notes, ...changes }, (_, note) => note);

/** What `notes` has at each of these places. @param {Notes} notes @param {string[]} places @returns {Notes} */
export const at = (notes, places) => Object.fromEntries(places.map((place) => [place, notes[place] ?? ""]));

/** The changes that make `from` into `to`. @param {Notes} from @param {Notes} to */
export const difference = (from, to) =>
  only(at(to, Object.keys({ ...from, ...to })), (place, note) => note !== (from[place] ?? ""));
