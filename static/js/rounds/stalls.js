// The steps at which a round's players stalled, each as a way into the whole solve.
import { useWholeSolve } from "../coach/whole_solve.js";
import { part } from "../site/parts.js";

const buttons = [...document.querySelectorAll("[data-step]")];
const stepOf = (/** @type {Element} */ button) => Number(button.getAttribute("data-step"));
const { show } = useWholeSolve(JSON.parse(part("#steps").textContent), (place) => {
  for (const button of buttons) button.setAttribute("aria-pressed", String(stepOf(button) === place));
});

for (const button of buttons) button.addEventListener("click", () => show(stepOf(button)));
if (buttons.length) show(stepOf(buttons[0]));
