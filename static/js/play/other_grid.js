// After a sign-in that met two grids: both as pictures, and the choice between them.
/** @import { Changes, State } from "../grid/board.js" */
/** @import { GridWidget } from "../grid/mount.js" */
/** @import { Saver } from "./saver.js" */
import { changesOf } from "../grid/board.js";
import { picture } from "../grid/picture.js";
import { format, gettext } from "../language.js";
import { part, reveal } from "../site/parts.js";

/** @type {Record<string, State>} */
const STATES = { "#": "black", o: "white", ".": "grey" };

/** Returns the function that draws the panel.
 * @param {GridWidget} grid @param {Saver} saver @param {(text: string) => void} say */
export function useOtherGrid(grid, saver, say) {
  const panel = part("#two-grids");
  let drawn = "";

  /** @returns {State[]} */
  const theirs = () =>
    [...(saver.otherGrid ?? "")].map((mark, cell) => (grid.puzzle.clues[cell] ? "clue" : STATES[mark]));

  /** @param {(own: State) => boolean} mayChange */
  function changes(mayChange) {
    const other = theirs();
    return changesOf(other.keys(), (cell) => (mayChange(grid.board.marks[cell]) ? other[cell] : undefined));
  }
  const whole = () => changes(() => true);
  const onGrey = () => changes((own) => own === "grey");

  /** @param {Changes} taken */
  function answer(taken) {
    if (grid.play("mark", taken)) say(gettext("Undo brings your grid back as it was."));
    saver.dismissOtherGrid();
    grid.cells[grid.cursor].focus({ preventScroll: true });
    part("#stage").scrollIntoView({ block: "nearest" });
  }

  /** @param {string} figure @param {State[]} marks */
  function show(figure, marks) {
    const [black, white] = ["black", "white"].map((state) => marks.filter((mark) => mark === state).length);
    const label = format(gettext("Black cells: %(black)s. White cells: %(white)s."), { black, white });
    const drawing = picture(grid.puzzle, label, (square, cell) => {
      square.dataset.state = marks[cell];
    });
    part(`${figure} > div`).replaceChildren(drawing);
  }

  part("#keep-grid").addEventListener("click", () => answer({}));
  part("#use-other-grid").addEventListener("click", () => answer(whole()));
  part("#add-other-marks").addEventListener("click", () => answer(onGrey()));

  return () => {
    const wasHidden = panel.hidden;
    panel.hidden = !saver.otherGrid || saver.attempt.isPaused;
    const shown = panel.hidden ? "" : `${saver.otherGrid} ${grid.board.marks}`;
    if (shown && shown !== drawn) {
      show("#own-grid", grid.board.marks);
      show("#other-grid", theirs());
      part("#add-other-marks").hidden = !grid.board.plan("mark", onGrey());
    }
    drawn = shown;
    if (wasHidden && !panel.hidden) reveal(panel);
  };
}
