/** @import { Stroke } from "../grid/board.js" */
/** @import { Post } from "./api.js" */
/** @import { Time } from "./clock.js" */
/** @import { Outbox } from "./outbox.js" */
import { Refusal } from "./api.js";
import { Attempt } from "./attempt.js";
import { DEVICE_TIME } from "./clock.js";
import { Pace } from "./pace.js";

const BATCH = 200;
/** Browsers refuse a larger request from a page that is closing. */
const PARTING_BYTES = 30_000;
/** More time than this, from before the attempt opened, is worth a request of its own. */
const WORTH_SENDING_MS = 2000;

/** Keeps one puzzle's strokes, clock and pause in step with the server, one request at a time.
 * It knows no DOM and sets no timer: whoever shows the grid calls `tick` a few times a second. */
export class Saver extends Attempt {
  /** Why the last request failed, if it did. @type {Refusal | null} */
  trouble = null;
  /** Someone else is now signed in. */
  onPlayerChanged = () => {};

  #post;
  #pace = new Pace();
  #hasSeenOffer = false;
  #batch = BATCH;
  /** Why the server takes only a finish, if it does. @type {Refusal | null} */
  #full = null;
  #mustOpen = true;
  #isBusy = false;
  /** @type {Promise<unknown>} */ #queue = Promise.resolve();
  /** @type {Promise<void> | null} */ #waiting = null;

  /** @param {Outbox} outbox @param {Post} post @param {Time} time */
  constructor(outbox, post, time = DEVICE_TIME) {
    super(outbox, time);
    this.#post = post;
  }

