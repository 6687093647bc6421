import assert from "node:assert/strict";
import { test } from "node:test";
import { Clock } from "../../../static/js/play/clock.js";

const SERVER = 5_000_000;
/** On a device whose date is far from the server's. */
const UNPLACED = new Clock().with({ date: 900_000, isRunning: true });
const RUNNING = UNPLACED.place(UNPLACED, SERVER);

const after = (clock, tick, date = tick) =>
  clock.advance({ tick: clock.tick + tick, date: clock.date + date });
const pass = (clock, seconds, isRunning = true) => after(clock.with({ isRunning }), 1000 * seconds);
const spans = (clock) => clock.report.shown.flat().map((ms) => (ms - SERVER) / 1000);

test("it reports when it was running, on the server's clock", () => {
  const clock = pass(pass(pass(RUNNING, 3), 4, false), 2);
  assert.deepEqual([spans(clock), clock.ms, clock.report.now], [[0, 3, 7, 9], 5000, SERVER + 9000]);
});

test("a reply confirms only what its request held", () => {
  const sent = pass(RUNNING, 3);
  const clock = pass(sent, 2).confirm(sent, 3000);
  assert.deepEqual([spans(clock.place(sent, SERVER + 4000)), clock.ms], [[3, 5], 5000]);
});

test("time from before the first reply is placed by it", () => {
  const clock = pass(UNPLACED, 6);
  assert.deepEqual([spans(clock), clock.report.now], [[], undefined]);
  assert.deepEqual(spans(clock.place(clock, SERVER)), [-6, 0]);
});

test("a sleep is no time, whether or not the monotonic clock runs through it", () => {
  for (const ticks of [0, 3_600_000]) {
    const clock = pass(after(pass(RUNNING, 2), ticks, 3_600_000), 3);
    const placed = clock.place(clock, SERVER + 3_605_000);
    assert.deepEqual([clock.jumps, clock.ms, spans(placed)], [1, 5000, [0, 2, 3602, 3605]]);
  }
});

test("a reply from before a sleep does not say what time it is", () => {
  assert.equal(after(RUNNING, 0, 3_600_000).place(RUNNING, SERVER).report.now, undefined);
});

test("it jumps ahead to the server's time, but waits rather than go back", () => {
  const clock = RUNNING.confirm(RUNNING, 10_000).confirm(RUNNING, 7000);
  const seen = [0, 3, 4].map((seconds) => pass(clock, seconds).ms);
  assert.deepEqual(seen, [10_000, 10_000, 11_000]);
});

test("very many spans are sent as few, with the same sum", () => {
  let clock = RUNNING;
  for (let turn = 0; turn < 600; turn++) clock = pass(clock, 1, turn % 2 === 0);
  const { shown } = clock.report;
  assert.deepEqual([shown.length, shown.reduce((sum, [start, end]) => sum + end - start, 0)], [200, 300_000]);
});
