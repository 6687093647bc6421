/** @import { State } from "../grid/board.js" */
/** @import { Highlight } from "../grid/view.js" */
/** @import { Draft } from "./draft.js" */
import { keyOf } from "../grid/keys.js";
import { View } from "../grid/view.js";
import { format, gettext } from "../language.js";
import { BLANK, isSameSize } from "./draft.js";
import { fillCell, fillGrid } from "./markup.js";

/** What is drawn on a draft. `spare` clues are faded.
 * @typedef {{black?: number[], white?: number[], spare?: number[], highlight?: Highlight}} Scene */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };
/** @type {Record<string, string | undefined>} */
const KEYS = { " ": BLANK, backspace: "erase", delete: "erase", "?": "?", q: "?" };

/** The play page's grid, with a selected cell in which clues are typed. */
export class Surface {
  cursor = 0;
  /** @type {(key: string) => void} a number, BLANK or "erase" */ onKey = () => {};
  onSelect = () => {};
  #element;
  #draft;
  /** @type {View} */ #view;

  /** @param {HTMLElement} element @param {Draft} draft */
  constructor(element, draft) {
    this.#element = element;
    this.#draft = draft;
    this.#view = this.#build();
    const selectTarget = (/** @type {Event} */ { target }) =>
      this.#select(this.#view.cells.findIndex((cell) => cell.contains(/** @type {Node} */ (target))));
    element.addEventListener("focusin", selectTarget);
    element.addEventListener("click", selectTarget);
    element.addEventListener("contextmenu", (event) => {
      event.preventDefault();
      selectTarget(event);
      // A long press on a phone opens this menu too, and must not erase.
      if (event.button === 2) this.onKey("erase");
    });
    element.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {Draft} draft @param {Scene} scene */
  draw(draft, { black = [], white = [], spare = [], highlight = {} }) {
    const before = this.#draft;
    this.#draft = draft;
    if (!isSameSize(draft, before)) this.#view = this.#build();
    else if (draft.cells !== before.cells) {
      draft.cells.forEach((text, cell) => {
        if (text === before.cells[cell]) return;
        // With no state, the view draws and names the cell afresh.
        delete fillCell(this.#view.cells[cell], text).dataset.state;
      });
      this.#view = new View(this.#element);
    }
    /** @type {State[]} */
    const marks = draft.cells.map(() => "grey");
    for (const cell of black) marks[cell] = "black";
    for (const cell of white) marks[cell] = "white";
    draft.cells.forEach((text, cell) => {
      if (text) marks[cell] = "clue";
    });
    this.#view.draw({ marks, highlight });
    this.#view.cells.forEach((element, cell) => {
      element.toggleAttribute("data-spare", spare.includes(cell));
      if (draft.cells[cell] !== BLANK) return;
      const name = format(gettext("place for a clue, %(place)s"), { place: this.#view.puzzle.place(cell) });
      element.setAttribute("aria-label", name);
    });
  }

  /** @returns {View} */
  #build() {
    const hadFocus = this.#element.contains(document.activeElement);
    fillGrid(this.#element, this.#draft);
    this.cursor = Math.min(this.cursor, this.#draft.cells.length - 1);
    for (const row of this.#element.children) row.setAttribute("role", "row");
    const cells = /** @type {HTMLElement[]} */ ([...this.#element.querySelectorAll("[data-state]")]);
    cells.forEach((element, cell) => {
      element.setAttribute("role", "gridcell");
      delete element.dataset.state;
      setSelected(element, cell === this.cursor);
    });
    this.#view = new View(this.#element);
    if (hadFocus) cells[this.cursor].focus();
    return this.#view;
  }

  /** @param {number} cell */
  #select(cell) {
    if (cell < 0) return;
    setSelected(this.#view.cells[this.cursor], false);
    setSelected(this.#view.cells[cell], true);
    this.cursor = cell;
    this.onSelect();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key === "?" ? "?" : keyOf(event);
    const arrow = ARROWS[key];
    const typed = /^\d$/.test(key) ? key : KEYS[key];
    if (arrow) this.#view.cells[this.#view.puzzle.step(this.cursor, ...arrow)]?.focus();
    else if (typed) this.onKey(typed);
    else if (key === "enter") this.onSelect();
    else return;
    event.preventDefault();
  }
}

/** @param {HTMLElement} element @param {boolean} isSelected */
function setSelected(element, isSelected) {
  element.tabIndex = isSelected ? 0 : -1;
  element.setAttribute("aria-selected", String(isSelected));
}
