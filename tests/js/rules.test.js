import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { breaches, isMet, isSolved, isSpent } from "../../static/js/grid/rules.js";
import { puzzleOf } from "./drawing.js";

// The server's rules are tested on the same file.
const CASES = JSON.parse(readFileSync(new URL("../rule_cases.json", import.meta.url)));
const STATES = { "#": "black", ".": "white", "?": "grey" };

const marksOf = (puzzle, rows) =>
  [...rows.join("")].map((mark, cell) => (puzzle.clues[cell] ? "clue" : STATES[mark]));
const listed = (found) => found.map(({ rule, cells }) => `${rule} ${cells}`).sort();

for (const example of CASES) {
  test(example.name, () => {
    const puzzle = puzzleOf(example.grid);
    const marks = marksOf(puzzle, example.marks);
    assert.deepEqual(listed(breaches(puzzle, marks)), listed(example.breaches));
    const met = [...marks.keys()].filter((cell) => puzzle.clues[cell] && isMet(puzzle, marks, cell));
    assert.deepEqual(met, example.met);
    assert.equal(isSolved(puzzle, marks), example.solved);
  });
}

test("messages say where, in the server's words", () => {
  const puzzle = puzzleOf([". . . 12", ". . . .", ". . . ."]);
  assert.deepEqual(
    breaches(puzzle, marksOf(puzzle, ["##..", "##..", "...#"])).map(({ message }) => message),
    [
      "The 2x2 square at row 1, column 1 is all black.",
      "The 1 2 at row 1, column 4 is not met.",
      "The wall at row 3, column 4 is cut off from the rest.",
    ],
  );
});

test("a number fades once met, but a 0 or a ? only once its ring is decided", () => {
  const spent = (clue, marks) => {
    const puzzle = puzzleOf([`. ${clue} .`]);
    return isSpent(puzzle, marksOf(puzzle, [marks]), 1);
  };
  assert.deepEqual([spent("1", "#.?"), spent("?", "#.?"), spent("0", "..?")], [true, false, false]);
  assert.deepEqual([spent("?", "#.."), spent("0", "...")], [true, true]);
});
