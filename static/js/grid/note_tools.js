// The switch to notes and back, and the choice of a note: the markup of templates/grid/_note_*.html.
/** @import { GridWidget } from "./mount.js" */
import { gettext } from "../language.js";
import { part } from "../site/parts.js";
import { isTyping, keyOf } from "./keys.js";
import { describeTool } from "./speech.js";

/** @param {GridWidget} grid @param {HTMLElement} scope */
export function useNoteTools(grid, scope) {
  if (!scope.querySelector(".note-switch")) return;
  const [button, palette] = [part(".note-switch", scope), part(".palette", scope)];
  const inputs = [...palette.querySelectorAll("input")];

  /** @param {boolean} isOn */
  function turn(isOn) {
    if (isOn && grid.options.locked) return;
    const note = isOn ? (inputs.find((input) => input.checked) ?? inputs[0]).value : "";
    if (!isOn && palette.contains(document.activeElement)) button.focus({ preventScroll: true });
    button.setAttribute("aria-pressed", String(isOn));
    // Someone who knows the key is no beginner.
    button.classList.remove("extra");
    palette.hidden = !isOn;
    grid.anchor = -1;
    grid.set({ note });
    grid.announce(isOn ? describeTool(note) : gettext("Notes off."));
    grid.onTool();
  }

  button.addEventListener("click", () => turn(!grid.options.note));
  palette.addEventListener("change", () => turn(true));
  document.addEventListener("keydown", onKey, { signal: grid.signal });

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { target, ctrlKey, metaKey, altKey, repeat } = event;
    const isHeard =
      target === document.body ||
      (target instanceof Element && target.closest("main") && !target.closest("a"));
    if (!isHeard || !grid.element.isConnected || ctrlKey || metaKey || altKey || repeat || isTyping(event))
      return;
    const chosen = grid.options.note && inputs[Number(keyOf(event)) - 1];
    if (chosen) chosen.checked = true;
    else if (keyOf(event) !== "n") return;
    event.preventDefault();
    turn(!!chosen || !grid.options.note);
  }
}
