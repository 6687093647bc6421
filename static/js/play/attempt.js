/** @import { Finish, State } from "./api.js" */
/** @import { Unsent } from "./outbox.js" */
import { Clock } from "./clock.js";
import { Journal } from "./journal.js";

const MOST_WINDOWS = 8;

/** An attempt as this browser has it: the server's last word, and all that has happened here since.
 * A value: each method returns the next attempt. */
export class Attempt {
  /** The server's last word, to this page or to an earlier one. @type {State | null} */
  state = null;
  /** Whether the server has answered this page. */
  isOpen = false;
  journal = new Journal();
  clock = new Clock();
  /** The result that this attempt is a replay after. @type {Finish | null} */
  earlier = null;
  /** That result's attempt, which may be known without the result. @type {number | null} */
  after = null;
  /** The black cells, from the finishing stroke until the server has it. @type {number[] | null} */
  wall = null;
  /** A press of Pause (true) or Resume that the server has yet to hear of. @type {boolean | null} */
  pause = null;
  /** Puts the presses of this browser's windows in order. */
  pressedAt = 0;
  /** Other windows that stopped showing the grid, and could not say so. @type {string[]} */
  closed = [];

  /** @param {Partial<Attempt>} changes @returns {Attempt} */
  with(changes) {
    return Object.freeze(Object.assign(new Attempt(), this, changes));
  }

  get isPaused() {
    return !this.isSolved && (this.pause ?? this.state?.paused ?? false);
  }

  get isSolved() {
    return !!(this.wall || this.state?.result);
  }

  /** @returns {Omit<Unsent, "player">} */
  get unsent() {
    const { state, journal, after, wall, pause, pressedAt, closed } = this;
    const { ms, shown, unplaced } = this.clock;
    const log = { attempt: state?.attempt ?? null, base: journal.stored.length, strokes: journal.unsent };
    return { ...log, after, wall, pause, pressedAt, closed, ms, shown, unplaced };
  }

  cleared() {
    const clock = new Clock().with({ tick: this.clock.tick, date: this.clock.date });
    return new Attempt().with({ clock, closed: this.closed });
  }

  /** The attempt that follows a result. @param {number} after @param {State["result"] | undefined} result */
  replay(after, result) {
    const earlier = result ? { attempt: after, result } : null;
    return this.cleared().with({ after, earlier, pressedAt: this.pressedAt });
  }

  /** @param {State} state with its whole log */
  take(state) {
    const [journal, clock] = [this.journal.receive(0, state.strokes), this.clock.adopt({ ms: state.ms })];
    const earlier = state.earlier ?? null;
    return this.with({ state, journal, clock, earlier, after: earlier?.attempt ?? null });
  }

  /** Takes in the reply to opening, which may be of another attempt than was thought.
   * @param {State} state @param {Clock} sent as it was at the request @param {Unsent[]} left by other pages */
  open(state, sent, left) {
    let next = this.take(state);
    if (this.state?.attempt !== state.attempt) {
      // An empty log has nothing to set against ours, which a restored backup may have lost.
      const strokes = state.strokes.length || this.state?.result ? this.journal.unsent : this.journal.strokes;
      next = this.cleared();
      if (this.state) sent = next.clock;
      else next = next.with({ clock: this.clock });
      next = next.take(state);
      left = [{ ...this.unsent, player: "", strokes, ms: 0, closed: [] }, ...left];
    }
    next = next.adopt(left);
    return next.with({ isOpen: true, clock: state.result ? next.clock : next.clock.place(sent, state.now) });
  }

  /** Takes in the reply to a save. @param {State} state @param {Attempt} sent as it was at the request */
  save(state, sent) {
    // The last span tells the server when the finishing stroke was made.
    const clock = this.wall ? this.clock : this.clock.confirm(sent.clock, state.ms);
    return this.with({
      state,
      journal: this.journal.receive(sent.journal.stored.length, state.strokes),
      clock: clock.place(sent.clock, state.now),
      pause: sent.pressedAt === this.pressedAt ? null : this.pause,
      closed: [],
    });
  }

  /** Whether what another page left can be adopted before the server has sent its log. @param {Unsent} unsent */
  fits({ attempt, base, after }) {
    if (attempt === this.state?.attempt) return base <= this.journal.stored.length;
    return !base && after === this.after && (attempt === null || (!this.state && after !== null));
  }

  /** @param {Unsent} unsent */
  lacksPress({ pause, pressedAt }) {
    return pause !== null && pressedAt > this.pressedAt;
  }

  /** @param {Unsent[]} left by other pages @returns {Attempt} */
  adopt(left) {
    return left.reduce((/** @type {Attempt} */ own, unsent) => {
      const { attempt, base, strokes, after, pause, pressedAt } = unsent;
      const isSame = attempt === own.state?.attempt;
      // Its attempt has been finished elsewhere.
      if (!isSame && after !== own.after && (attempt !== null || after !== null)) return own;
      return own.with({
        journal: isSame ? own.journal.adopt(base, strokes) : own.journal.adoptEarly(strokes),
        clock: own.clock.adopt(unsent),
        wall: own.wall ?? unsent.wall,
        closed: [...own.closed, ...unsent.closed].slice(0, MOST_WINDOWS),
        ...(own.lacksPress(unsent) && { pause, pressedAt }),
      });
    }, this);
  }

  /** What holds after any change. @param {boolean} isVisible */
  settle(isVisible) {
    let { journal, wall, pause } = this;
    if (this.state?.result) [journal, wall, pause] = [new Journal(journal.stored), null, null];
    // Marks from elsewhere must not undo a solve.
    if (wall) journal = journal.restore(wall, Math.round(this.clock.ms));
    // The server has every stroke, and does not agree that they solve it.
    if (this.isOpen && !journal.unsent.length) wall = null;
    const next = this.with({ journal, wall, pause });
    return next.with({
      clock: this.clock.with({ isRunning: isVisible && !next.isSolved && !next.isPaused }),
    });
  }
}
