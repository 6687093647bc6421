/** @import { Mark } from "./board.js" */
/** @import { GridWidget } from "./mount.js" */
import { nextMark } from "./board.js";
import { erasing, gestureFor, perform } from "./gestures.js";
import { LINKS } from "./notes.js";
import { describeRing } from "./speech.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };
/** @type {Record<string, Mark | undefined>} */
const DIRECT = {
  b: "black",
  1: "black",
  w: "white",
  2: "white",
  g: "grey",
  3: "grey",
  backspace: "grey",
  delete: "grey",
};

/** The key in lower case. Where a layout has no Latin letter or digit there, the one that usually has its place.
 * @param {Pick<KeyboardEvent, "key" | "code">} event */
export function keyOf({ key = "", code = "" }) {
  if (/^[a-z0-9?]$/i.test(key)) return key.toLowerCase();
  if (/^(Key|Digit)/.test(code)) return code.slice(-1).toLowerCase();
  if (key === "\u061f") return "?"; // Arabic
  return key.toLowerCase();
}

/** Whether a key press belongs to a form or a dialog. @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element &&
  !!target.closest("dialog[open], textarea, select, input:not([type=radio], [type=checkbox])");

/** Shift and an arrow: links two cells, or takes a colour or a mark along.
 * @param {GridWidget} grid @param {number} cell @param {number} next */
function carry(grid, cell, next) {
  const { marks } = grid.board;
  const { note } = grid.options;
  if (LINKS.includes(note)) perform(grid, gestureFor(grid), cell, next);
  else if (note) grid.play("note", { notes: { [cell]: note, [next < 0 ? cell : next]: note } });
  else if (marks[cell] !== "clue" && marks[next] === "grey") grid.mark({ [marks[cell]]: [next] });
}

/** @param {GridWidget} grid @param {HTMLElement} undoScope where undo and redo are heard */
export function listenToKeys(grid, undoScope) {
  const { element, cells, puzzle } = grid;

  element.addEventListener("focusin", ({ target }) => {
    const cell = cells.indexOf(/** @type {HTMLElement} */ (target));
    if (cell < 0) return;
    cells[grid.cursor].tabIndex = -1;
    cells[cell].tabIndex = 0;
    grid.cursor = cell;
  });

  element.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    const cell = grid.cursor;
    const state = grid.board.marks[cell];
    const [arrow, direct] = [ARROWS[key], DIRECT[key]];
    const rowStart = cell - (cell % puzzle.width);
    if (key === "home") cells[event.ctrlKey ? 0 : rowStart].focus();
    else if (key === "end") cells[(event.ctrlKey ? cells.length : rowStart + puzzle.width) - 1].focus();
    else if (event.ctrlKey || event.metaKey || event.altKey) return;
    else if (arrow) {
      const next = puzzle.step(cell, ...arrow);
      cells[next]?.focus();
      if (event.shiftKey) carry(grid, cell, next);
    } else if (key === " " || key === "enter") {
      if (!event.repeat && grid.options.note) perform(grid, gestureFor(grid), cell);
      else if (!event.repeat) grid.mark({ [nextMark(state, event.shiftKey ? "white" : "cycle")]: [cell] });
    } else if (grid.options.note && /^\d$/.test(key)) return;
    else if (grid.options.note && (key === "backspace" || key === "delete"))
      perform(grid, erasing(grid), cell);
    else if (direct) grid.mark({ [direct]: [cell] });
    else if (key === "r") grid.announce(describeRing(grid.board, cell));
    else return;
    event.preventDefault();
  });

  undoScope.addEventListener("keydown", (event) => {
    const key = keyOf(event);
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y") || isTyping(event))
      return;
    event.preventDefault();
    grid.play(key === "y" || event.shiftKey ? "redo" : "undo");
  });
}
