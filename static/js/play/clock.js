// For how long this page has shown its grid. docs/developers/api.md has its report.
/** @typedef {[start: number, end: number]} Span */
/** `tick` is monotonic, and alone measures time. `date` is the device's, which only places and may be wrong.
 * @typedef {{tick: number, date: number}} Moment */

/** A page that did not run for this long was asleep. */
const ASLEEP_MS = 10_000;
const JUMP_MS = 2000;
/** Smaller differences from the server are the network's delay. Following them would make seconds stutter. */
const DRIFT_MS = 1000;
/** As in puzzles_app/play/clock.py. */
const STEP_MS = 600_000;
const JOIN_MS = 20;
const MOST_SPANS = 200;

/** @param {Span[]} spans */
function union(spans) {
  /** @type {Span[]} */
  const joined = [];
  for (const [start, end] of [...spans].sort((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else joined.push([start, end]);
  }
  return joined;
}

/** @param {Span[]} spans */
const length = (spans) => spans.reduce((sum, [start, end]) => sum + end - start, 0);

/** @param {Span[]} spans @param {number} start @param {number} ms @param {number} gap that is no break
 * @returns {Span[]} */
function extend(spans, start, ms, gap) {
  const last = spans.at(-1);
  if (last && Math.abs(last[1] - start) < gap) return [...spans.slice(0, -1), [last[0], last[1] + ms]];
  return [...spans, [start, start + ms]];
}

/** A value: each method returns the next clock. */
export class Clock {
  tick = 0;
  date = 0;
  /** The server's time less `tick`, if known. @type {number | null} */
  offset = null;
  /** How often the device has slept or had its date set. */
  jumps = 0;
  isRunning = false;
  /** Whether the last request failed. */
  isOffline = false;
  countedMs = 0;
  highestMs = 0;
  offlineMs = 0;
  /** What the server has yet to confirm, on its clock. @type {Span[]} */
  shown = [];
  /** The same on the device's clock, for as long as the server's is unknown. @type {Span[]} */
  unplaced = [];

  /** @param {Partial<Clock>} changes @returns {Clock} */
  with(changes) {
    return Object.freeze(Object.assign(new Clock(), this, changes));
  }

  /** The attempt's time. It never goes back: if it is ahead of the server, it waits. */
  get ms() {
    return Math.max(this.countedMs, this.highestMs);
  }

  get unconfirmedMs() {
    return length(this.shown) + length(this.unplaced);
  }

  /** The clock's part of a save. */
  get report() {
    const shown = this.shown.map((span) => span.map(Math.round));
    // Past the limit, the oldest breaks are closed up. The sum stays the same.
    for (const [start, end] of shown.splice(1, shown.length - MOST_SPANS)) shown[0][1] += end - start;
    const now = this.offset === null ? undefined : Math.round(this.tick + this.offset);
    return { now, shown, offline: Math.round(this.offlineMs) || undefined };
  }

  /** Call it at least every second, and before any other change. @param {Moment} moment */
  advance({ tick, date }) {
    const passed = tick - this.tick;
    const hasSlept = this.isRunning && passed > ASLEEP_MS;
    // In some browsers `tick` stands still during a sleep.
    const hasJumped = Math.abs(date - this.date - passed) > JUMP_MS;
    const jumps = this.jumps + Number(hasSlept || hasJumped);
    const next = this.with({ tick, date, jumps, offset: hasJumped ? null : this.offset });
    if (!this.isRunning || hasSlept) return next;
    return next.with({
      countedMs: this.countedMs + passed,
      offlineMs: this.offlineMs + (this.isOffline ? passed : 0),
      ...(this.offset === null
        ? { unplaced: extend(this.unplaced, this.date, passed, JOIN_MS) }
        : { shown: extend(this.shown, this.tick + this.offset, passed, 0.01) }),
    });
  }

  /** Takes over what another page left unconfirmed. `timer` is a time that came with no spans.
   * @param {{ms: number, timer?: number, shown?: Span[], unplaced?: Span[]}} left */
  adopt({ ms, timer = 0, shown = [], unplaced = [] }) {
    const spans = union([...this.unplaced, ...unplaced]);
    const [missing, end] = [timer - Math.max(this.countedMs, ms), spans[0]?.[0] ?? this.date];
    return this.with({
      countedMs: Math.max(this.countedMs, ms, timer),
      shown: union([...this.shown, ...shown]),
      unplaced: missing > 0 ? [[end - missing, end], ...spans] : spans,
    });
  }

  /** The server has counted the report of the clock `sent`, and now has `ms`.
   * @param {Clock} sent @param {number} ms */
  confirm(sent, ms) {
    const until = sent.shown.at(-1)?.[1] ?? 0;
    /** @type {Span[]} */
    const shown = this.shown.flatMap(([start, end]) => (end > until ? [[Math.max(start, until), end]] : []));
    const due = ms + length(shown) + length(this.unplaced);
    const countedMs = Math.abs(due - this.countedMs) > DRIFT_MS ? due : this.countedMs;
    return this.with({ shown, countedMs, highestMs: this.ms, offlineMs: 0 });
  }

  /** The server's clock read `now` at some moment since `sent`. @param {Clock} sent @param {number} now */
  place(sent, now) {
    if (sent.jumps !== this.jumps) return this;
    // The least that it can be, so that this page is never ahead of the server.
    const least = now - this.tick;
    const offset = Math.min(Math.max(this.offset ?? least, least), now - sent.tick);
    // If the server's clock has stepped, it has moved its spans too.
    const step = offset - (this.offset ?? offset);
    const by = step < 0 || step > STEP_MS ? step : 0;
    /** @type {Span[]} */
    const shown = this.shown.map(([start, end]) => [start + by, end + by]);
    let limit = this.tick + offset;
    const skew = limit - this.date;
    for (const [start, end] of [...this.unplaced].reverse()) {
      // The device's date may have been ahead at the time.
      const placedEnd = Math.max(Math.min(end + skew, limit), end - start);
      limit = placedEnd - (end - start);
      shown.push([limit, placedEnd]);
    }
    return this.with({ offset, shown: union(shown), unplaced: [] });
  }
}
