/** @import { Kind } from "../grid/board.js" */
/** @import { GridWidget } from "../grid/mount.js" */
import { isTyping, keyOf } from "../grid/keys.js";
import { difference } from "../grid/notes.js";
import { format, gettext } from "../language.js";
import { part, write } from "../site/parts.js";

/** @param {string} id */
const openDialog = (id) => /** @type {HTMLDialogElement} */ (part(`#${id}`)).showModal();

/** The buttons under the grid, the dialogs and the page's own keys. Returns a function that redraws the buttons.
 * @param {GridWidget} grid @param {Record<string, () => void>} shortcuts more keys, and what they do */
export function useTools(grid, shortcuts) {
  /** @type {NodeListOf<HTMLElement>} */
  const buttons = document.querySelectorAll("[data-move]");
  for (const button of buttons) {
    button.addEventListener("click", () => {
      const kind = /** @type {Kind} */ (button.dataset.move);
      if (kind === "clear" && grid.options.note)
        grid.play("note", { notes: difference(grid.board.notes, {}) });
      else grid.play(kind);
    });
  }
  for (const button of document.querySelectorAll("[data-opens]")) {
    button.addEventListener("click", () => openDialog(button.getAttribute("data-opens") ?? ""));
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", ({ target, offsetX: x, offsetY: y }) => {
      if (target === dialog && (x < 0 || y < 0 || x > dialog.offsetWidth || y > dialog.offsetHeight))
        dialog.close();
    });
  }

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    t: () => grid.play("trial"),
    k: () => grid.play("keep"),
    d: () => grid.play("drop"),
    x: () => grid.play("fail"),
    "?": () => openDialog("keys"),
    ...shortcuts,
  };
  document.addEventListener("keydown", (event) => {
    const action = keys[keyOf(event)];
    // Letters act only from within the game, so that speech input elsewhere sets nothing off.
    const isHeard =
      event.key === "?" || event.key === "Escape" || part("#play").contains(document.activeElement);
    if (
      !action ||
      !isHeard ||
      event.repeat ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      isTyping(event)
    )
      return;
    if (event.key !== "Escape") event.preventDefault();
    action();
  });

  return () => {
    for (const button of buttons) {
      const kind = /** @type {Kind} */ (button.dataset.move);
      const isDisabled = String(grid.options.locked || !grid.board.can(kind));
      if (button.getAttribute("aria-disabled") !== isDisabled)
        button.setAttribute("aria-disabled", isDisabled);
    }
    const [bar, depth] = [part("#trial"), grid.options.solved ? 0 : grid.board.trials.length];
    if (!depth && bar.contains(document.activeElement))
      part("[data-move=trial]").focus({ preventScroll: true });
    bar.toggleAttribute("hidden", !depth);
    write(part("b", bar), format(gettext("Trial %(depth)s"), { depth }));
  };
}
