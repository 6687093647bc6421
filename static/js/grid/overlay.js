// What lies over the cells: notes, the flags of trials, a clue's ring, and the numbers of rows and columns.
// css/grid/notes.css places them.
/** @import { Notes } from "./notes.js" */
/** @import { Puzzle } from "./puzzle.js" */
import { make } from "../site/parts.js";
import { cellsAt, placeOf } from "./notes.js";

/** `anchor` is the first of two cells to link. `numbered` has the cells whose numbers stand out, if any show.
 * @typedef {{notes?: Notes, supposed?: number[], anchor?: number, numbered?: number[]}} Extras */

export class Overlay {
  /** Each part's element, and what it was drawn from. @type {Map<string, {layer: HTMLElement, from: unknown}>} */
  #parts = new Map();

  /** @param {HTMLElement} element @param {Puzzle} puzzle */
  constructor(element, puzzle) {
    this.element = element;
    this.puzzle = puzzle;
  }

  /** @param {Extras} extras */
  draw({ notes, supposed = [], anchor = -1, numbered }) {
    this.#part("notes", notes, () => Object.keys(notes ?? {}).map((place) => this.#note(place, notes ?? {})));
    this.#part("flags", `${supposed} ${anchor}`, () => [
      ...supposed.flatMap((cell, depth) =>
        cell < 0 ? [] : this.#at([cell], `flag trial-${depth + 1}`, `${depth + 1}`),
      ),
      ...(anchor < 0 ? [] : [this.#at([anchor], "anchor")]),
    ]);
    this.#part("numbers", numbered?.join(), () => (numbered ? this.#numbers(numbered) : []));
    this.element.classList.toggle("numbered", !!numbered);
  }

  /** @param {number} cell a clue, or -1 for none */
  drawRing(cell) {
    this.#part("ring", cell, () => (cell < 0 ? [] : [this.#at([cell], "")]));
  }

  /** @param {string} name @param {unknown} from @param {() => HTMLElement[]} draw */
  #part(name, from, draw) {
    if (this.#parts.has(name) && this.#parts.get(name)?.from === from) return;
    const layer = this.#parts.get(name)?.layer ?? make("span", "", `overlay ${name}`);
    this.#parts.set(name, { layer, from });
    layer.setAttribute("aria-hidden", "true");
    layer.replaceChildren(...draw());
    if (layer.firstChild) this.element.append(layer);
    else layer.remove();
  }

  /** Amid these cells. @param {number[]} cells @param {string} className */
  #at(cells, className, text = "") {
    const [from, to = from] = cells.map((cell) => this.puzzle.rowAndColumn(cell));
    const element = make("i", text, className);
    element.style.setProperty("--x", `${(from.column + to.column - 1) / 2}`);
    element.style.setProperty("--y", `${(from.row + to.row - 1) / 2}`);
    return element;
  }

  /** @param {string} place @param {Notes} notes */
  #note(place, notes) {
    const cells = cellsAt(place);
    const element = this.#at(cells, `note ${notes[place]}`);
    Object.assign(element.dataset, { note: notes[place], place });
    if (cells.length === 1) return element;
    const [from, to] = cells.map((cell) => this.puzzle.rowAndColumn(cell));
    const [down, right] = [to.row - from.row, to.column - from.column];
    element.style.setProperty("--turn", `${Math.atan2(down, right)}rad`);
    if (down && right) element.classList.add("diagonal");
    if (down && right && notes[placeOf(cells[0] + right, cells[1] - right)]) element.classList.add("crossed");
    return element;
  }

  /** @param {number[]} cells */
  #numbers(cells) {
    const { width, height } = this.puzzle;
    const named = cells.map((cell) => this.puzzle.rowAndColumn(cell));
    /** @param {"row" | "column"} line @param {number} length @param {number} step */
    const along = (line, length, step) =>
      Array.from({ length }, (_, place) => {
        const isNamed = named.some((cell) => cell[line] === place + 1);
        return this.#at([place * step], isNamed ? `of-${line} named` : `of-${line}`, `${place + 1}`);
      });
    return [...along("column", width, 1), ...along("row", height, width)];
  }
}
