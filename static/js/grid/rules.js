// The twin of puzzles_app/engine/rules.py; tests/rule_cases.json holds both to the same answers.
/** @import { State } from "./board.js" */
/** @import { Colour, Puzzle, Shape } from "./puzzle.js" */
/** @typedef {{rule: string, cells: number[], message: string}} Breach */
import { format, gettext } from "../language.js";

/** @type {Record<string, () => string>} */
const MESSAGES = {
  square: () => gettext("The 2x2 square at row %(row)s, column %(column)s is all black."),
  line: () => gettext("Four black cells stand in a line from row %(row)s, column %(column)s."),
  "white-square": () => gettext("The 2x2 square at row %(row)s, column %(column)s is all white."),
  clue: () => gettext("The %(clue)s at row %(row)s, column %(column)s is not met."),
  joined: () => gettext("The wall at row %(row)s, column %(column)s is cut off from the rest."),
  "white-joined": () => gettext("The white area at row %(row)s, column %(column)s is cut off from the rest."),
  "no-wall": () => gettext("The wall needs at least one black cell."),
};
const JOINING = { black: "joined", white: "white-joined" };

/** The run lengths of each of the 256 rings. */
const RUNS = Array.from({ length: 256 }, (_, ring) => {
  const bits = ring.toString(2).padStart(8, "0");
  const gap = Math.max(bits.indexOf("0"), 0);
  return ((bits.slice(gap) + bits.slice(0, gap)).match(/1+/g) ?? []).map((run) => run.length);
});

/** Whether each number of a clue can be given a run, or stand for none, with no run left over.
 * @param {string} clue @param {number[]} runs @param {number[]} errors @returns {boolean} */
function describes(clue, runs, errors) {
  if (!clue) return !runs.length;
  const fits = (/** @type {number} */ run) => (clue[0] === "?" ? run > 0 : errors.includes(+clue[0] - run));
  const rest = clue.slice(1);
  const without = (/** @type {number} */ index) => runs.filter((_, other) => other !== index);
  return (
    (fits(0) && describes(rest, runs, errors)) ||
    runs.some((run, index) => fits(run) && describes(rest, without(index), errors))
  );
}

/** @type {Map<string, number[]>} */
const placements = new Map();

/** By cell, as each mark asks for those of every clue. @type {WeakMap<Puzzle, number[][]>} */
const known = new WeakMap();

/** Every ring of black cells that meets the clue in a cell. @param {Puzzle} puzzle @param {number} cell */
function ringsOf(puzzle, cell) {
  const rings = known.get(puzzle) ?? [];
  if (!rings.length) known.set(puzzle, rings);
  rings[cell] ??= findRings(puzzle, cell);
  return rings[cell];
}

/** @param {Puzzle} puzzle @param {number} cell */
function findRings(puzzle, cell) {
  const { code, counts, errors } = puzzle.rules;
  const clue = puzzle.clues[cell];
  const inside = puzzle.rings[cell].reduce((ring, near, place) => (near < 0 ? ring : ring | (1 << place)), 0);
  const key = `${code} ${clue} ${inside}`;
  const meets = (/** @type {number} */ ring) =>
    !(ring & ~inside) && describes(clue, RUNS[counts === "black" ? ring : inside ^ ring], errors);
  // A 0 that is true stands alone.
  const isPossible = clue === "0" || !clue.includes("0") || !errors.includes(0);
  const rings = placements.get(key) ?? (isPossible ? [...RUNS.keys()].filter(meets) : []);
  placements.set(key, rings);
  return rings;
}

/** A clue counts as white. @param {State} mark @param {Colour} colour */
const has = (mark, colour) => mark === colour || (mark === "clue" && colour === "white");

/** @param {Puzzle} puzzle @param {State[]} marks @param {number} cell @param {State} state */
function around(puzzle, marks, cell, state) {
  return puzzle.rings[cell].reduce(
    (ring, near, place) => (marks[near] === state ? ring | (1 << place) : ring),
    0,
  );
}

