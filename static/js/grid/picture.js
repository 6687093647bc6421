// A grid, or a part of it, as a small picture.
/** @import { Puzzle } from "./puzzle.js" */
/** Rows and columns, each from the first up to but not including the last.
 * @typedef {{top: number, left: number, bottom: number, right: number}} Area */
import { make } from "../site/parts.js";

/** @param {Puzzle} puzzle @param {string} label
 * @param {(square: HTMLElement, cell: number) => void} paint gives a square its `data-state` and classes
 * @param {Area} area */
export function picture(
  puzzle,
  label,
  paint,
  { top, left, bottom, right } = { top: 0, left: 0, bottom: puzzle.height, right: puzzle.width },
) {
  const drawing = make("div", "", "grid");
  drawing.setAttribute("role", "img");
  drawing.setAttribute("aria-label", label);
  drawing.translate = false;
  drawing.style.setProperty("--columns", String(right - left));
  const edges = { top: !top, left: !left, bottom: bottom === puzzle.height, right: right === puzzle.width };
  for (const [side, isEdge] of Object.entries(edges)) {
    if (isEdge) drawing.style.setProperty(`--${side}`, "var(--cell-frame)");
  }
  for (let y = top; y < bottom; y++) {
    const row = drawing.appendChild(make("div", ""));
    for (let x = left; x < right; x++) {
      const cell = y * puzzle.width + x;
      const square = row.appendChild(make("div", ""));
      square.append(...[...puzzle.clues[cell]].map((number) => make("b", number)));
      paint(square, cell);
    }
  }
  return drawing;
}
