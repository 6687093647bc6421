/** @import { State } from "../grid/board.js" */
/** @import { Highlight } from "../grid/view.js" */
/** @import { Draft } from "./draft.js" */
import { keyOf } from "../grid/keys.js";
import { View } from "../grid/view.js";
import { format, gettext } from "../language.js";
import { asPuzzle, BLACK, BLANK, colourOf, isPlace, isSameSize, WHITE } from "./draft.js";
import { fillCell, fillGrid } from "./markup.js";
import { usePen } from "./pen.js";

/** What is drawn on a draft. `spare` clues are faded. In a solver's view, a locked cell has its colour only once that
 * is decided.
 * @typedef {{black?: number[], white?: number[], spare?: number[], highlight?: Highlight, isSolvers?: boolean}} Scene */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };
/** @type {Record<string, string | undefined>} */
const KEYS = { " ": BLANK, backspace: "erase", delete: "erase", "?": "?", q: "?", b: BLACK, w: WHITE };

/** The numeric keypad gives digits whatever Num Lock or an input method makes of it. @param {KeyboardEvent} event */
const typedKey = ({ key = "", code }) =>
  code.match(/^Numpad(\d)$/)?.[1] ?? keyOf({ key: key.normalize("NFKC"), code });

/** The play page's grid, with a selected cell in which clues are typed. */
export class Surface {
  cursor = 0;
  /** The lock that a click or a drag sets, or "" if they only select. */
  pen = "";
  /** @type {(key: string) => void} a number, BLANK, a lock or "erase" */ onKey = () => {};
  /** @type {(draft: Draft) => void} */ onDrawn = () => {};
  onSelect = () => {};
  #draft;
  /** It differs from the draft during a drag. */
  #shown;
  /** @type {Scene} */ #scene = {};
  /** @type {View} */ #view;
  #built = new AbortController();

  /** @param {HTMLElement} element @param {Draft} draft */
  constructor(element, draft) {
    this.element = element;
    this.#draft = this.#shown = draft;
    this.#view = this.#build();
    const selectTarget = (/** @type {Event} */ { target }) =>
      this.#select(this.cells.findIndex((cell) => cell.contains(/** @type {Node} */ (target))));
    element.addEventListener("focusin", selectTarget);
    element.addEventListener("click", selectTarget);
    element.addEventListener("contextmenu", (event) => {
      selectTarget(event);
      // A long press on a phone opens this menu too, and must not erase.
      if (event.button === 2 && !this.pen) this.onKey("erase");
    });
    element.addEventListener("keydown", (event) => this.#onKey(event));
  }

  get cells() {
    return this.#view.cells;
  }

  /** @param {Draft} draft @param {Scene} scene */
  draw(draft, scene) {
    const isDragging = this.#shown !== this.#draft && draft.cells === this.#draft.cells;
    this.#draft = draft;
    this.#scene = scene;
    this.#show(isDragging ? this.#shown : draft);
  }

  /** @param {Draft} draft */
  #show(draft) {
    const [before, { black = [], white = [], spare = [], highlight = {}, isSolvers }] = [
      this.#shown,
      this.#scene,
    ];
    this.#shown = draft;
    if (!isSameSize(draft, before)) this.#view = this.#build();
    else if (draft.cells !== before.cells) {
      draft.cells.forEach((text, cell) => {
        if (text === before.cells[cell]) return;
        // With no state, the view draws and names the cell afresh.
        delete fillCell(this.cells[cell], text).dataset.state;
      });
      this.#view = new View(this.element);
    }
    /** @type {State[]} */
    const marks = draft.cells.map(() => "grey");
    for (const cell of black) marks[cell] = "black";
    for (const cell of white) marks[cell] = "white";
    draft.cells.forEach((text, cell) => {
      if (isPlace(text)) marks[cell] = "clue";
      else if (text && marks[cell] !== colourOf(text)) marks[cell] = isSolvers ? "grey" : colourOf(text);
    });
    const locks = asPuzzle(draft);
    const ahead = (/** @type {"black" | "white"} */ colour) => [
      ...(highlight[colour] ?? []).filter((cell) => !draft.cells[cell]),
      ...locks[colour],
    ];
    const tiles = isSolvers && !highlight.isNumbered && { black: ahead("black"), white: ahead("white") };
    this.#view.draw({ marks, highlight: { ...highlight, ...tiles } });
    this.cells.forEach((element, cell) => {
      element.toggleAttribute("data-spare", spare.includes(cell));
      const name = nameOf(draft.cells[cell]);
      if (name) element.setAttribute("aria-label", format(name, { place: this.#view.puzzle.place(cell) }));
    });
  }

  /** @returns {View} */
  #build() {
    const hadFocus = this.element.contains(document.activeElement);
    fillGrid(this.element, this.#shown);
    this.cursor = Math.min(this.cursor, this.#shown.cells.length - 1);
    for (const row of this.element.children) row.setAttribute("role", "row");
    const cells = /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll("[data-state]")]);
    cells.forEach((element, cell) => {
      element.setAttribute("role", "gridcell");
      delete element.dataset.state;
      setSelected(element, cell === this.cursor);
    });
    this.#view = new View(this.element);
    if (hadFocus) cells[this.cursor].focus();
    this.#built.abort();
    this.#built = new AbortController();
    usePen(this, () => this.#draft, {
      preview: (draft) => this.#show(draft),
      change: (draft) => this.onDrawn(draft),
      signal: this.#built.signal,
    });
    return this.#view;
  }

  /** @param {number} cell */
  #select(cell) {
    if (cell < 0) return;
    setSelected(this.cells[this.cursor], false);
    setSelected(this.cells[cell], true);
    this.cursor = cell;
    this.onSelect();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = typedKey(event);
    const arrow = ARROWS[key];
    const typed = /^\d$/.test(key) ? key : KEYS[key];
    if (arrow) this.cells[this.#view.puzzle.step(this.cursor, ...arrow)]?.focus();
    else if (typed) this.onKey(typed);
    else if (key === "enter") this.onSelect();
    else return;
    event.preventDefault();
  }
}

/** For the cells that the play page does not have. @param {string} text */
function nameOf(text) {
  if (text === BLANK) return gettext("place for a clue, %(place)s");
  if (text === BLACK) return gettext("locked black, %(place)s");
  return text === WHITE && gettext("locked white, %(place)s");
}

/** @param {HTMLElement} element @param {boolean} isSelected */
function setSelected(element, isSelected) {
  element.tabIndex = isSelected ? 0 : -1;
  element.setAttribute("aria-selected", String(isSelected));
}
