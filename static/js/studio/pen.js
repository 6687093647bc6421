// Locking cells by a click or a drag, with the play page's own gestures.
/** @import { Changes } from "../grid/board.js" */
/** @import { GridWidget } from "../grid/mount.js" */
/** @import { Draft } from "./draft.js" */
import { listenToPointer } from "../grid/pointer.js";
import { Puzzle } from "../grid/puzzle.js";
import { BLACK, cellRows, colourOf, lock, WHITE } from "./draft.js";

/** @param {Draft} draft @param {Changes} changes */
const withLocks = (draft, { black = [], white = [], grey = [] }) =>
  lock(lock(lock(draft, black, BLACK), white, WHITE), grey, "");

/** It holds until `signal` aborts, as it must when the grid gets other cells.
 * @param {{element: HTMLElement, cells: HTMLElement[], pen: string}} surface
 * @param {() => Draft} current
 * @param {{preview: (draft: Draft) => void, change: (draft: Draft) => void, signal: AbortSignal}} events */
export function usePen(surface, current, { preview, change, signal }) {
  // As much of a widget as its gestures use.
  const grid = {
    element: surface.element,
    cells: surface.cells,
    puzzle: new Puzzle(cellRows(current()).map((row) => row.map(() => ""))),
    signal,
    /** @type {Changes} */ draft: {},
    get options() {
      return { locked: !surface.pen, mode: colourOf(surface.pen), mouse: "puzzlink" };
    },
    get board() {
      return { marks: current().cells.map(colourOf), log: [] };
    },
    draw: () => preview(withLocks(current(), grid.draft)),
    mark: (/** @type {Changes} */ changes) => change(withLocks(current(), changes)),
  };
  listenToPointer(/** @type {GridWidget} */ (/** @type {unknown} */ (grid)));
}
