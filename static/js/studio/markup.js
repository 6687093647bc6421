/** @import { Draft } from "./draft.js" */
import { make } from "../site/parts.js";
import { BLANK, cellRows, colourOf, heightOf, isClue, isPlace } from "./draft.js";

/** Fills a `.grid` with a draft's cells, as {% grid %} and {% picture %} do on the server.
 * @param {HTMLElement} element @param {Draft} draft */
export function fillGrid(element, draft) {
  const classes = (/** @type {string} */ name, /** @type {number} */ side) =>
    [1, 2, 4, 8, 16, 32].filter((power) => side & power).map((power) => name + power);
  element.className = ["grid", ...classes("w", draft.width), ...classes("h", heightOf(draft))].join(" ");
  const rows = cellRows(draft).map((texts) => {
    const row = make("div", "");
    row.append(...texts.map((text) => fillCell(make("div", ""), text)));
    return row;
  });
  element.replaceChildren(...rows);
}

/** @param {HTMLElement} element @param {string} text */
export function fillCell(element, text) {
  const numbers = isClue(text) ? [...text] : [];
  element.replaceChildren(...numbers.map((number) => make("b", number)));
  element.toggleAttribute("data-blank", text === BLANK);
  element.toggleAttribute("data-locked", colourOf(text) !== "grey");
  element.dataset.state = isPlace(text) ? "clue" : colourOf(text);
  return element;
}
