// A draft and the changes that a setter makes to it. Nothing here knows of the page.

/** A cell holds a clue, nothing, or BLANK: a place that is kept for a clue.
 * @typedef {{width: number, cells: string[], rules: string, symmetry: string, title: string, byline: string}} Draft */

export const BLANK = "_";

/** @param {string} text */
const isClue = (text) => ![BLANK, ""].includes(text);

/** @returns {Draft} */
export const emptyDraft = (byline = "") => ({
  width: 10,
  cells: Array(100).fill(""),
  rules: "classic",
  symmetry: "half-turn",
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
  grid: cellRows(draft).map((row) => row.map((cell) => cell || ".").join(" ")),
  rules: draft.rules,
});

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
  for (const other of partners(draft, cell)) cells[other] ||= BLANK;
  cells[cell] = text;
  return { ...draft, cells };
}

/** A clue whose partner has numbers leaves its place behind. Erasing that too breaks the symmetry.
 * @param {Draft} draft @param {number} cell */
export function erase(draft, cell) {
  const cells = [...draft.cells];
  const others = partners(draft, cell);
  if (isClue(cells[cell]) && others.some((other) => isClue(cells[other]))) return place(draft, cell, BLANK);
  for (const other of others) if (cells[cell] && cells[other] === BLANK) cells[other] = "";
  cells[cell] = "";
  return { ...draft, cells };
}

/** The clue after one more number is typed. If no clue has them all, the number begins a new one.
 * @param {string} clue @param {string} number @param {string[]} possible */
export const withNumber = (clue, number, possible) =>
  [[...clue, number].sort().join(""), number].find((each) => possible.includes(each));

/** The top left corner stays. Places that were kept for a clue's partners move to its new partners.
 * @param {Draft} draft @param {number} width @param {number} height */
export function resize(draft, width, height) {
  const hasClue = (/** @type {number} */ cell) => isClue(draft.cells[cell]);
  const isKept = (/** @type {number} */ cell) => draft.cells[cell] === BLANK;
  const sources = Array.from({ length: width * height }, (_, cell) => {
    const [y, x] = [Math.floor(cell / width), cell % width];
    return x < draft.width && y < heightOf(draft) ? y * draft.width + x : -1;
  });
  const cells = sources.map((old) =>
    old < 0 || (isKept(old) && partners(draft, old).some(hasClue)) ? "" : draft.cells[old],
  );
  return sources.reduce(
    (resized, old, cell) =>
      old >= 0 && hasClue(old) && partners(draft, old).some(isKept)
        ? place(resized, cell, cells[cell])
        : resized,
    { ...draft, width, cells },
  );
}

export class History {
  /** @type {Draft[]} */ past = [];
  /** @type {Draft[]} */ future = [];

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
  }

  /** @param {Draft} draft */
  change(draft) {
    if (JSON.stringify(draft) === JSON.stringify(this.draft)) return;
    this.past.push(this.draft);
    this.future = [];
    this.draft = draft;
  }

  /** The title and the byline stay: their fields have an undo of their own. @param {"undo" | "redo"} way */
  step(way) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const draft = from.pop();
    if (!draft) return;
    to.push(this.draft);
    this.draft = { ...draft, title: this.draft.title, byline: this.draft.byline };
  }
}
