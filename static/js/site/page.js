// What every page does.
import { keepCopies } from "../offline/keeping.js";
import { sendWhatWaits } from "../offline/sending.js";
import { drawName, drawNotices } from "./player.js";

drawName();
drawNotices();

// Storage can be full or forbidden; the site then works online as it does over plain HTTP.
keepCopies().catch(() => {});
sendWhatWaits();

const menu = /** @type {HTMLDetailsElement} */ (document.getElementById("more"));

menu.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !menu.open) return;
  event.stopPropagation();
  menu.open = false;
  menu.querySelector("summary")?.focus();
});
menu.addEventListener("focusout", ({ relatedTarget }) => {
  if (relatedTarget instanceof Node && !menu.contains(relatedTarget)) menu.open = false;
});
// Back would bring the page out of the browser's memory with its menu open.
addEventListener("pagehide", () => {
  menu.open = false;
});

// Safari gives a clicked button no focus, which would take the keys away from the part that it is in.
addEventListener(
  "click",
  ({ target }) => {
    const control = target instanceof Element && target.closest("button, input[type=radio]");
    if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  },
  true,
);

document.getElementById("try-again")?.addEventListener("click", () => location.reload());
