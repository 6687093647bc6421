// A shared puzzle in another site's frame. It is checked here, and nothing is sent.
/** @import { Kind } from "../grid/board.js" */
import { mount } from "../grid/mount.js";
import { gettext } from "../language.js";
import { celebrate } from "../play/finish.js";
import { tryTo } from "../play/outbox.js";
import { useZoom } from "../play/zoom.js";
import { part, write } from "../site/parts.js";

const key = `tapa-embed:${location.pathname}`;
const grid = mount(part("[role=grid]"), {}, document.documentElement);
const unzoom = useZoom(grid, () => {});
/** @type {NodeListOf<HTMLElement>} */
const buttons = document.querySelectorAll("[data-move]");

function draw() {
  const solved = grid.isSolved;
  grid.set({ solved });
  write(part("#status"), solved ? gettext("Solved!") : "");
  for (const button of buttons)
    button.ariaDisabled = String(!grid.board.can(/** @type {Kind} */ (button.dataset.move)));
}

grid.onStroke = () => {
  // So that the marks outlast a reload of the page around the frame.
  tryTo(() => sessionStorage.setItem(key, JSON.stringify(grid.board.log)));
  draw();
  if (!grid.isSolved) return;
  unzoom();
  celebrate(grid);
};
for (const button of buttons)
  button.addEventListener("click", () => grid.play(/** @type {Kind} */ (button.dataset.move)));
part("#open-rules").addEventListener("click", () =>
  /** @type {HTMLDialogElement} */ (part("dialog")).showModal(),
);

tryTo(() => grid.load(JSON.parse(sessionStorage.getItem(key) ?? "[]")));
draw();
