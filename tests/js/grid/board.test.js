import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Board } from "../../../static/js/grid/board.js";
import { drawn, puzzleOf } from "../drawing.js";

const PUZZLE = puzzleOf([". . 1 . ."]);
const black = (...cells) => ["mark", { black: cells }];
const white = (...cells) => ["mark", { white: cells }];
const note = (place, kind) => ["note", { notes: { [place]: kind } }];

/** The board after these moves, and the marks after each. */
function play(...moves) {
  const board = new Board(PUZZLE);
  const seen = moves.map((move) => {
    const stroke = board.plan(...[move].flat());
    if (stroke) board.apply(stroke);
    return drawn(board);
  });
  return { board, seen, last: seen.at(-1) };
}

test("a clue cannot be marked, and a move that changes nothing is no stroke", () => {
  const { board, last } = play("undo", "redo", "clear", "keep", "drop", black(2), black(1, 2), black(1));
  assert.equal(last, ".#*..");
  assert.deepEqual(board.log, [{ kind: "mark", black: [1] }]);
});

test("undo and redo move a whole stroke, a clearing too", () => {
  const { seen } = play(black(0, 1), white(1, 3), "clear", "undo", "undo", "redo", "redo");
  assert.deepEqual(seen, ["##*..", "#o*o.", "..*..", "#o*o.", "##*..", "#o*o.", "..*.."]);
});

test("a new mark forgets what was undone", () => {
  assert.equal(play(black(0), "undo", black(1), "redo").last, ".#*..");
});

test("the log alone gives the marks, the history and the trial", () => {
  const { board } = play(black(0), "trial", black(1), white(3), "undo");
  const again = new Board(PUZZLE, JSON.parse(JSON.stringify(board.log)));
  assert.equal(drawn(again), "##*..");
  for (const kind of ["undo", "redo", "drop"]) assert.deepEqual(again.plan(kind), board.plan(kind));
  assert.deepEqual(again.plan("redo"), { kind: "redo", white: [3] });
});

test("dropping a trial restores what it overwrote, and can be undone", () => {
  const { seen } = play(black(0), "trial", white(0), black(4), "drop", "undo");
  assert.deepEqual(seen.slice(-2), ["#.*..", "o.*.#"]);
});

test("undo stops at the start of a trial until it is kept", () => {
  const { seen } = play(black(0), "trial", black(1), "undo", "undo", "keep", "undo");
  assert.deepEqual(seen.slice(-3), ["#.*..", "#.*..", "..*.."]);
});

test("a rewind returns to an earlier length of the log, and ends a trial that began later", () => {
  const moves = [black(0), white(1), "trial", black(3), ["rewind", {}, 1]];
  assert.deepEqual(play(...moves, "undo", "drop").seen.slice(-3), ["#.*..", "#o*#.", "#o*.."]);
  assert.deepEqual(play(...moves).board.trials, []);
});

test("trial marks become ordinary only by being kept", () => {
  const trial = [black(0), "trial", black(1), black(3)];
  assert.equal(play(...trial, ["rewind", {}, 3], "drop").last, "#.*..");
  assert.equal(play(...trial, "drop", "undo", "drop").last, "#.*..");
  assert.deepEqual(play(...trial, "drop", "undo", "redo").board.trials, []);
  assert.deepEqual(play(...trial, "keep", "undo").board.trials, []);
});

test("nothing that was undone in a trial can be redone after it", () => {
  assert.equal(play("trial", black(0), "drop", "undo", "keep", "redo").last, "#.*..");
  assert.equal(play("trial", black(0), "undo", "drop", "redo").last, "..*..");
  assert.equal(play("trial", black(0), "undo", "redo", "drop", "undo", "redo").last, "..*..");
});

test("trials go four deep, and each needs its supposed cell before the next", () => {
  const { board } = play(
    "trial",
    "trial",
    black(0),
    "trial",
    white(1),
    "trial",
    black(3),
    "trial",
    white(4),
    "trial",
  );
  assert.deepEqual(board.supposed, [0, 1, 3, 4]);
  assert.deepEqual(
    board.log.map(({ kind }) => kind).filter((kind) => kind !== "mark"),
    ["trial", "deeper", "deeper", "deeper"],
  );
});

test("the supposed cell is the first that is still marked, in the colour that it has come to", () => {
  assert.deepEqual(play("trial", black(0), ["mark", { grey: [0] }], black(3)).board.supposed, [3]);
  assert.equal(play("trial", black(0), white(0), black(1), "fail").last, "#.*..");
  assert.equal(play("trial", "fail").board.trials.length, 1);
});

test("a trial that fails marks its cell the other way within the trial around it, as one move", () => {
  const two = ["trial", black(0), "trial", black(3), white(4), "fail"];
  assert.deepEqual(play(...two, "undo", "redo", "fail").seen.slice(-4), ["#.*o.", "#.*#o", "#.*o.", "o.*.."]);
  assert.deepEqual(play(...two).board.supposed, [0]);
  assert.deepEqual(play(...two, "undo").board.supposed, [0, 3]);
});

test("keeping an inner trial hands its marks to the outer one", () => {
  assert.deepEqual(play("trial", black(0), "trial", black(3), "keep", "drop").seen.slice(-2), [
    "#.*#.",
    "..*..",
  ]);
});

test("two pages that each began a trial have begun one", () => {
  const log = [
    { kind: "trial" },
    { kind: "mark", black: [0] },
    { kind: "trial" },
    { kind: "mark", black: [1] },
  ];
  assert.deepEqual(new Board(PUZZLE, log).plan("drop"), { kind: "drop", grey: [0, 1] });
});

test("notes are undone, redone, cleared and dropped with the marks, and no clue takes one", () => {
  const notes = (...moves) => play(note("0-1", "same"), ...moves).board.notes;
  assert.deepEqual(notes(note("0-1", "different"), "undo"), { "0-1": "same" });
  assert.deepEqual(notes(note("0-1", ""), "undo", "redo"), {});
  assert.deepEqual(notes("clear"), {});
  assert.deepEqual(notes("clear", "undo", black(0), note("1-2", "same")), { "0-1": "same" });
  assert.deepEqual(notes("trial", note("3", "colour-1"), note("0-1", ""), "drop"), { "0-1": "same" });
});

test("the flag stays on its cell when one that was grey again is marked, or an inner trial is dropped", () => {
  const grey = (cell) => ["mark", { grey: [cell] }];
  assert.deepEqual(play("trial", black(0), grey(0), black(4), black(0)).board.supposed, [4]);
  assert.deepEqual(play("trial", black(4), black(0), "trial", grey(4), "drop").board.supposed, [4]);
});

test("undo and then redo leave a kept trial kept", () => {
  assert.deepEqual(
    play("trial", black(0), "trial", black(1), "fail", "keep", "undo", "redo").board.trials,
    [],
  );
});

// Each entry has a stroke, and the marks that version 1.1.0 showed after it: all, and those from before an open trial.
test("logs of version 1.1.0 replay as they did", () => {
  const logs = readFileSync(new URL("released_logs.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n");
  for (const log of logs) {
    const board = new Board(puzzleOf([". . . . ."]));
    for (const [stroke, ...expected] of JSON.parse(log)) {
      board.apply(stroke);
      const beforeTrial = board.trials.length ? drawn({ ...board, marks: board.keptMarks }) : null;
      assert.deepEqual([drawn(board), beforeTrial], expected);
    }
  }
});
