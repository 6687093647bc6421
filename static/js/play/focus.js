import { part } from "../site/parts.js";

/** The Focus button, which gives the grid the whole window. Returns a function that leaves that view. */
export function useFocusView() {
  const [root, button] = [document.documentElement, part("#focus")];
  function toggle() {
    button.setAttribute("aria-pressed", String(root.toggleAttribute("data-focus")));
    button.classList.remove("extra");
    scrollTo(0, 0);
  }
  button.addEventListener("click", toggle);
  return () => {
    if (root.hasAttribute("data-focus")) toggle();
  };
}
