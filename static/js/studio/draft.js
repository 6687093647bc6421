// A draft and the changes that a setter makes to it. Nothing here knows of the page.

/** A cell holds a clue, nothing, BLANK (a place that is kept for a clue), or a lock: BLACK or WHITE.
 * `outside` has what a smaller size has cut off, by "row,column". There, BLANK after a clue says that it keeps places
 * for its partners. `level` and `choices`, the clues to choose from, are empty where any will do.
 * @typedef {{width: number, cells: string[], outside: Record<string, string>, rules: string, symmetry: string,
 *   level: string, choices: string[], title: string, byline: string}} Draft */

export const BLANK = "_";
export const BLACK = "#";
export const WHITE = "o";

/** @param {string} text */
export const isClue = (text) => /^[\d?]/.test(text);

/** @param {string} text */
export const isPlace = (text) => text === BLANK || isClue(text);

/** @param {string} text */
export function colourOf(text) {
  if (text === BLACK) return "black";
  return text === WHITE ? "white" : "grey";
}

/** For what comes out of storage. @param {any} draft */
export const isWhole = (draft) => draft?.cells?.length > 0 && draft.cells.length % draft.width === 0;

/** @returns {Draft} */
export const emptyDraft = (byline = "") => ({
  width: 10,
  cells: Array(100).fill(""),
  outside: {},
  rules: "classic",
  symmetry: "half-turn",
  level: "",
  choices: [],
  title: "",
  byline,
});

/** @param {Draft} draft */
export const heightOf = (draft) => draft.cells.length / draft.width;

/** @param {Draft} one @param {Draft} other */
export const isSameSize = (one, other) => one.width === other.width && heightOf(one) === heightOf(other);

/** @param {Draft} draft */
export const cellRows = ({ width, cells }) =>
  Array.from({ length: cells.length / width }, (_, y) => cells.slice(y * width, (y + 1) * width));

/** What the server is told of it. @param {Draft} draft */
export const asPuzzle = (draft) => ({
  grid: cellRows(draft).map((row) => row.map((text) => (isPlace(text) ? text : ".")).join(" ")),
  rules: draft.rules,
  black: draft.cells.flatMap((text, cell) => (text === BLACK ? cell : [])),
  white: draft.cells.flatMap((text, cell) => (text === WHITE ? cell : [])),
});

/** Whatever their locks. @param {Draft} one @param {Draft} other */
export const isSamePuzzle = (one, other) =>
  one.rules === other.rules && asPuzzle(one).grid.join() === asPuzzle(other).grid.join();

/** The cells that mirror one, as the server's `Symmetry.partners` finds them.
 * @param {Draft} draft @param {number} cell */
export function partners(draft, cell) {
  const { width } = draft;
  const [y, x] = [Math.floor(cell / width), cell % width];
  const [v, u] = [heightOf(draft) - 1 - y, width - 1 - x];
  const isSquare = width === heightOf(draft);
  /** @type {Record<string, number[][]>} */
  // biome-ignore format: a table
  const places = {
    "half-turn": [[v, u]],
    "quarter-turn": isSquare ? [[v, u], [x, v], [u, y]] : [[v, u]],
    "left-right": [[y, u]],
    "top-bottom": [[v, x]],
    "both-mirrors": [[y, u], [v, x], [v, u]],
    diagonal: isSquare ? [[x, y]] : [],
  };
  const cells = (places[draft.symmetry] ?? []).map(([row, column]) => row * width + column);
  return [...new Set(cells)].filter((other) => other !== cell);
}

/** The first symmetry that the clues' places have, so that an opened puzzle goes on as it began.
 * @param {Draft} draft */
