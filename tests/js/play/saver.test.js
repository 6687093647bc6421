import assert from "node:assert/strict";
import { test } from "node:test";
import { Refusal } from "../../../static/js/play/api.js";
import { Browser, settle } from "./browsers.js";

/** A page whose attempt is open, and a server that takes every stroke and answers when it is told to. */
async function opened() {
  const browser = new Browser();
  const requests = [];
  const post = (path, body, keepalive) =>
    new Promise((resolve, reject) => requests.push({ path, body, keepalive, resolve, reject }));
  const saver = browser.open("tab", "", "easy", post);
  const page = {
    browser,
    requests,
    saver,
    mark: (cell, solves) => {
      saver.add({ kind: "mark", black: [cell] }, solves);
      return settle();
    },
    pass: async (seconds) => {
      for (let second = 0; second < seconds; second++) {
        browser.pass(1000);
        await settle();
      }
    },
    answer: (fields) => {
      const { body, resolve } = requests.shift();
      const usual = { attempt: 1, player: "guest-1", former: [], ms: 0, now: browser.date, interval: 0 };
      resolve({ ...usual, strokes: body.strokes ?? [], result: null, ...fields });
      return settle();
    },
    refuse: (code, wait) => {
      requests.shift().reject(new Refusal(code, "", wait));
      return settle();
    },
    cells: () => requests.map(({ body }) => body.strokes.flatMap((stroke) => stroke.black)),
  };
  saver.setVisible(true);
  await settle();
  await page.answer();
  return page;
}

test("a stroke goes at once, and those made meanwhile go together", async () => {
  const { mark, answer, cells } = await opened();
  for (const cell of [0, 1, 2]) await mark(cell);
  assert.deepEqual(cells(), [[0]]);
  await answer();
  assert.deepEqual(cells(), [[1, 2]]);
});

test("the grid is drawn again only for strokes from elsewhere", async () => {
  const { saver, mark, answer } = await opened();
  const drawn = [];
  saver.onStrokes = (strokes) => drawn.push(strokes.flatMap(({ black }) => black));
  await mark(0);
  await answer();
  await mark(1);
  await answer({ strokes: [{ id: "x", black: [2] }] });
  assert.deepEqual(drawn, [[0, 2, 1]]);
});

test("strokes gather for as long as the server asks, and no longer once it stops asking", async () => {
  const { mark, answer, pass, cells } = await opened();
  await mark(0);
  await answer({ interval: 6 });
  await mark(1);
  await pass(5);
  await mark(2);
  assert.deepEqual(cells(), []);
  await pass(1);
  assert.deepEqual(cells(), [[1, 2]]);
  await answer();
  await mark(3);
  assert.deepEqual(cells(), [[3]]);
});

test("saves are at most ten seconds apart, whatever the server asks", async () => {
  const { mark, answer, pass, cells } = await opened();
  await mark(0);
  await answer({ interval: 20 });
  await mark(1);
  await pass(10);
  assert.deepEqual(cells(), [[1]]);
});

test("strokes gather after two slow replies, but not after one", async () => {
  const { mark, answer, pass, cells } = await opened();
  for (const cell of [0, 1]) {
    await mark(cell);
    assert.deepEqual(cells(), [[cell]]);
    await pass(1);
    await answer();
  }
  await mark(2);
  await pass(2);
  assert.deepEqual(cells(), []);
  await pass(1);
  assert.deepEqual(cells(), [[2]]);
});

test("a finish, a pause and leaving do not wait for their turn", async () => {
  const moves = [
    ({ mark }) => mark(2, true),
    ({ saver }) => saver.pause(true),
    ({ saver }) => saver.setVisible(false),
  ];
  for (const move of moves) {
    const page = await opened();
    await page.mark(0);
    await page.answer({ interval: 20 });
    await page.mark(1);
    await move(page);
    await settle();
    assert.equal(page.cells()[0][0], 1);
  }
});

test("a page that closes during a request sends everything in one that outlives it", async () => {
  const { mark, saver, requests, cells } = await opened();
  await mark(0);
  await mark(1);
  saver.setVisible(false);
  assert.deepEqual([cells(), requests[1].keepalive], [[[0], [0, 1]], true]);
});

test("a page that is being left begins no attempt", async () => {
  let asked = 0;
  const saver = new Browser().open("tab", "", "easy", () =>
    Promise.reject(new Refusal("offline", `${asked++}`)),
  );
  const counts = [];
  for (const isVisible of [true, false, true]) {
    saver.setVisible(isVisible);
    await settle();
    counts.push(asked);
  }
  assert.deepEqual(counts, [1, 1, 2]);
});

test("it rests for as long as a refusal says, whatever is marked", async () => {
  const { mark, refuse, pass, cells } = await opened();
  await mark(0);
  await refuse("busy", 10);
  await mark(1);
  await pass(9);
  assert.deepEqual(cells(), []);
  await pass(3);
  assert.deepEqual(cells(), [[0, 1]]);
});

test("an idle page reports every ten seconds, and a hidden one never", async () => {
  const { saver, pass, answer, requests } = await opened();
  await pass(9);
  assert.equal(requests.length, 0);
  await pass(1);
  await answer();
  saver.setVisible(false);
  await settle();
  await answer();
  await pass(60);
  assert.equal(requests.length, 0);
});

test("a finish that the server does not accept lets play go on", async () => {
  const { saver, mark, answer } = await opened();
  await mark(0, true);
  assert.ok(saver.attempt.isSolved);
  await answer();
  assert.ok(!saver.attempt.isSolved);
});

test("marks on a puzzle that no longer exists are not kept", async () => {
  const { browser, mark, refuse, pass, requests } = await opened();
  await mark(0);
  await refuse("no_attempt");
  await refuse("no_puzzle");
  await pass(20);
  assert.deepEqual([browser.outbox("", "easy").list(), requests], [[], []]);
});

test("the browser remembers thirty grids, and forgets the oldest", () => {
  const browser = new Browser();
  for (let now = 0; now < 32; now++) browser.outbox("", `p${now}`).remember({ now, strokes: [] });
  assert.equal(Object.keys(browser.storage).length, 30);
  assert.deepEqual(
    [1, 2].map((now) => browser.outbox("", `p${now}`).recall()?.now),
    [undefined, 2],
  );
});

test("a late reply to one Resume does not answer a later one", async () => {
  const { saver, answer, requests } = await opened();
  saver.pause(true);
  await settle();
  await answer({ paused: true });
  saver.pause(false);
  await settle();
  for (const isPaused of [true, false]) saver.pause(isPaused);
  // Another window has passed the Pause between them on.
  await answer({ paused: true });
  assert.equal(saver.attempt.isPaused, false);
  assert.equal(requests[0].body.pause, false);
});
