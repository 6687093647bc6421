import assert from "node:assert/strict";
import { test } from "node:test";
import {
  asPuzzle,
  BLACK,
  BLANK,
  cluesOutside,
  emptyDraft,
  erase,
  History,
  lock,
  place,
  resize,
  symmetryOf,
  WHITE,
  withNumber,
} from "../../../static/js/studio/draft.js";

const small = (symmetry = "half-turn") => ({ ...resize(emptyDraft(), 3, 3), symmetry });
const rows = (draft) => asPuzzle(draft).grid;

test("a clue keeps the places of its partners", () => {
  assert.deepEqual(rows(place(small(), 1, "3")), [". 3 .", ". . .", ". _ ."]);
  assert.deepEqual(rows(place(small("quarter-turn"), 1, "3")), [". 3 .", "_ . _", ". _ ."]);
  assert.deepEqual(rows(place(small("diagonal"), 1, "3")), [". 3 .", "_ . .", ". . ."]);
  assert.deepEqual(rows(place(small("none"), 1, "3")), [". 3 .", ". . .", ". . ."]);
});

test("erasing takes blank partners along, and never another clue", () => {
  const one = place(small(), 0, "1");
  const two = place(one, 8, "2");
  assert.deepEqual(erase(one, 0), small());
  assert.deepEqual(rows(erase(two, 0)), ["_ . .", ". . .", ". . 2"]);
  assert.deepEqual(rows(erase(erase(two, 0), 0)), [". . .", ". . .", ". . 2"]);
});

test("a number joins the clue while that stays possible", () => {
  const possible = ["1", "3", "5", "13"];
  assert.equal(withNumber("3", "1", possible), "13");
  assert.equal(withNumber("5", "5", possible), "5");
  assert.equal(withNumber("5", "9", possible), undefined);
});

test("an opened puzzle gets the symmetry that it has", () => {
  assert.equal(symmetryOf(place(small(), 0, "1")), "half-turn");
  assert.equal(symmetryOf(place(small("left-right"), 0, "1")), "left-right");
  assert.equal(symmetryOf(place(place(small("none"), 0, "1"), 1, "1")), "none");
});

test("undo brings back what a smaller size cut off, and leaves the title", () => {
  const whole = place(small(), 8, "2");
  const history = new History(whole);
  history.change({ ...resize(whole, 2, 2), title: "Mine" });
  assert.deepEqual(rows(history.draft), [". .", ". ."]);
  history.step("undo");
  assert.deepEqual(history.draft, { ...whole, title: "Mine" });
  history.step("redo");
  assert.equal(history.draft.width, 2);
});

test("a size that passes through 1 loses nothing, also when the draft is stored on the way", () => {
  let draft = lock(resize(emptyDraft(), 20, 10), [3, 45], BLACK);
  for (const [cell, text] of Object.entries({ 0: "1", 25: "13", 174: "22", 47: "7", 66: BLANK }))
    draft = place(draft, Number(cell), text);
  const narrow = JSON.parse(JSON.stringify(resize(draft, 1, 10)));
  assert.equal(cluesOutside(narrow), 3);
  assert.deepEqual(resize(narrow, 15, 10), resize(draft, 15, 10));
  assert.deepEqual(resize(resize(narrow, 1, 1), 20, 10), draft);
});

test("a lock leaves clues alone, and a partner's place leaves a black one", () => {
  const draft = lock(lock(place(small(), 1, "3"), [0, 1, 7], BLACK), [2], WHITE);
  assert.deepEqual(asPuzzle(draft), {
    grid: [". 3 .", ". . .", ". _ ."],
    rules: "classic",
    black: [0],
    white: [2],
  });
  assert.deepEqual(place(place(draft, 8, "1"), 6, "2").cells.slice(0, 3), [BLACK, "3", BLANK]);
});

test("a place that was kept for a partner moves with a resize, and one kept by hand stays", () => {
  const draft = place(place(small(), 0, "2"), 4, BLANK);
  assert.deepEqual(rows(resize(draft, 4, 3)), ["2 . . .", ". _ . .", ". . . _"]);
});