export function symmetryOf(draft) {
  const all = ["quarter-turn", "both-mirrors", "half-turn", "left-right", "top-bottom", "diagonal"];
  const isSquare = draft.width === heightOf(draft);
  const holds = (/** @type {string} */ symmetry) =>
    (isSquare || !["quarter-turn", "diagonal"].includes(symmetry)) &&
    draft.cells.every(
      (text, cell) => !text || partners({ ...draft, symmetry }, cell).every((at) => draft.cells[at]),
    );
  return all.find(holds) ?? "none";
}

/** Puts a clue or a blank in a cell, and keeps the places of its partners.
 * @param {Draft} draft @param {number} cell @param {string} text */
export function place(draft, cell, text) {
  const cells = [...draft.cells];
  for (const other of partners(draft, cell)) if (["", WHITE].includes(cells[other])) cells[other] = BLANK;
  cells[cell] = text;
  return { ...draft, cells };
}

/** A clue whose partner has numbers leaves its place behind. Erasing that too breaks the symmetry.
 * @param {Draft} draft @param {number} cell */
export function erase(draft, cell) {
  const cells = [...draft.cells];
  const others = partners(draft, cell);
  if (isClue(cells[cell]) && others.some((other) => isClue(cells[other]))) return place(draft, cell, BLANK);
  for (const other of others) if (isPlace(cells[cell]) && cells[other] === BLANK) cells[other] = "";
  cells[cell] = "";
  return { ...draft, cells };
}

/** The clue after one more number is typed. If no clue has them all, the number begins a new one.
 * @param {string} clue @param {string} number @param {string[]} possible */
export const withNumber = (clue, number, possible) =>
  [[...clue, number].sort().join(""), number].find((each) => possible.includes(each));

/** Locks cells, or with "" unlocks them. Clues and their places stay as they are.
 * @param {Draft} draft @param {number[]} cells @param {string} text */
export function lock(draft, cells, text) {
  if (!cells.length) return draft;
  return {
    ...draft,
    cells: draft.cells.map((old, cell) => (cells.includes(cell) && !isPlace(old) ? text : old)),
  };
}

/** The top left corner stays, and nothing is lost: what does not fit waits outside. Places that were kept for a
 * clue's partners move to its new partners.
 * @param {Draft} draft @param {number} width @param {number} height */
export function resize(draft, width, height) {
  const all = { ...draft.outside };
  draft.cells.forEach((text, cell) => {
    const others = partners(draft, cell).map((other) => draft.cells[other]);
    if (!text || (text === BLANK && others.some(isClue))) return;
    const keepsPlaces = isClue(text) && (others.includes(BLANK) || !others.length);
    all[`${Math.floor(cell / draft.width)},${cell % draft.width}`] = keepsPlaces ? text + BLANK : text;
  });
  /** @type {Draft} */
  const resized = { ...draft, width, cells: Array(width * height).fill(""), outside: {} };
  for (const [at, text] of Object.entries(all)) {
    const [y, x] = at.split(",").map(Number);
    if (y < height && x < width) resized.cells[y * width + x] = text;
    else resized.outside[at] = text;
  }
  return resized.cells.reduce(
    (done, text, cell) =>
      text.length > 1 && text.endsWith(BLANK) ? place(done, cell, text.slice(0, -1)) : done,
    resized,
  );
}

/** @param {Draft} draft */
export const cluesOutside = (draft) => Object.values(draft.outside).filter(isClue).length;

export class History {
  /** @type {Draft[]} */ past = [];
  /** @type {Draft[]} */ future = [];

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
  }

  /** Says whether it differs. @param {Draft} draft */
  change(draft) {
    if (JSON.stringify(draft) === JSON.stringify(this.draft)) return false;
    this.past.push(this.draft);
    this.future = [];
    this.draft = draft;
    return true;
  }

  /** Says whether there was a step. The title and the byline stay: their fields have an undo of their own.
   * @param {"undo" | "redo"} way */
  step(way) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const draft = from.pop();
    if (!draft) return false;
    to.push(this.draft);
    this.draft = { ...draft, title: this.draft.title, byline: this.draft.byline };
    return true;
  }
}
