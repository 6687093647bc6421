/** On a narrow screen, a day of the calendar opens a sheet with its five puzzles. */
import { part } from "../site/parts.js";

const sheet = /** @type {HTMLDialogElement} */ (part("#day-sheet"));

part(".archive").addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.parentElement)) return;
  part("h2", sheet).textContent = target.dataset.day ?? "";
  part("ul", sheet).replaceWith(part("ul", target.parentElement).cloneNode(true));
  sheet.showModal();
});

// The form fills the dialog, so a click on the dialog itself is one on its backdrop.
sheet.addEventListener("click", ({ target }) => {
  if (target === sheet) sheet.close();
});

// The calendar is drawn by the server, so it would show the days as they were before a solve.
document.addEventListener("tapa:finished", () => location.reload());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