/** Whether a clue has all its black cells.
 * @param {Puzzle} puzzle @param {State[]} marks @param {number} cell */
export function isMet(puzzle, marks, cell) {
  return ringsOf(puzzle, cell).includes(around(puzzle, marks, cell, "black"));
}

/** Whether a clue has no more to say. Only exact numbers of black cells say so before their ring is decided.
 * @param {Puzzle} puzzle @param {State[]} marks @param {number} cell */
export function isSpent(puzzle, marks, cell) {
  const { counts, errors } = puzzle.rules;
  const isExact = counts === "black" && errors.length === 1 && !/[0?]/.test(puzzle.clues[cell]);
  return (isExact || !around(puzzle, marks, cell, "grey")) && isMet(puzzle, marks, cell);
}

/** The pieces of a colour, largest first. With `throughGrey`, those that could still join count as one.
 * @param {Puzzle} puzzle @param {State[]} marks @param {Colour} colour */
export function pieces(puzzle, marks, throughGrey = false, colour = "black") {
  const unseen = marks.map((mark) => has(mark, colour) || (throughGrey && mark === "grey"));
  const found = [];
  for (let start = 0; start < marks.length; start++) {
    if (!unseen[start]) continue;
    unseen[start] = false;
    const area = [start];
    for (const cell of area) {
      for (const near of puzzle.sides[cell]) {
        if (unseen[near]) area.push(near);
        if (near >= 0) unseen[near] = false;
      }
    }
    const piece = area.filter((cell) => has(marks[cell], colour));
    if (piece.length) found.push(piece.sort((a, b) => a - b));
  }
  return found.sort((a, b) => b.length - a.length);
}

/** The cells of a shape from its top left cell; -1 where it leaves the grid.
 * @param {Puzzle} puzzle @param {Shape} shape @param {number} corner */
function cellsOf(puzzle, { width, height }, corner) {
  return Array.from({ length: width * height }, (_, at) =>
    puzzle.step(corner, Math.floor(at / width), at % width),
  );
}

/** Every rule that is broken, whatever becomes of the grey cells.
 * @param {Puzzle} puzzle @param {State[]} marks */
export function breaches(puzzle, marks) {
  /** @type {Breach[]} */
  const found = [];
  /** @param {string} rule @param {number[]} cells */
  const add = (rule, cells) => {
    const [first = 0] = cells;
    const message = format(MESSAGES[rule](), { ...puzzle.rowAndColumn(first), clue: puzzle.spell(first) });
    found.push({ rule, cells, message });
  };

  for (const shape of puzzle.rules.shapes) {
    marks.forEach((mark, corner) => {
      if (!has(mark, shape.colour)) return;
      const cells = cellsOf(puzzle, shape, corner);
      if (cells.every((cell) => has(marks[cell], shape.colour))) add(shape.rule, cells);
    });
  }
  puzzle.clues.forEach((clue, cell) => {
    if (!clue) return;
    const black = around(puzzle, marks, cell, "black");
    const grey = around(puzzle, marks, cell, "grey");
    if (!ringsOf(puzzle, cell).some((ring) => (ring & ~grey) === black)) add("clue", [cell]);
  });
  if (!marks.includes("black") && !marks.includes("grey")) add("no-wall", []);
  for (const colour of puzzle.rules.joined) {
    for (const piece of pieces(puzzle, marks, true, colour).slice(1)) add(JOINING[colour], piece);
  }
  return found;
}

/** Whether the black cells keep all the rules, with grey counted as white.
 * @param {Puzzle} puzzle @param {State[]} marks */
export function isSolved(puzzle, marks) {
  if (!puzzle.clueCells.every((cell) => isMet(puzzle, marks, cell))) return false;
  const finished = marks.map((mark) => (mark === "grey" ? "white" : mark));
  return breaches(puzzle, finished).length === 0;
}
