/** @import { Board, Stroke } from "./board.js" */
import { MARKS } from "./board.js";

const AROUND = ["top left", "top", "top right", "right", "bottom right", "bottom", "bottom left", "left"];
const MOVES = {
  mark: "",
  undo: "Undone.",
  redo: "Redone.",
  clear: "Cleared.",
  rewind: "Rewound.",
  trial: "Trial begun.",
  keep: "Trial kept.",
  drop: "Trial dropped.",
};

/** @param {Board} board @param {Stroke} stroke */
export function describeStroke(board, stroke) {
  const parts = MARKS.map((mark) => {
    const cells = stroke[mark] ?? [];
    if (cells.length === 1) return `${mark} at ${board.puzzle.place(cells[0])}.`;
    return cells.length ? `${cells.length} cells ${mark}.` : "";
  });
  return [MOVES[stroke.kind], ...parts].filter(Boolean).join(" ");
}

/** @param {Board} board @param {number} cell */
export function describeRing({ puzzle, marks }, cell) {
  const around = puzzle.rings[cell].map((near, place) => `${AROUND[place]} ${marks[near] ?? "edge"}`);
  const centre = puzzle.clues[cell] ? `clue ${puzzle.spell(cell)}` : puzzle.place(cell);
  return `Around ${centre}: ${around.join(", ")}.`;
}

/** Adds a live region after an element, and returns a function that speaks through it.
 * @param {Element} element */
export function announcer(element) {
  const region = document.createElement("div");
  region.className = "unseen";
  region.setAttribute("aria-live", "polite");
  element.after(region);
  // A new node each time, so that the same sentence is read twice.
  return (/** @type {string} */ text) =>
    region.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
}
