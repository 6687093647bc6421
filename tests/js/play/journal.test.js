import assert from "node:assert/strict";
import { test } from "node:test";
import { Board } from "../../../static/js/grid/board.js";
import { Journal } from "../../../static/js/play/journal.js";
import { drawn, puzzleOf } from "../drawing.js";

const PUZZLE = puzzleOf([". . . . . ."]);
const mark = (id, changes) => ({ id, kind: "mark", at: 0, ...changes });
const ids = (strokes) => strokes.map(({ id }) => id);
const shown = (journal) => drawn(new Board(PUZZLE, journal.strokes));

test("a stroke from elsewhere wins its cells, and only those", () => {
  const ours = new Journal([], [mark("a", { black: [0, 1] }), mark("b", { black: [2] })]);
  const journal = ours.receive(0, [mark("x", { white: [1, 2] })]);
  assert.deepEqual([shown(journal), ids(journal.unsent)], ["#oo...", ["a"]]);
});

test("strokes that the server has lost become unsent again", () => {
  const [a, b, c] = [0, 1, 2].map((cell) => mark("abc"[cell], { black: [cell] }));
  assert.deepEqual(ids(new Journal([a, b], [c]).receive(0, [a]).unsent), ["b", "c"]);
});

test("another page's strokes are adopted once, and yield to what came after them", () => {
  const left = [mark("a", { black: [0, 1, 2] })];
  const journal = new Journal([mark("x", { white: [0] }), mark("y", { white: [1] })])
    .adopt(1, left)
    .adopt(1, left);
  assert.deepEqual([shown(journal), ids(journal.unsent)], ["#o#...", ["a"]]);
});

test("early marks land on the cells that the log leaves grey", () => {
  const journal = new Journal([mark("x", { white: [0, 1] }), mark("y", { grey: [1] })]);
  assert.equal(shown(journal.adoptEarly([mark("a", { black: [0, 1] })])), "o#....");
});

test("squashing keeps the marks", () => {
  const unsent = [mark("a", { black: [0, 1] }), mark("b", { white: [1], grey: [3] })];
  const journal = new Journal([mark("x", { black: [3] })], unsent).squash();
  assert.deepEqual([shown(journal), journal.unsent.length], ["#o....", 1]);
});

test("pages on a lossy network all end with the server's log, which holds no stroke twice", () => {
  let seed = 1;
  const below = (count) => {
    seed = (seed * 48271) % 2147483647;
    return seed % count;
  };
  for (let round = 0; round < 200; round++) {
    const log = [];
    const pages = [new Journal(), new Journal(), new Journal()];
    const exchange = (page, isHeard) => {
      const base = page.stored.length;
      const held = ids(log.slice(base));
      if (held.every((id) => ids(page.unsent).includes(id)))
        log.push(...page.unsent.filter(({ id }) => !held.includes(id)));
      return isHeard ? page.receive(base, log.slice(base)) : page;
    };
    for (let step = 0; step < 30; step++) {
      const n = below(3);
      const stroke = mark(`s${step}`, { [["black", "white", "grey"][below(3)]]: [below(6)] });
      pages[n] = below(2) ? pages[n].add([stroke]) : exchange(pages[n], below(3) > 0);
    }
    for (const n of [0, 1, 2, 0, 1, 2])
      do pages[n] = exchange(pages[n], true);
      while (pages[n].unsent.length);
    for (const page of pages) assert.deepEqual(page.strokes, log);
    assert.equal(new Set(ids(log)).size, log.length);
  }
});

test("an inner trial that two devices ended leaves the outer one open", () => {
  const move = (id, kind, changes) => ({ ...mark(id, changes), kind });
  const log = [move("a", "trial"), mark("b", { black: [0] }), move("c", "deeper"), mark("d", { black: [1] })];
  const open = (ours, theirs) =>
    new Board(PUZZLE, new Journal(log, ours).receive(4, theirs).strokes).supposed;
  const drop = (id, cell = 1) => move(id, "drop", { grey: [cell] });
  assert.deepEqual(open([drop("e")], [move("x", "fail", { white: [1] })]), [0]);
  assert.deepEqual(open([move("e", "keep")], [move("x", "keep")]), [0]);
  assert.deepEqual(open([drop("e"), drop("f", 0)], [drop("x")]), []);
  assert.deepEqual(open([drop("e")], [move("x", "deeper"), move("y", "drop")]), [0]);
});