  /** The marks of the other grid at a sign-in, until the player has chosen. */
  get otherGrid() {
    return (!this.#hasSeenOffer && !this.isSolved && this.state?.other_grid) || null;
  }

  /** @param {Stroke} stroke */
  add(stroke, solves = false) {
    super.add(stroke, solves);
    this.#pace.strokesAreWaiting();
    if (solves) this.sync();
    else this.#syncIfDue();
  }

  tick() {
    const hasWoken = this.clock.advance();
    if (this.presence === "running") this.keep();
    if (hasWoken && this.isVisible) this.sync();
    else this.#syncIfDue();
  }

  /** @param {boolean} isVisible */
  setVisible(isVisible) {
    if (isVisible === this.isVisible) return;
    if (isVisible) this.catchUp();
    this.isVisible = isVisible;
    this.settle();
    // A page that is closing cannot wait its turn.
    if (!isVisible && this.#isBusy && this.isOpen) this.#save().reply.catch(() => {});
    // Nor should it begin an attempt: the reply, which tells a new guest who they are, would be lost.
    if (isVisible || (this.isOpen && !this.state?.result)) this.sync();
  }

  /** Call it when another window has written to the storage. */
  followOtherWindows() {
    if (!this.isVisible || !this.isBehind) return;
    this.catchUp();
    this.sync();
  }

  /** @param {boolean} isPaused */
  pause(isPaused) {
    if (this.isSolved || isPaused === this.isPaused) return;
    this.pressed = isPaused;
    this.pressedAt = Math.max(this.time.date(), this.pressedAt + 1);
    this.settle();
    this.sync();
  }

  dismissOffer() {
    this.#hasSeenOffer = true;
    this.settle();
    this.sync();
  }

  playAgain() {
    this.#mustOpen = true;
    this.#full = null;
    super.playAgain();
    this.sync();
  }

  /** Sends what is unsent, or just reports in. It never rejects: see `trouble`. */
  sync() {
    this.#waiting ??= this.#enqueue(async () => {
      this.#waiting = null;
      if (this.time.tick() >= this.#pace.restUntil) await this.#try();
    });
    return this.#waiting;
  }

  /** Asks for a hint on the marks as they are now. Rejects with a Refusal. */
  askForHint() {
    return this.#enqueue(async () => {
      await this.#try();
      if (this.trouble || !this.state) throw this.trouble;
      const base = this.journal.stored.length;
      const state = await this.#post(`${this.state.attempt}/hint/`, { base });
      this.accept(state, this.journal.receive(base, state.strokes));
    });
  }

  #syncIfDue() {
    if (!this.#isBusy && this.time.tick() >= this.#pace.dueAt) this.sync();
  }

  /** @param {() => Promise<void>} task */
  #enqueue(task) {
    const done = this.#queue.then(async () => {
      this.#isBusy = true;
      try {
        if (!this.isStopped) await task();
      } finally {
        this.#isBusy = false;
        if (!this.isStopped) this.#syncIfDue();
      }
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Delivers what there is, or notes why not; either way it sets the time of the next try. */
  async #try() {
    this.#pace.dueAt = Number.POSITIVE_INFINITY;
    try {
      await this.#deliver();
      this.trouble = null;
      const isShared = (this.state?.windows ?? 0) > (this.presence === "running" ? 1 : 0);
      this.#pace.succeeded(this.time.tick(), { isWatched: this.isVisible && !this.isSolved, isShared });
      if (this.journal.unsent.length) this.#pace.strokesAreWaiting();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.trouble = error;
      this.#pace.failed(this.time.tick(), error);
      if (error.code === "no_puzzle") this.#stop(this.outbox.peek());
    }
    this.clock.isOffline = ["offline", "unavailable"].includes(this.trouble?.code ?? "");
    this.onChange();
  }

  async #deliver() {
    let hasReopened = false;
    let last = this.journal.unsent.at(-1)?.id;
    while (!this.isStopped) {
      try {
        if (this.#mustOpen) {
          await this.#open();
          last = this.journal.unsent.at(-1)?.id;
          const canWait = this.presence === "running" && this.clock.unconfirmed <= WORTH_SENDING_MS;
          if (this.state?.result || (canWait && !last && this.pressed === null && !this.closed.length)) break;
          continue;
        }
        const wasPlaced = !this.clock.unplaced.length;
        await this.#exchange();
        // Strokes made meanwhile wait for their turn, unless one of them is the last.
        const hasMore = this.wall || (!this.#full && this.journal.unsent.some(({ id }) => id === last));
        if (!this.#mustOpen && (this.state?.result || (wasPlaced && !hasMore))) break;
      } catch (error) {
        const code = error instanceof Refusal && error.code;
        const sent = this.#sendable().length;
        if ((code === "no_attempt" || code === "behind") && !hasReopened) hasReopened = this.#mustOpen = true;
        else if (code === "too_large" && sent > 1) this.#batch = sent >> 1;
        else if (code === "log_full" && !this.#full) this.#full = /** @type {Refusal} */ (error);
        else throw error;
      }
    }
    if (this.#full && this.journal.unsent.length) throw this.#full;
  }

  async #exchange() {
    if (this.#full && this.wall) this.journal.squash();
    const { clock, journal } = this;
    const [base, pressedAt] = [journal.stored.length, this.pressedAt];
    const { reply, stamp } = this.#save();
    const state = await reply;
    if (journal !== this.journal) return;
    this.#pace.answered(stamp.tick, this.time.tick(), state.interval);
    if (pressedAt === this.pressedAt) this.pressed = null;
    if (!state.offer) this.#hasSeenOffer = false;
    this.closed = [];
    // The last span tells the server when the finishing stroke was made.
    if (!this.wall) clock.confirm(stamp, state.ms);
    clock.place(stamp, state.now);
    this.accept(state, journal.receive(base, state.strokes));
  }

  #sendable() {
    // The server must have all of the time before it has the finish.
    const mustWait = this.wall ? this.clock.unplaced.length : this.#full;
    return mustWait ? [] : this.journal.unsent.slice(0, this.#batch);
  }

  #save() {
    const isParting = !this.isVisible;
    const { fields, stamp } = this.clock.report();
    const strokes = this.#sendable();
    while (isParting && strokes.length > 1 && JSON.stringify(strokes).length > PARTING_BYTES) strokes.pop();
    const body = {
      base: this.journal.stored.length,
      strokes,
      clock: this.presence,
      window: this.outbox.page,
      ...fields,
      pause: this.pressed ?? undefined,
      closed: this.closed.length ? this.closed : undefined,
      offer_seen: (this.#hasSeenOffer && !!this.state?.offer) || undefined,
    };
    return { reply: this.#post(`${this.state?.attempt}/`, body, isParting), stamp };
  }

  async #open() {
    const { journal, clock, outbox } = this;
    const { stamp } = clock.report();
    const isInHand = this.isOpen || journal.unsent.length;
    const left = outbox.peek().find(({ unsent }) => unsent.strokes.length);
    const state = await this.#post("", {
      puzzle: outbox.slug,
      again: this.after !== null,
      attempt: this.after ?? (isInHand ? this.state?.attempt : left?.unsent.attempt) ?? undefined,
      account: outbox.account,
      clock: this.presence,
      window: outbox.page,
    });
    if (journal !== this.journal) return;
    const player = outbox.account || (this.isOpen && this.state?.player);
    if (player && player !== state.player && !state.former.includes(player)) {
      this.#stop([]);
      return this.onPlayerChanged();
    }
    this.#mustOpen = false;
    this.opened(state, stamp);
  }

  /** @param {{key: string}[]} left by other pages, to delete too */
  #stop(left) {
    this.isStopped = true;
    this.keep();
    this.outbox.remove(left);
  }
}
