// The twin of puzzles_app/engine/rules.py; tests/rule_cases.json holds both to the same answers.
/** @import { State } from "./board.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @typedef {{rule: string, cells: number[], message: string}} Breach */

/** The run lengths of each of the 256 rings. */
const RUNS = Array.from({ length: 256 }, (_, ring) => {
  const bits = ring.toString(2).padStart(8, "0");
  const gap = Math.max(bits.indexOf("0"), 0);
  return ((bits.slice(gap) + bits.slice(0, gap)).match(/1+/g) ?? []).map((run) => String(run.length));
});

/** @type {Map<string, number[]>} */
const placements = new Map([["0", [0]]]);

/** Every ring that meets a clue. @param {string} clue */
function ringsOf(clue) {
  const fits = (/** @type {string[]} */ runs) =>
    runs.length === clue.length && /^\?*$/.test(runs.reduce((left, run) => left.replace(run, ""), clue));
  const rings = placements.get(clue) ?? RUNS.flatMap((runs, ring) => (fits(runs) ? [ring] : []));
  placements.set(clue, rings);
  return rings;
}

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
  return ringsOf(puzzle.clues[cell]).includes(around(puzzle, marks, cell, "black"));
}

/** Whether a clue has no more to say. A 0 is met from the start and a ? can grow, so they wait for their ring.
 * @param {Puzzle} puzzle @param {State[]} marks @param {number} cell */
export function isSpent(puzzle, marks, cell) {
  const isOpen = /[0?]/.test(puzzle.clues[cell]) && around(puzzle, marks, cell, "grey");
  return !isOpen && isMet(puzzle, marks, cell);
}

/** The pieces of wall, largest first. With `throughGrey`, those that could still join count as one.
 * @param {Puzzle} puzzle @param {State[]} marks */
export function pieces(puzzle, marks, throughGrey = false) {
  const unseen = marks.map((mark) => mark === "black" || (throughGrey && mark === "grey"));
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
    const wall = area.filter((cell) => marks[cell] === "black");
    if (wall.length) found.push(wall.sort((a, b) => a - b));
  }
  return found.sort((a, b) => b.length - a.length);
}

/** Every rule that is broken, whatever becomes of the grey cells.
 * @param {Puzzle} puzzle @param {State[]} marks */
export function breaches(puzzle, marks) {
  /** @type {Breach[]} */
  const found = [];
  /** @param {string} rule @param {number[]} cells @param {string} what @param {string} fault */
  const add = (rule, cells, what, fault) =>
    found.push({ rule, cells, message: `The ${what} at ${puzzle.place(cells[0])} ${fault}.` });

  puzzle.rings.forEach((ring, cell) => {
    if (marks[cell] !== "black") return;
    const square = [cell, ring[3], ring[5], ring[4]];
    if (square.every((near) => marks[near] === "black")) add("square", square, "2x2 square", "is all black");
  });
  puzzle.clues.forEach((clue, cell) => {
    if (!clue) return;
    const black = around(puzzle, marks, cell, "black");
    const grey = around(puzzle, marks, cell, "grey");
    if (!ringsOf(clue).some((ring) => (ring & ~grey) === black))
      add("clue", [cell], puzzle.spell(cell), "is not met");
  });
  if (!marks.includes("black") && !marks.includes("grey")) {
    found.push({ rule: "no-wall", cells: [], message: "The wall needs at least one black cell." });
  }
  for (const piece of pieces(puzzle, marks, true).slice(1))
    add("joined", piece, "wall", "is cut off from the rest");
  return found;
}

/** Whether the black cells keep all the rules, with grey counted as white.
 * @param {Puzzle} puzzle @param {State[]} marks */
export function isSolved(puzzle, marks) {
  const finished = marks.map((mark) => (mark === "grey" ? "white" : mark));
  return breaches(puzzle, finished).length === 0;
}
