import { part } from "../site/parts.js";

/** The Focus button, which gives the grid the whole window. Returns a function that turns it on, off or over. */
export function useFocusView() {
  const [root, button] = [document.documentElement, part("#focus")];
  /** @param {boolean} [isOn] */
  function turn(isOn) {
    const was = root.hasAttribute("data-focus");
    if (root.toggleAttribute("data-focus", isOn) === was) return;
    button.setAttribute("aria-pressed", String(!was));
    button.classList.remove("extra");
    scrollTo(0, 0);
  }
  button.addEventListener("click", () => turn());
  return turn;
}
