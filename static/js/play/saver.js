/** @import { Stroke } from "../grid/board.js" */
/** @import { LoggedStroke, Post, State } from "./api.js" */
/** @import { Moment } from "./clock.js" */
/** @import { Outbox } from "./outbox.js" */
import { Refusal } from "./api.js";
import { Attempt } from "./attempt.js";
import { newId } from "./journal.js";

const BATCH = 200;
/** Browsers refuse a larger request from a page that is closing. */
const PARTING_BYTES = 30_000;
/** More time than this, from before the attempt opened, is worth a request of its own. */
const WORTH_SENDING_MS = 2000;
/** The longest that a page in view leaves between saves. */
const REPORT_MS = 10_000;
/** With another window open, its marks and its Pause should soon show here. */
const SHARED_REPORT_MS = 3000;
const RETRY_MS = 5000;
const SLOW_MS = 250;

/** Keeps one puzzle's attempt in step with the storage and the server, one request at a time.
 * It knows no DOM and sets no timer: whoever shows the grid calls `tick` a few times a second. */
export class Saver {
  attempt = new Attempt();
  /** Why the last request failed, if it did. @type {Refusal | null} */
  trouble = null;
  /** False while the browser refuses to store what is unsent. */
  isKept = true;
  /** The grid must show these strokes instead. @type {(strokes: LoggedStroke[]) => void} */
  onStrokes = () => {};
  /** After each reply. @type {(state: State) => void} */
  onState = () => {};
  onChange = () => {};
  /** Someone else is now signed in. */
  onPlayerChanged = () => {};

  #outbox;
  #post;
  #now;
  #isVisible = false;
  #isStopped = false;
  #mustOpen = true;
  #replays = 0;
  #hasChosenGrid = false;
  #batch = BATCH;
  /** Why the server takes only a finish, if it does. @type {Refusal | null} */
  #full = null;
  #isBusy = false;
  /** @type {Promise<unknown>} */ #queue = Promise.resolve();
  /** @type {Promise<void> | null} */ #waiting = null;
  // As ticks: when the next report is due, until when strokes gather, and until when the server wants no request.
  #dueAt = Infinity;
  #gatherUntil = 0;
  #restUntil = 0;
  #lastTook = 0;

  /** @param {Outbox} outbox @param {Post} post @param {() => Moment} now */
  constructor(outbox, post, now = () => ({ tick: performance.now(), date: Date.now() })) {
    this.#outbox = outbox;
    this.#post = post;
    this.#now = now;
  }

  get state() {
    return this.attempt.state;
  }

