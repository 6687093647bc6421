// After a sign-in that met two grids: both as pictures, and the choice between them.
/** @import { Changes, State } from "../grid/board.js" */
/** @import { GridWidget } from "../grid/mount.js" */
/** @import { Notes } from "../grid/notes.js" */
/** @import { Saver } from "./saver.js" */
import { changesOf, marksFrom } from "../grid/board.js";
import { difference, only } from "../grid/notes.js";
import { Overlay } from "../grid/overlay.js";
import { picture } from "../grid/picture.js";
import { format, gettext } from "../language.js";
import { part, reveal } from "../site/parts.js";

/** Returns the function that draws the panel.
 * @param {GridWidget} grid @param {Saver} saver @param {(text: string) => void} say */
export function useOtherGrid(grid, saver, say) {
  const panel = part("#two-grids");
  let drawn = "";

  const theirs = () => marksFrom(grid.puzzle, saver.otherGrid ?? "");

  /** @param {(own: State) => boolean} mayChange */
  function changes(mayChange) {
    const other = theirs();
    return changesOf(other.keys(), (cell) => (mayChange(grid.board.marks[cell]) ? other[cell] : undefined));
  }
  const theirNotes = () => saver.state?.other_notes ?? {};
  const whole = () => ({ ...changes(() => true), notes: difference(grid.board.notes, theirNotes()) });
  const onGrey = () => ({
    ...changes((own) => own === "grey"),
    notes: only(theirNotes(), (place) => !grid.board.notes[place]),
  });

  /** @param {Changes} taken */
  function answer(taken) {
    if (grid.play("mark", taken)) say(gettext("Undo brings your grid back as it was."));
    saver.dismissOtherGrid();
    grid.cells[grid.cursor].focus({ preventScroll: true });
    part("#stage").scrollIntoView({ block: "nearest" });
  }

  /** @param {string} figure @param {State[]} marks @param {Notes} notes */
  function show(figure, marks, notes) {
    const [black, white] = ["black", "white"].map((state) => marks.filter((mark) => mark === state).length);
    const label = format(gettext("Black cells: %(black)s. White cells: %(white)s."), { black, white });
    const drawing = picture(grid.puzzle, label, (square, cell) => {
      square.dataset.state = marks[cell];
    });
    new Overlay(drawing, grid.puzzle).draw({ notes });
    part(`${figure} > div`).replaceChildren(drawing);
  }

  part("#keep-grid").addEventListener("click", () => answer({}));
  part("#use-other-grid").addEventListener("click", () => answer(whole()));
  part("#add-other-marks").addEventListener("click", () => answer(onGrey()));

  return () => {
    const wasHidden = panel.hidden;
    panel.toggleAttribute("hidden", !saver.otherGrid || saver.attempt.isPaused);
    const shown = panel.hidden
      ? ""
      : `${saver.otherGrid} ${grid.board.marks} ${Object.entries(grid.board.notes)}`;
    if (shown && shown !== drawn) {
      show("#own-grid", grid.board.marks, grid.board.notes);
      show("#other-grid", theirs(), theirNotes());
      part("#add-other-marks").hidden = !grid.board.plan("mark", onGrey());
    }
    drawn = shown;
    if (wasHidden && !panel.hidden) reveal(panel);
  };
}
