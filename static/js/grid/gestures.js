// What a press and a drag do to the board, whatever the device.
/** @import { Changes, Mark, State } from "./board.js" */
/** @import { GridWidget } from "./mount.js" */
/** `visit` is told each cell on the way. `draft` is what to draw meanwhile, and `finish` makes the move.
 * @typedef {{visit: (cell: number) => void, draft: () => Changes, finish: () => void}} Gesture */
import { nextMark } from "./board.js";
import { at, cellsAt, LINKS, placeOf } from "./notes.js";

/** What each button does, and whether a drag paints over marks unlike its first cell's.
 * @satisfies {Record<string, {left: "cycle" | Mark, right: Mark, paintsOver: boolean}>} */
export const MICE = {
  cycle: { left: "cycle", right: "white", paintsOver: false },
  puzzlink: { left: "black", right: "white", paintsOver: true },
  swapped: { left: "white", right: "black", paintsOver: true },
  penpa: { left: "cycle", right: "white", paintsOver: true },
};

/** @param {GridWidget} grid @param {"cycle" | "black" | "white"} mode @param {boolean} paintsOver @returns {Gesture} */
function marking(grid, mode, paintsOver) {
  /** @type {Set<number>} */ const cells = new Set();
  /** @type {State | undefined} */ let from;
  const draft = () => (from ? { [nextMark(from, mode)]: [...cells] } : {});
  return {
    visit(cell) {
      from ??= grid.board.marks[cell];
      if (paintsOver || grid.board.marks[cell] === from) cells.add(cell);
    },
    draft,
    finish: () => grid.mark(draft()),
  };
}

/** A drag that begins on the colour takes it away. @param {GridWidget} grid @param {string} colour @returns {Gesture} */
function colouring(grid, colour) {
  /** @type {Set<string>} */ const places = new Set();
  const draft = () => {
    const [first] = places;
    const note = grid.board.notes[first] === colour ? "" : colour;
    return { notes: Object.fromEntries([...places].map((place) => [place, note])) };
  };
  return { visit: (cell) => places.add(placeOf(cell)), draft, finish: () => grid.play("note", draft()) };
}

/** From one cell to another that touches it, by a drag or by two presses.
 * @param {GridWidget} grid @param {string} link @returns {Gesture} */
function linking(grid, link) {
  let [first, last] = [-1, -1];
  const touch = (/** @type {number} */ other) => other >= 0 && grid.puzzle.rings[first]?.includes(other);
  const draft = () => {
    const other = last === first ? grid.anchor : last;
    const place = placeOf(first, other);
    return touch(other) ? { notes: { [place]: grid.board.notes[place] === link ? "" : link } } : {};
  };
  return {
    visit(cell) {
      if (first < 0) first = cell;
      if (cell === first || touch(cell)) last = cell;
    },
    draft,
    finish: () => grid.play("note", draft()) || grid.setAnchor(first === grid.anchor ? -1 : first),
  };
}

/** Takes away every note at the cells. @param {GridWidget} grid @returns {Gesture} */
export function erasing(grid) {
  /** @type {Set<number>} */ const cells = new Set();
  const isHit = (/** @type {string} */ place) => cellsAt(place).some((cell) => cells.has(cell));
  const draft = () => ({ notes: at({}, Object.keys(grid.board.notes).filter(isHit)) });
  return { visit: (cell) => cells.add(cell), draft, finish: () => grid.play("note", draft()) };
}

/** @param {GridWidget} grid @param {keyof typeof MICE} mouse @param {boolean} isRight the right button */
export function gestureFor(grid, mouse = "cycle", isRight = false) {
  const { note, mode } = grid.options;
  if (note && isRight) return erasing(grid);
  if (note) return (LINKS.includes(note) ? linking : colouring)(grid, note);
  const { left, right, paintsOver } = MICE[mouse] ?? MICE.cycle;
  if (isRight) return marking(grid, right, paintsOver);
  return marking(grid, mode === "cycle" ? left : mode, paintsOver);
}

/** Makes a gesture at once, as a key does. @param {GridWidget} grid @param {Gesture} gesture @param {number[]} cells */
export function perform(grid, gesture, ...cells) {
  if (grid.options.locked || cells.some((cell) => grid.puzzle.clues[cell] !== "")) return;
  for (const cell of cells) gesture.visit(cell);
  gesture.finish();
}
