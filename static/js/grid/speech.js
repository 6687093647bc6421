/** @import { Board, State, Stroke } from "./board.js" */
/** @import { Notes } from "./notes.js" */
/** @import { Puzzle } from "./puzzle.js" */
import { format, gettext, joinSentences, ngettext } from "../language.js";
import { MARKS } from "./board.js";
import { cellsAt, LINKS } from "./notes.js";

const STATES = {
  black: gettext("black"),
  white: gettext("white"),
  grey: gettext("grey"),
  clue: gettext("clue"),
};
/** The classes of a cell that a screen reader is told of. @type {Record<string, string>} */
const CLASSES = {
  error: gettext("error"),
  met: gettext("met"),
  "trial-1": gettext("trial"),
  ...Object.fromEntries(
    [2, 3, 4].map((depth) => [`trial-${depth}`, format(gettext("trial %(depth)s"), { depth })]),
  ),
  supposed: gettext("supposed"),
  look: gettext("highlighted"),
  "to-black": gettext("shown as black"),
  "to-white": gettext("shown as white"),
  "faint-dot": gettext("shown as white"),
  own: gettext("your mark"),
};
/** @type {Record<string, string>} */
const NOTES = {
  "not-both": gettext("Not both black"),
  "at-least-one": gettext("At least one black"),
  same: gettext("Same colour"),
  different: gettext("Different colours"),
  "colour-1": gettext("Yellow circle"),
  "colour-2": gettext("Green triangle"),
  "colour-3": gettext("Pink diamond"),
  "": gettext("Note removed"),
};
const MOVES = {
  mark: "",
  note: "",
  undo: gettext("Undone."),
  redo: gettext("Redone."),
  clear: gettext("Cleared."),
  rewind: gettext("Rewound."),
  trial: gettext("Trial begun."),
  deeper: gettext("Deeper trial begun."),
  fail: gettext("The trial failed, and is dropped."),
  keep: gettext("Trial kept."),
  drop: gettext("Trial dropped."),
};
const ONE_CELL = {
  black: gettext("black at %(place)s."),
  white: gettext("white at %(place)s."),
  grey: gettext("grey at %(place)s."),
};
/** @type {Record<string, (count: number) => string>} */
const CELLS = {
  black: (count) => ngettext("%(count)s cell black.", "%(count)s cells black.", count),
  white: (count) => ngettext("%(count)s cell white.", "%(count)s cells white.", count),
  grey: (count) => ngettext("%(count)s cell grey.", "%(count)s cells grey.", count),
};

/** @param {Puzzle} puzzle @param {number} cell */
const clueName = (puzzle, cell) => format(gettext("clue %(clue)s"), { clue: puzzle.spell(cell) });

/** @param {Puzzle} puzzle @param {number} cell @param {State} state @param {string[]} classes */
export function describeCell(puzzle, cell, state, classes) {
  const name = state === "clue" ? clueName(puzzle, cell) : STATES[state];
  return [name, ...classes.flatMap((each) => CLASSES[each] ?? []), puzzle.place(cell)].join(", ");
}

/** @param {Board} board @param {Stroke} stroke */
export function describeStroke(board, stroke) {
  const sentences = MARKS.map((mark) => {
    const cells = stroke[mark] ?? [];
    if (cells.length === 1) return format(ONE_CELL[mark], { place: board.puzzle.place(cells[0]) });
    return cells.length ? format(CELLS[mark](cells.length), { count: cells.length }) : "";
  });
  const notes = Object.entries(stroke.notes ?? {});
  const count = notes.length;
  if (count > 1)
    sentences.push(format(ngettext("%(count)s note changed.", "%(count)s notes changed.", count), { count }));
  else if (count) sentences.push(`${describeNote(board.puzzle, cellsAt(notes[0][0]), notes[0][1])}.`);
  return joinSentences(MOVES[stroke.kind], ...sentences);
}

/** @param {Puzzle} puzzle @param {number[]} cells @param {string} note */
const describeNote = (puzzle, cells, note) =>
  `${NOTES[note]}: ${cells.map((cell) => puzzle.place(cell)).join("; ")}`;

/** By cell, what its notes add to its name. A link names the other cell. @param {Puzzle} puzzle @param {Notes} notes */
export function describeNotes(puzzle, notes) {
  /** @type {string[]} */
  const words = [];
  for (const [place, note] of Object.entries(notes)) {
    const cells = cellsAt(place);
    for (const cell of cells) {
      const [other] = cells.filter((each) => each !== cell);
      const link = () =>
        format(gettext("%(note)s with %(place)s"), { note: NOTES[note], place: puzzle.place(other) });
      words[cell] = `${words[cell] ?? ""}. ${other === undefined ? NOTES[note] : link()}`;
    }
  }
  return words;
}

/** @param {string} note */
export function describeTool(note) {
  const sentence = LINKS.includes(note)
    ? gettext("%(note)s: choose two cells.")
    : gettext("%(note)s: choose cells to colour.");
  return format(sentence, { note: NOTES[note] });
}

/** @param {Board} board @param {number} cell */
export function describeRing({ puzzle, marks }, cell) {
  const [nw, n, ne, e, se, s, sw, w] = puzzle.rings[cell].map(
    (near) => STATES[marks[near]] ?? gettext("edge"),
  );
  const centre = puzzle.clues[cell] ? clueName(puzzle, cell) : puzzle.place(cell);
  const sentence = gettext(
    "Around %(centre)s: top left %(nw)s, top %(n)s, top right %(ne)s, right %(e)s, bottom right %(se)s, bottom %(s)s, bottom left %(sw)s, left %(w)s.",
  );
  return format(sentence, { centre, nw, n, ne, e, se, s, sw, w });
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