  /** The marks of the other grid at a sign-in, until the player has chosen. */
  get otherGrid() {
    return (!this.#hasChosenGrid && !this.attempt.isSolved && this.state?.other_grid) || null;
  }

  /** Takes up the puzzle where this browser left it. */
  restore() {
    const known = this.#outbox.recall();
    const after = this.#outbox.peek().find(({ unsent }) => unsent.after && unsent.strokes.length)
      ?.unsent.after;
    const attempt = this.#advance();
    if (known && known.attempt !== after) this.#takeOver(attempt.take(known));
    else this.#takeOver(after ? attempt.replay(after, known?.result) : attempt);
  }

  /** @param {Stroke} stroke @param {boolean} solves whether the grid now keeps the rules */
  add(stroke, solves = false) {
    const attempt = this.#advance();
    const journal = attempt.journal.add([{ ...stroke, id: newId(), at: Math.round(attempt.clock.ms) }]);
    // The grid shows this stroke already.
    this.attempt = attempt.with({ journal, wall: solves ? journal.black : attempt.wall });
    this.#set(this.attempt);
    this.#sendSoon();
    if (solves) this.sync();
    else this.#syncIfDue();
  }

  tick() {
    const { jumps } = this.attempt.clock;
    const { clock } = this.#advance();
    if (clock.isRunning) this.#keep();
    if (clock.jumps !== jumps && this.#isVisible) this.sync();
    else this.#syncIfDue();
  }

  /** @param {boolean} isVisible */
  setVisible(isVisible) {
    if (isVisible === this.#isVisible) return;
    if (isVisible) this.#catchUp();
    this.#isVisible = isVisible;
    const { isOpen, state } = this.#set(this.#advance());
    // A page that is closing cannot wait its turn.
    if (!isVisible && this.#isBusy && isOpen) this.#send(this.attempt).catch(() => {});
    // Nor should it begin an attempt: the reply, which tells a new guest who they are, would be lost.
    if (isVisible || (isOpen && !state?.result)) this.sync();
  }

  /** Call it when another window has written to the storage, as it may have stopped or restarted the clock. */
  followOtherWindows() {
    const { attempt } = this;
    if (!this.#isVisible || attempt.isSolved) return;
    if (!this.#fitting(attempt).some(({ unsent }) => unsent.wall || attempt.lacksPress(unsent))) return;
    this.#catchUp();
    this.sync();
  }

  /** @param {boolean} pause */
  pause(pause) {
    const attempt = this.#advance();
    if (attempt.isSolved || pause === attempt.isPaused) return;
    this.#set(attempt.with({ pause, pressedAt: Math.max(attempt.clock.date, attempt.pressedAt + 1) }));
    this.sync();
  }

  dismissOtherGrid() {
    this.#hasChosenGrid = true;
    this.onChange();
    this.sync();
  }

  /** Begins another attempt. The grid is playable at once. */
  playAgain() {
    if (!this.state?.result) return;
    // Another tab may have finished a replay since.
    const known = this.#outbox.recall();
    const latest = known && known.attempt > this.state.attempt ? known : this.state;
    const { attempt, result } = latest.result ? latest : (latest.earlier ?? this.state);
    this.#replays++;
    this.#mustOpen = true;
    this.#full = null;
    this.#set(this.#advance().replay(attempt, result));
    this.sync();
  }

  /** Sends what is unsent, or just reports in. It never rejects: see `trouble`. */
  sync() {
    this.#waiting ??= this.#enqueue(async () => {
      this.#waiting = null;
      if (this.#now().tick >= this.#restUntil) await this.#try();
    });
    return this.#waiting;
  }

  /** Asks for a hint on the marks as they are now. Rejects with a Refusal. */
  askForHint() {
    return this.#enqueue(async () => {
      await this.#try();
      if (this.trouble || !this.state) throw this.trouble;
      const base = this.attempt.journal.stored.length;
      const state = await this.#post(`${this.state.attempt}/hint/`, { base });
      const journal = this.attempt.journal.receive(base, state.strokes);
      this.#accept(state, this.#advance().with({ state, journal }));
    });
  }

  #advance() {
    this.attempt = this.attempt.with({ clock: this.attempt.clock.advance(this.#now()) });
    return this.attempt;
  }

  /** Stores a change, and tells the page. @param {Attempt} next */
  #set(next) {
    const drawn = this.attempt.journal.strokes;
    this.attempt = next.settle(this.#isVisible);
    this.#keep();
    const { strokes } = this.attempt.journal;
    if (strokes.length !== drawn.length || strokes.some(({ id }, place) => id !== drawn[place].id))
      this.onStrokes(strokes);
    this.onChange();
    return this.attempt;
  }

  #keep() {
    const { unsent, clock, state } = this.attempt;
    const { account, page } = this.#outbox;
    const hasNews =
      unsent.strokes.length + clock.shown.length + clock.unplaced.length || unsent.pause !== null;
    if (this.#isStopped) return;
    const closed = clock.isRunning ? unsent.closed : [...unsent.closed, page];
    const player = state?.player ?? account;
    this.isKept = this.#outbox.keep(hasNews && !state?.result ? { ...unsent, closed, player } : null);
  }

  /** @param {State} state @param {Attempt} next which has taken it in */
  #accept(state, next) {
    const { journal, earlier } = next;
    // This page's guest may have signed in from another tab.
    if (state.player.startsWith("account-")) this.#outbox.account = state.player;
    // A replay without a mark is forgotten, and the result shows again.
    if (state.result || !earlier || journal.stored.length)
      this.#outbox.remember({ ...state, strokes: journal.stored, earlier, settings: null });
    this.#set(next);
    this.onState(state);
  }

  /** @param {Attempt} attempt */
  #fitting(attempt) {
    return attempt.state?.result ? [] : this.#outbox.peek().filter(({ unsent }) => attempt.fits(unsent));
  }

  /** @param {Attempt} attempt */
  #takeOver(attempt) {
    const left = this.#fitting(attempt);
    this.#set(attempt.adopt(left.map(({ unsent }) => unsent)));
    if (this.isKept) this.#outbox.remove(left);
  }

  /** Takes in what other pages of this browser have done since. Offline, no reply would tell of it. */
  #catchUp() {
    let attempt = this.#advance();
    const [known, { state, after }] = [this.#outbox.recall(), attempt];
    if (this.#isStopped || state?.result) return;
    // The page that took a press over has sent it, or still holds it or a later one.
    if (!this.#isVisible && this.#outbox.wasTaken) attempt = attempt.with({ pause: null, pressedAt: 0 });
    if (
      known &&
      (state ? known.attempt === state.attempt && known.now > state.now : known.attempt !== after)
    ) {
      attempt = attempt.take(known);
      if (known.result) return this.#accept(known, attempt);
    }
    this.#takeOver(attempt);
  }

  #sendSoon() {
    this.#dueAt = Math.min(this.#dueAt, Math.max(this.#gatherUntil, this.#restUntil));
  }

  #syncIfDue() {
    if (!this.#isBusy && this.#now().tick >= this.#dueAt) this.sync();
  }

  /** @param {() => Promise<void>} task */
  #enqueue(task) {
    const done = this.#queue.then(async () => {
      this.#isBusy = true;
      try {
        if (!this.#isStopped) await task();
      } finally {
        this.#isBusy = false;
        if (!this.#isStopped) this.#syncIfDue();
      }
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Delivers what there is, or notes why not; either way it sets the time of the next try. */
  async #try() {
    const start = this.#now().tick;
    this.#dueAt = Infinity;
    try {
      await this.#deliver();
      this.trouble = null;
      this.#restUntil = 0;
      const { state, clock, isSolved, journal } = this.attempt;
      const isShared = (state?.windows ?? 0) > Number(clock.isRunning);
      const reportAt = Math.max(this.#gatherUntil, start + (isShared ? SHARED_REPORT_MS : REPORT_MS));
      this.#dueAt = this.#isVisible && !isSolved ? reportAt : Infinity;
      if (journal.unsent.length) this.#sendSoon();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.trouble = error;
      // Pages that were refused together should not all come back together.
      this.#restUntil = this.#now().tick + error.wait * (1000 + 200 * Math.random());
      this.#dueAt = this.#restUntil + (error.wait ? 0 : RETRY_MS);
      if (error.code === "no_puzzle") this.#stop(this.#outbox.peek());
    }
    const isOffline = ["offline", "unavailable"].includes(this.trouble?.code ?? "");
    this.attempt = this.attempt.with({ clock: this.attempt.clock.with({ isOffline }) });
    this.onChange();
  }

  async #deliver() {
    let hasReopened = false;
    let last = this.attempt.journal.unsent.at(-1)?.id;
    while (!this.#isStopped) {
      try {
        if (this.#mustOpen) {
          await this.#open();
          const { state, journal, clock, pause, closed } = this.attempt;
          last = journal.unsent.at(-1)?.id;
          const canWait = clock.isRunning && clock.unconfirmedMs <= WORTH_SENDING_MS;
          if (state?.result || (canWait && !last && pause === null && !closed.length)) break;
          continue;
        }
        const wasPlaced = !this.attempt.clock.unplaced.length;
        await this.#save();
        const { state, journal, wall } = this.attempt;
        // Strokes made meanwhile wait for their turn, unless one of them is the last.
        const hasMore = wall || (!this.#full && journal.unsent.some(({ id }) => id === last));
        if (!this.#mustOpen && (state?.result || (wasPlaced && !hasMore))) break;
      } catch (error) {
        const code = error instanceof Refusal && error.code;
        const sent = this.#sendable().length;
        if ((code === "no_attempt" || code === "behind") && !hasReopened) hasReopened = this.#mustOpen = true;
        else if (code === "too_large" && sent > 1) this.#batch = sent >> 1;
        else if (code === "log_full" && !this.#full) this.#full = /** @type {Refusal} */ (error);
        else throw error;
      }
    }
    if (this.#full && this.attempt.journal.unsent.length) throw this.#full;
  }

  async #save() {
    if (this.#full && this.attempt.wall)
      this.#set(this.attempt.with({ journal: this.attempt.journal.squash() }));
    const [sent, replays] = [this.#advance(), this.#replays];
    const state = await this.#send(sent);
    if (replays !== this.#replays) return;
    const attempt = this.#advance();
    // One slow reply is chance.
    const took = Math.min(attempt.clock.tick - sent.clock.tick, this.#lastTook);
    this.#lastTook = attempt.clock.tick - sent.clock.tick;
    const interval = Math.max(state.interval * 1000, took > SLOW_MS ? 4 * took : 0);
    this.#gatherUntil = sent.clock.tick + Math.min(REPORT_MS, interval);
    if (!state.other_grid) this.#hasChosenGrid = false;
    this.#accept(state, attempt.save(state, sent));
  }

  #sendable() {
    const { wall, clock, journal } = this.attempt;
    // The server must have all of the time before it has the finish.
    return (wall ? clock.unplaced.length : this.#full) ? [] : journal.unsent.slice(0, this.#batch);
  }

  get #presence() {
    if (this.attempt.clock.isRunning) return "running";
    return this.#isVisible && this.attempt.isPaused ? "paused" : "away";
  }

  /** @param {Attempt} attempt */
  #send({ state, journal, clock, pause, closed }) {
    const [isParting, strokes] = [!this.#isVisible, this.#sendable()];
    while (isParting && strokes.length > 1 && JSON.stringify(strokes).length > PARTING_BYTES) strokes.pop();
    const body = {
      base: journal.stored.length,
      strokes,
      clock: this.#presence,
      window: this.#outbox.page,
      ...clock.report,
      pause: pause ?? undefined,
      closed: closed.length ? closed : undefined,
      offer_seen: (this.#hasChosenGrid && !!state?.other_grid) || undefined,
    };
    return this.#post(`${state?.attempt}/`, body, isParting);
  }

  async #open() {
    const [outbox, sent, replays] = [this.#outbox, this.#advance(), this.#replays];
    const isInHand = sent.isOpen || sent.journal.unsent.length;
    const marked = outbox.peek().find(({ unsent }) => unsent.strokes.length);
    const state = await this.#post("", {
      puzzle: outbox.slug,
      again: sent.after !== null,
      attempt: sent.after ?? (isInHand ? sent.state?.attempt : marked?.unsent.attempt) ?? undefined,
      account: outbox.account,
      clock: this.#presence,
      window: outbox.page,
    });
    if (replays !== this.#replays) return;
    const player = outbox.account || (sent.isOpen && this.state?.player);
    if (player && player !== state.player && !state.former.includes(player)) {
      // An account's marks wait for it. A guest who is gone cannot come back for theirs.
      if (outbox.account) this.#isStopped = true;
      else this.#stop([]);
      return this.onPlayerChanged();
    }
    if (this.state?.round && this.state.round.entrant !== state.round?.entrant) {
      // Somebody else's turn in a round has begun on this device, and these marks are not theirs.
      this.#stop(outbox.peek());
      outbox.remember(state);
      return this.onPlayerChanged();
    }
    this.#mustOpen = false;
    const left = outbox.peek();
    const unsent = left.map((each) => each.unsent);
    this.#accept(state, this.#advance().open(state, sent.clock, unsent));
    if (this.isKept) outbox.remove(left);
  }

  /** @param {{key: string}[]} left by other pages, to delete too */
  #stop(left) {
    this.#isStopped = true;
    this.#outbox.keep(null);
    this.#outbox.remove(left);
  }
}
